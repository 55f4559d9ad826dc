import json
from dataclasses import fields

import pytest

from scorekeeper.rules import RuleError
from scorekeeper.rules.seating import Seat, Seating, parse_seating
from scorekeeper.rules.variants import Variant
from tests.support.variants import UNUSUAL, each_unusual_variant


def test_every_field_has_an_unusual_value_to_be_tested_with():
    assert list(UNUSUAL) == [field.name for field in fields(Variant) if field.init]
    assert all(getattr(Variant(), name) != value for name, value in UNUSUAL.items())


@each_unusual_variant
def test_a_variant_survives_its_keyed_form_and_a_seating(variant):
    assert Variant.from_keyed(json.loads(json.dumps(variant.keyed()))) == variant
    seating = Seating(variant, (Seat(0, (0,), 1), Seat(1, (0,), 1)), dealer=0)
    assert parse_seating(str(seating)).variant == variant


def test_a_missing_key_is_the_printed_rule():
    assert Variant.from_keyed({}) == Variant()


@pytest.mark.parametrize(
    "keyed",
    [{"wilds": 20}, {"must_discard": 1}, {"phases": [True]}, {"phases": "1"}, {"advance": []}],
)
def test_an_unknown_key_or_a_wrong_type_is_refused(keyed):
    with pytest.raises(RuleError):
        Variant.from_keyed(keyed)

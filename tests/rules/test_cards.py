import copy
import pickle
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules import (
    DECK,
    SKIP,
    WILD,
    Color,
    RuleError,
    check_copies,
    format_cards,
    parse_cards,
    penalty,
)


def test_the_deck_has_two_of_each_number_card_eight_wilds_and_four_skips():
    counts = Counter(DECK)
    assert (len(DECK), counts.pop(WILD), counts.pop(SKIP)) == (108, 8, 4)
    assert set(counts.values()) == {2}
    assert {(c.color, c.number) for c in counts} == {(c, n) for c in Color for n in range(1, 13)}


def test_cards_are_read_as_people_type_them():
    assert format_cards(parse_cards(" r7, b12 w;Skip\n")) == "R7 B12 W S"
    assert parse_cards("") == ()
    assert format_cards(parse_cards("P4 p12")) == "B4 B12"


@pytest.mark.parametrize("token", ["R13", "R0", "O4", "7", "R", "WW", "R\u0667", "%s", "\u017f"])
def test_a_bad_card_is_named(token):
    with pytest.raises(RuleError) as refusal:
        parse_cards(f"R1 {token} B2")
    assert f"“{token}”" in str(refusal.value)


@given(st.text() | st.text("RBYGWSrbw0129 ,-"))
def test_any_text_gives_cards_or_a_rule_error(text):
    with suppress(RuleError):
        cards = parse_cards(text)
        assert parse_cards(format_cards(cards)) == cards


def test_cards_sort_by_number_with_wilds_and_skips_last():
    assert format_cards(sorted(parse_cards("S G2 W R10 R2"))) == "R2 G2 R10 W S"


def test_a_copied_card_is_the_same_card():
    assert all(pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card for card in DECK)


@pytest.mark.parametrize(
    ("cards", "points"), [("", 0), ("R1 G9", 10), ("B10 Y12", 20), ("S", 15), ("W", 25)]
)
def test_cards_cost_their_printed_values(cards, points):
    assert penalty(parse_cards(cards)) == points


def test_a_house_rule_can_make_wilds_cheaper():
    assert penalty(parse_cards("W W S"), wild_points=20) == 55


@pytest.mark.parametrize("extra", ["R7", "W", "S"])
def test_more_copies_than_the_deck_has_are_refused(extra):
    check_copies(DECK)
    with pytest.raises(RuleError, match=f"copies of {extra}"):
        check_copies(DECK + parse_cards(extra))

import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules import DECK, RuleError, format_cards
from scorekeeper.rules.deal import Deal, parse_deal, shuffled_deal
from scorekeeper.rules.moves import parse_move
from scorekeeper.rules.seating import parse_seating
from tests.support.tables import SALT

UNSHUFFLED = Deal(SALT, DECK)
SEATING = (
    '{"hand":3,"dealer":4,"seats":[[0,[0,1],2],[4,[1],1]],"phases":[2,"color run 4"],'
    '"advance":"any_order","wild_points":20,"must_discard":true,"tie_break":false}'
)


def test_the_fingerprint_is_what_sha256sum_prints_for_the_line():
    assert UNSHUFFLED.line.startswith(f"{SALT} R1 R1 B1 B1 ")
    assert UNSHUFFLED.fingerprint == (
        "f24a9ba7f086bb0c6b0401d3f0aa746a698d3cb2c9fd13b99d8802fd3c101282"
    )


def test_a_refill_follows_from_the_salt_on_any_version_of_python():
    cards = DECK[:16:2]
    assert format_cards(UNSHUFFLED.reshuffle(cards, 1)) == "G1 R1 Y2 R2 B1 Y1 B2 G2"
    assert UNSHUFFLED.reshuffle(cards, 2) != UNSHUFFLED.reshuffle(cards, 1)
    assert Deal("f" * 32, DECK).reshuffle(cards, 1) != UNSHUFFLED.reshuffle(cards, 1)


def test_a_deal_follows_its_random_source():
    assert shuffled_deal(Random(1)) == shuffled_deal(Random(1)) != shuffled_deal(Random(2))


@pytest.mark.parametrize(
    "line",
    ["", SALT, UNSHUFFLED.line[1:], UNSHUFFLED.line + " W", UNSHUFFLED.line.replace("R1 ", "W ")],
    ids=len,
)
def test_a_deal_without_a_salt_and_exactly_one_deck_is_refused(line):
    with pytest.raises(RuleError, match="A deal"):
        parse_deal(line)


@pytest.mark.parametrize(
    "text",
    ["draw", "take", "undo", "lay 0 R1 W / B2 B3", "hit W 0 1 low", "hit R1 11 0", "discard S 0"],
)
def test_a_move_is_written_as_it_is_read(text):
    assert str(parse_move(text)) == text


@pytest.mark.parametrize(
    "text", ["", "draw\n", "lay 0", "lay 0 R1 /", "hit W 0", "hit W -1 0", "discard R13", "pass"]
)
def test_text_that_is_not_a_move_is_refused(text):
    with pytest.raises(RuleError, match="is not a"):
        parse_move(text)


WORDS = ["lay", "hit", "discard", "low", "R7", "W", "S", "/", "0", "1", "-1", "²", "9" * 5000, SALT]


@given(st.text() | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_text_gives_a_value_or_a_rule_error(text):
    for parse, write in ((parse_move, str), (parse_seating, str), (parse_deal, lambda d: d.line)):
        with suppress(RuleError):
            value = parse(text)
            assert parse(write(value)) == value


def test_a_seating_is_written_as_it_is_read():
    assert str(parse_seating(SEATING)) == SEATING


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"dealer":4', '"dealer":1'),
        ('"dealer":4', '"dealer":false'),
        ('"hand":3', '"hand":3,"extra":1'),
        ('"hand":3,', ""),
        ("[0,[0,1],2],", ""),
        ("[0,[0,1],2]", "[4,[0],2]"),
        ("[0,1]", "[0,2]"),
        ("[0,1]", "[]"),
        ("any_order", "when_made"),
        ("[0,1]", "[" * 100_000),
    ],
    ids=lambda text: text[:20],
)
def test_a_seating_that_no_game_could_have_is_refused(old, new):
    with pytest.raises(RuleError):
        parse_seating(SEATING.replace(old, new))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=1), inner),
    max_leaves=6,
)


@given(st.sampled_from(list(json.loads(SEATING))), JSON)
def test_any_value_in_a_seating_gives_a_seating_or_a_rule_error(key, value):
    fields = json.loads(SEATING) | {key: value}
    with suppress(RuleError):
        assert json.loads(str(parse_seating(json.dumps(fields)))) == fields

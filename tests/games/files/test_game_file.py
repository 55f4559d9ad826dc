import json
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.cli.tally import report
from scorekeeper.games.files import MAX_FILE_BYTES
from scorekeeper.games.files.file_sheet import file_of, sheet_of
from scorekeeper.games.files.game_file import read
from scorekeeper.rules import RuleError
from scorekeeper.rules.standings import standings
from tests.support.pencil import evening, mixed_rules
from tests.support.sheets import places, sheets

GAME = {
    "format": 1,
    "players": ["Zoë", "Ben"],
    "phases": [2, "color run 4 + set 3"],
    "hands": [{"Zoë": {"points": 0, "made": True}, "Ben": {"points": 85, "made": False}}],
}
TEXT = json.dumps(GAME, ensure_ascii=False, indent=1)


def opened(content):
    return sheet_of(read(content))


@settings(max_examples=150)
@given(sheets())
def test_a_game_comes_back_from_its_file_the_same(sheet):
    again = opened(file_of(sheet).to_bytes())
    assert report(again) == report(sheet)
    assert file_of(again) == file_of(sheet)
    assert [again.players[p] for p in again.seats] == [sheet.players[p] for p in sheet.seats]


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("85", "85.0").encode(),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace('"Zoë": {', '" zoe\u0308": {').encode(),
        TEXT.replace("color run 4 + set 3", "Color Run 4+Set 3").encode(),
    ],
)
def test_a_file_saved_by_an_ordinary_editor_opens(content):
    assert opened(content) == opened(TEXT.encode())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT[:-30].encode(), "not valid JSON at line"),
        (TEXT.encode("cp1252"), "Save it as UTF-8"),
        (b"[" * 100_000, "not a game file"),
        (b" " * (MAX_FILE_BYTES + 1), "at most 16 MB"),
        (TEXT.replace('"format": 1', '"format": 2').encode(), "newer release"),
        (TEXT.replace("85", "-5").encode(), "hand 1, Ben: Points cannot be negative"),
        (TEXT.replace("85", "8.5").encode(), "hand 1, Ben, points: This must be a whole number"),
        (TEXT.replace('"Ben": {', '"Bem": {').encode(), "hand 1: Bem is not one of the players"),
        (TEXT.replace("set 3", "set 9").encode(), "phases #2: A phase has at most 10 cards"),
        (TEXT.replace('"hands"', '"hand"').encode(), "hand: A game file has no such key"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(content, cause):
    with pytest.raises(RuleError, match=cause):
        opened(content)


anything = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(-2, 12)
    | st.floats()
    | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=4,
)


@settings(max_examples=400)
@given(sheets(), st.integers(0, 999), anything)
def test_a_damaged_file_opens_or_is_refused_and_nothing_else(sheet, place, value):
    data = json.loads(file_of(sheet).model_dump_json())
    spots = list(places(data))
    holder, key = spots[place % len(spots)]
    holder[key] = value
    with suppress(RuleError):
        damaged = opened(json.dumps(data).encode())
        assert len(standings(damaged).players) == len(data["players"])


def test_every_house_rule_head_start_and_adjustment_comes_back_from_its_file():
    for rng in map(Random, range(80)):
        *_, (_, sheet) = evening(rng, mixed_rules(rng))
        again = opened(file_of(sheet).to_bytes())
        assert replace(again, dealers={}) == replace(sheet, dealers={})
        assert standings(again) == standings(sheet)


def with_keys(**keys):
    return opened(json.dumps(GAME | keys).encode())


def test_house_rules_are_read_as_people_type_them():
    rules = {"rulings": [" Zoe\u0308  deals\r\n", "", "\u200b"], "skips": "Once a round"}
    variant = with_keys(house_rules=rules).variant
    assert (variant.rulings, variant.skips) == (("Zoë deals",), "once_a_round")
    assert with_keys(adjustments={"2": {"ben ": {}}}).adjustments == {}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"house_rules": {"rulings": "Zoë deals"}}, "rulings: This must be a list"),
        ({"adjustments": {"2": {"Ben": {"phase": 3}}}}, "adjustments, 2: Ben is moved to a phase"),
        ({"adjustments": {"2": {"Ben": {}, "ben": {}}}}, "adjustments, 2: “ben” is given twice"),
        ({"adjustments": {"2": {"Bem": {}}}}, "adjustments, 2: Bem is not one of the players"),
    ],
)
def test_a_bad_rule_or_adjustment_is_refused_with_its_place(keys, cause):
    with pytest.raises(RuleError, match=cause):
        with_keys(**keys)

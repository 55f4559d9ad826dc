"""A game file's name, note, date and result from paper."""

import json

import pytest

from scorekeeper.cli.tally import report
from scorekeeper.games.files.file_sheet import sheet_of
from scorekeeper.games.files.game_file import read
from scorekeeper.rules.errors import RuleError

HAND = {"Ana": {"points": 0, "made": True}, "Ben": {"points": 5, "made": True}}


def opened(**keys):
    return sheet_of(read(json.dumps({"format": 1, "players": ["Ana", "Ben"], **keys}).encode()))


def test_a_tally_leaves_out_what_is_not_known():
    paper = {"totals": {" ana": 210}, "last_phases": {"BEN": 8}, "winner": "ana"}
    tally = report(opened(paper=paper))
    assert (tally["status"], tally["winner"], tally["hands_counted"]) == ("finished", "Ana", 0)
    assert tally["players"] == [
        {"name": "Ana", "rank": 1, "points": 210, "completed": None, "phase": None},
        {"name": "Ben", "rank": 2, "points": None, "completed": 7, "phase": 8},
    ]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"day": "9.3.2024"}, "day: This must be a date"),
        ({"day": 86400}, "day: This must be a date"),
        ({"day": "1900-01-01"}, "day: A date is in the years"),
        ({"title": "x" * 61}, "title: A name has at most 60"),
        ({"note": "x" * 5000}, "note: A note has at most 500"),
        ({"paper": {"winner": "Cy"}}, "paper, winner: Cy is not one of the players"),
        ({"paper": {"totals": {"Ana": 1, "ana": 2}}}, "paper, totals: “ana” is given twice"),
        ({"paper": {"last_phases": {"Ana": 11}}}, "paper: That phase is not in this game"),
        ({"paper": {}, "hands": [HAND]}, "paper: A game from paper has only totals"),
        ({"paper": {}, "digital": {}}, "paper: A game from paper has only totals"),
    ],
)
def test_a_fault_is_named_with_its_place(keys, message):
    with pytest.raises(RuleError) as refusal:
        opened(**keys)
    assert message in str(refusal.value)

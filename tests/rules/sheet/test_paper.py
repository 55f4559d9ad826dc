from datetime import date

import pytest

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.sheet import Entry, edits
from scorekeeper.rules.sheet.changes import cells_of, sheet_of
from scorekeeper.rules.sheet.paper import paper_sheet
from scorekeeper.rules.standings import Status, standings

NAMES, DAY = ["Ana", "Ben", "Cy"], date(2024, 3, 9)


@pytest.mark.parametrize(
    ("totals", "winner", "phases", "ranks"),
    [
        ([200, 90, 150], 0, None, [1, 2, 3]),
        ([200, 90, 150], 0, [None, 7, 9], [1, 3, 2]),
        ([200, 90, 150], 0, [10, None, 9], [1, 2, 3]),
        ([None, None, 150], 0, None, [1, 3, 2]),
        ([None, None, None], 2, None, [2, 2, 1]),
        ([90, 90, 150], None, None, [1, 1, 3]),
    ],
)
def test_ranks_come_from_what_is_known(totals, winner, phases, ranks):
    sheet = paper_sheet(NAMES, totals, winner, DAY, phases)
    now = standings(sheet)
    assert (now.status, now.winner, now.dealer) == (Status.FINISHED, winner, None)
    assert [standing.rank for standing in now.players] == ranks
    assert sheet_of(cells_of(sheet)) == sheet


@pytest.mark.parametrize(
    "edit",
    [
        lambda sheet: edits.enter(sheet, 1, {0: Entry(0, True)}),
        lambda sheet: edits.insert_hand(sheet, 1, dict.fromkeys(range(3), Entry(5, True))),
        lambda sheet: edits.join(sheet, "Di", 0, 0),
        lambda sheet: edits.start_from(sheet, 0, 2, 50),
        edits.end_early,
    ],
)
def test_nothing_is_played_on_paper(edit):
    with pytest.raises(RuleError):
        edit(paper_sheet(NAMES, [1, 2, 3], 0, DAY))


@pytest.mark.parametrize(
    "wrong",
    [
        {"totals": [1, 2]},
        {"totals": [1, 2, 100_001]},
        {"winner": 3},
        {"last_phases": [0, 1, 1]},
        {"last_phases": [11, 1, 1]},
        {"day": date(24, 3, 9)},
    ],
)
def test_an_impossible_result_is_refused(wrong):
    with pytest.raises(RuleError):
        paper_sheet(NAMES, **{"totals": [1, 2, 3], "winner": 0, "day": DAY} | wrong)

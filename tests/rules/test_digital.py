from dataclasses import replace

import pytest

from scorekeeper.rules import RuleError, parse_phase
from scorekeeper.rules.digital import hand_entries, next_seating, sheet_after
from scorekeeper.rules.seating import Seat
from scorekeeper.rules.sheet import Entry, new_sheet
from scorekeeper.rules.sheet.edits import enter, leave, sit_out
from scorekeeper.rules.standings import standings
from scorekeeper.rules.table import deal_table
from scorekeeper.rules.variants import Advance, Variant
from tests.support.tables import NAMES, played, stacked_deal

RUNS = (parse_phase("run 8"), parse_phase("run 9"))
RUN = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10"


def first_player_goes_out(sheet, step=0):
    seating = next_seating(sheet)
    deal = stacked_deal(RUN, *[""] * (len(seating.seats) - 1), pile="R11")
    return played(deal_table(seating, deal), f"take, lay {step} {RUN} R11")


def tied_sheet():
    sheet = new_sheet(NAMES[:3], Variant(RUNS[:1], Advance.EVERY_HAND))
    return enter(sheet, 1, {0: Entry(50), 1: Entry(80), 2: Entry(50)})


@pytest.mark.parametrize(("wild_points", "points"), [(25, 50), (20, 40)])
def test_everyone_who_laid_down_advances_whatever_they_hold(wild_points, points):
    sheet = new_sheet(NAMES[:3], Variant(RUNS, wild_points=wild_points), dealer=2)
    deal = stacked_deal("B1 B2 B3 B4 B5 B6 B7 B8 W W", RUN, "", pile="G12 R11")
    table = played(deal_table(next_seating(sheet), deal), "draw, lay 0 B1 B2 B3 B4 B5 B6 B7 B8")
    table = played(table, f"discard R11, take, lay 0 {RUN} R11")
    after = sheet_after(sheet, table)
    assert after.hands == ({0: Entry(points, True), 1: Entry(0, True), 2: Entry(50)},)
    seating = next_seating(after)
    assert seating.seats == (Seat(0, (1,), 2), Seat(1, (1,), 1), Seat(2, (0,), 3))
    assert (seating.hand, seating.dealer) == (2, 0)


def test_no_group_survives_into_the_next_hand():
    sheet = new_sheet(NAMES[:2], Variant(RUNS))
    after = sheet_after(sheet, first_player_goes_out(sheet))
    table = deal_table(next_seating(after), stacked_deal("", ""))
    assert [(seat.melds, seat.held) for seat in table.seats] == [((), 10), ((), 10)]


def test_a_hand_is_scored_once_and_only_when_it_is_over():
    sheet = new_sheet(NAMES[:2], Variant(RUNS))
    table = first_player_goes_out(sheet)
    with pytest.raises(RuleError, match="not the one being played"):
        sheet_after(sheet_after(sheet, table), table)
    with pytest.raises(RuleError, match="still being played"):
        hand_entries(deal_table(table.seating, table.deal))


def test_in_any_order_the_lay_down_says_which_phase_was_made():
    sheet = new_sheet(NAMES[:2], Variant(RUNS, Advance.ANY_ORDER))
    after = sheet_after(sheet, first_player_goes_out(sheet, step=1))
    assert [seat.steps for seat in next_seating(after).seats] == [(0, 1), (0,)]


def test_players_who_left_or_sit_out_are_not_dealt_in_and_cannot_be_skipped():
    seating = next_seating(sit_out(leave(new_sheet(NAMES[:4]), 1), 2))
    table = played(deal_table(seating, stacked_deal("S", "")), "draw")
    with pytest.raises(RuleError, match="not in this hand"):
        played(table, "discard S 1")
    assert table.turn == played(table, "discard S 0").turn == 3


def test_only_the_tied_play_the_tie_break_and_it_adds_no_points():
    sheet = tied_sheet()
    table = first_player_goes_out(sheet)
    assert ([seat.player for seat in table.seats], table.seating.dealer) == ([0, 2], 2)
    after = sheet_after(sheet, table)
    assert (standings(after).winner, after.hands, next_seating(after)) == (0, sheet.hands, None)


def test_a_tie_break_in_which_nobody_goes_out_is_dealt_again():
    sheet = tied_sheet()
    table = deal_table(next_seating(sheet), stacked_deal("S S S S", ""))
    table = played(replace(table, refills=2, draw_pile=table.draw_pile[:1]), "draw, discard S 2")
    assert next_seating(sheet_after(sheet, table)) == table.seating


def test_seven_players_cannot_be_dealt():
    with pytest.raises(RuleError, match="2 to 6"):
        next_seating(new_sheet([*NAMES, "Gus"]))

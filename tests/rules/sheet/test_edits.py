from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules import RuleError
from scorekeeper.rules.sheet import Entry, edits, new_sheet
from scorekeeper.rules.sheet.changes import cells_of, changes_between, undo
from scorekeeper.rules.sheet.rotation import dealers
from scorekeeper.rules.standings import Status, standings
from scorekeeper.rules.variants import Advance, Variant
from tests.support.sheets import NAMES, column, played, random_edit, random_entry, sheet_of, sheets


@given(sheets(), st.randoms(use_true_random=True))
def test_undo_restores_the_sheet_exactly_and_can_be_undone(sheet, rng):
    for _ in range(5):
        edited = random_edit(rng, sheet)
        undone = undo(edited, changes_between(cells_of(sheet), cells_of(edited)))
        assert undone == sheet
        assert standings(undone) == standings(sheet)
        assert undo(undone, changes_between(cells_of(edited), cells_of(undone))) == edited
        sheet = edited


@given(st.sampled_from([Advance.WHEN_MADE, Advance.EVERY_HAND]), st.randoms(use_true_random=True))
def test_a_corrected_game_equals_one_entered_correctly(advance, rng):
    right = wrong = new_sheet(NAMES[:3], Variant((1, 2, 3, 4), advance))
    slips = []
    while standings(right).status is standings(wrong).status is Status.PLAYING:
        hand = right.open_hand
        entries = {player: random_entry(rng, right, player) for player in right.seats}
        slip = rng.choice(right.seats)
        slips.append((hand, {slip: entries[slip]}))
        right = edits.enter(right, hand, entries)
        wrong = edits.enter(wrong, hand, entries | {slip: random_entry(rng, wrong, slip)})
    for hand, correction in rng.sample(slips, len(slips)):
        wrong = edits.enter(wrong, hand, correction)
    assert standings(wrong) == standings(right)


def test_undo_refuses_what_has_been_changed_since():
    first = sheet_of("m0 x50")
    second = edits.enter(first, 1, {1: Entry(55)})
    third = edits.enter(second, 1, {1: Entry(60)})
    with pytest.raises(RuleError, match="changed since"):
        undo(third, changes_between(cells_of(first), cells_of(second)))


def test_a_late_joiner_is_offered_the_lowest_phase_and_the_highest_total():
    sheet = sheet_of("m0 m20", "m0 x70")
    assert edits.suggested_start(sheet) == (1, 90)
    sheet = played(edits.join(sheet, " Cy ", 1, 90), "x50 x50 m0")
    assert column(sheet, "name") == ["Ana", "Ben", "Cy"]
    assert (column(sheet, "step"), column(sheet, "points")) == ([2, 1, 2], [50, 140, 90])


def test_someone_who_leaves_keeps_their_rows_stops_dealing_and_cannot_win():
    sheet = edits.leave(sheet_of("x50 m0 x55", phases=(1, 2)), 1)
    assert standings(sheet).dealer == 2
    now = standings(edits.end_early(played(sheet, "x50 - x50")))
    assert (now.winner, now.of(1).rank, now.of(1).completed) == (0, 3, 1)
    assert now.lines[0][1].entry.went_out


def test_a_break_lasts_until_they_come_back():
    sheet = played(edits.sit_out(sheet_of(players=3), 2), "m0 m5 -", "m0 m5 -")
    sheet = edits.come_back(sheet, 2)
    assert (sheet.open_hand, sheet.awaited(3), column(sheet, "step")) == (3, [0, 1, 2], [2, 2, 0])


def test_reseating_keeps_the_dealer_and_changes_who_starts():
    now = standings(edits.reseat(sheet_of("m0 m5 m5"), (1, 0, 2)))
    assert (now.dealer, now.starter) == (1, 0)


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda sheet: edits.leave(sheet, 0), "needs two players"),
        (lambda sheet: edits.rename(sheet, 0, " BEN"), "Two players are called"),
        (lambda sheet: edits.enter(sheet, 3, {0: Entry(5)}), "not been reached"),
        (lambda sheet: edits.enter(sheet, 2, {0: Entry(501)}), "too many"),
        (lambda sheet: edits.enter(sheet, 2, {7: Entry(5)}), "not in this game"),
        (lambda sheet: edits.delete_hand(sheet, 2), "not been reached"),
        (lambda sheet: edits.insert_hand(sheet, 3, sheet.hands[0]), "not been reached"),
        (lambda sheet: edits.insert_hand(sheet, 1, {0: Entry(5)}), "needs an entry for Ben"),
        (lambda sheet: edits.insert_hand(sheet, 1, {7: Entry(5)}), "not in this game"),
        (lambda sheet: edits.join(sheet, "Cy", 0, 0, 4), "not been reached"),
        (lambda sheet: edits.start_from(sheet, 1, 10, 0), "not in this game"),
        (lambda sheet: edits.break_tie(sheet, 0), "tied for the win"),
        (lambda sheet: edits.enter(replace(sheet, ended_early=True), 2, {0: Entry(5)}), "is over"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused_with_the_reason(edit, reason):
    with pytest.raises(RuleError, match=reason):
        edit(sheet_of("m0 x50"))


def test_a_phase_cannot_be_made_twice_in_any_order():
    with pytest.raises(RuleError, match="already made"):
        sheet_of("m0@3 x50", "m0@3 x50", advance=Advance.ANY_ORDER)


@pytest.mark.parametrize("twin", ["zoë", " ZOË ", "Zoe\u0308", "Zo\u200bë", "\ufeffZoë"])
def test_names_must_differ_however_they_are_typed(twin):
    with pytest.raises(RuleError, match="Two players are called"):
        new_sheet(["Zoë", twin])


def test_leaving_during_a_hand_that_never_counts_is_no_way_to_win():
    sheet = edits.leave(sheet_of("m0 x50 x60", "m0 - -"), 0)
    assert standings(edits.end_early(sheet)).winner == 1


def test_someone_who_joins_during_a_hand_is_in_the_game_from_the_next():
    sheet = edits.join(sheet_of("m0 - -"), "Di", 0, 0)
    assert (standings(sheet).of(3).in_game, sheet.awaited(1)) == (True, [1, 2])


def test_a_dealer_who_leaves_mid_hand_has_had_their_deal():
    sheet = edits.leave(sheet_of("- m0 - -"), 0)
    assert standings(played(sheet, "- - x50 x50")).dealer == 1


@given(sheets(), st.randoms(use_true_random=True))
def test_reseating_at_any_stage_changes_no_dealer_so_far(sheet, rng):
    moved = edits.reseat(sheet, tuple(rng.sample(sheet.seats, len(sheet.seats))))
    assert dealers(moved, sheet.open_hand) == dealers(sheet, sheet.open_hand)


def test_a_correction_that_ties_someone_new_calls_for_a_new_tie_break():
    sheet = edits.break_tie(sheet_of("m0 m5 x60", "m5 m0 x60", phases=(1, 2)), 0)
    assert standings(edits.enter(sheet, 1, {2: Entry(65)})).winner == 0
    for hand, points in ((1, 5), (2, 0)):
        sheet = edits.enter(sheet, hand, {1: Entry(60), 2: Entry(points, True)})
    assert (standings(sheet).status, standings(sheet).tied) == (Status.TIE_BREAK, (0, 2))


def test_undo_cannot_change_or_repeat_a_phase_made_in_any_order():
    def undone(before, after, *hands):
        return undo(played(after, *hands), changes_between(cells_of(before), cells_of(after)))

    classic = sheet_of(players=2, advance=Advance.ANY_ORDER)
    even = edits.change_variant(classic, replace(classic.variant, phases=(2, 4, 6, 8, 10)))
    with pytest.raises(RuleError, match="only the house rules"):
        undone(classic, even, "m0@4 x50")
    first = played(classic, "m0@0 x50")
    with pytest.raises(RuleError, match="already made"):
        undone(first, edits.enter(first, 1, {0: Entry(0, True, 1)}), "m0@0 x50")


def test_reseating_keeps_the_first_dealer_who_stood_in_for_someone_away():
    sheet = played(edits.sit_out(sheet_of(players=4), 0), "- m0 x50 x50")
    assert dealers(edits.reseat(sheet, (0, 2, 1, 3)), 2) == dealers(sheet, 2) == [1, 2]


@pytest.mark.parametrize("go", [edits.leave, edits.sit_out])
@pytest.mark.parametrize(("dealt", "next_dealer"), [(True, 1), (False, 2)])
def test_before_any_entry_the_table_says_whether_the_dealer_had_dealt(go, dealt, next_dealer):
    sheet = go(sheet_of(players=4), 0, dealt)
    now = standings(sheet)
    assert (now.dealer, now.starter) == (next_dealer - 1, next_dealer)
    assert standings(played(sheet, "- m0 x50 x50")).dealer == next_dealer


def test_the_deal_goes_on_from_a_dealer_chosen_in_place_of_one_who_left():
    sheet = edits.choose_dealer(edits.leave(sheet_of(players=4), 0, dealt=True), 2)
    assert dealers(sheet, 2) == [2, 3]


def test_new_rules_that_tie_someone_new_call_for_a_new_tie_break():
    sheet = edits.break_tie(sheet_of("m0 m5 m10", "m5 m0 m10", phases=2), 0)
    dearer = edits.change_variant(sheet, replace(sheet.variant, wild_points=50))
    no_points = edits.change_variant(sheet, replace(sheet.variant, count_points=False))
    assert standings(dearer).winner == 0
    assert (standings(no_points).winner, standings(no_points).tied) == (None, (0, 1, 2))


def test_a_head_start_gives_no_phases_once_everyone_moves_on_together():
    sheet = edits.start_from(sheet_of(players=2, phases=3), 0, 2, 30)
    sheet = edits.change_variant(sheet, replace(sheet.variant, advance=Advance.EVERY_HAND))
    assert (column(sheet, "step"), column(sheet, "points")) == ([0, 0], [30, 0])
    assert column(played(sheet, "m0 m5", "m0 m5", "m0 m5"), "completed") == [3, 3]


def test_someone_sitting_out_can_leave_and_still_come_back():
    sheet = played(edits.sit_out(sheet_of(players=3, advance=Advance.EVERY_HAND), 2), "m0 x50 -")
    sheet = played(edits.leave(sheet, 2), "m0 x60 -")
    assert (column(sheet, "in_game"), column(sheet, "points")[2]) == ([True, True, False], 50)
    assert edits.sit_out(sheet, 2) == sheet
    assert edits.come_back(sheet, 2).awaited(3) == [0, 1, 2]


@pytest.mark.parametrize(
    ("entered", "asked", "first"),
    [("- -", None, 2), ("- -", 3, 3), ("m0 -", None, 3), ("m0 -", 2, 2), ("m0 m5", 2, 3)],
)
def test_someone_joins_for_this_hand_or_the_next(entered, asked, first):
    before = sheet_of("m0 x50", entered)
    sheet = edits.join(before, "Cy", 0, 0, asked)
    assert sheet.players[2].joined == first
    assert standings(sheet).dealer == standings(before).dealer


def test_a_late_joiners_start_can_be_corrected_even_after_the_end():
    sheet = played(edits.join(sheet_of("m0 x50", phases=(1, 2)), "Cy", 0, 650), "m70 x50 m0")
    assert standings(sheet).winner == 0
    now = standings(edits.start_from(sheet, 2, 1, 65))
    assert (now.winner, now.of(2).points) == (2, 65)

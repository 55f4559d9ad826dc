from scorekeeper.rules.sheet import Entry, edits, new_sheet
from scorekeeper.rules.standings import Status, standings
from scorekeeper.rules.variants import EVEN_PHASES, Advance
from tests.support.sheets import column, played, sheet_of


def test_everyone_who_made_their_phase_moves_on_even_holding_two_wilds():
    sheet = sheet_of("m0 m50 x50")
    assert column(sheet, "step") == [1, 1, 0]
    assert column(sheet, "points") == [0, 50, 50]


def test_being_on_the_last_phase_is_not_a_win():
    now = standings(sheet_of(*["m0 x50"] * 9))
    assert (now.status, now.winner, now.of(0).step) == (Status.PLAYING, None, 9)


def test_completing_the_last_phase_wins_whatever_the_points():
    now = standings(sheet_of("m45 m0", "m0 x5", phases=(1, 2)))
    assert (now.status, now.winner, now.of(0).step) == (Status.FINISHED, 0, None)


def test_of_several_who_finish_the_lowest_total_wins():
    assert standings(sheet_of("m10 m5 m0", "m0 m0 x50", phases=(1, 2))).winner == 1


def test_a_tie_goes_to_a_replay_dealt_by_the_next_tied_player():
    sheet = sheet_of("m5 x50 m0 m20", "m0 x50 m5 m5", phases=(1, 2))
    now = standings(sheet)
    assert (now.status, now.winner, now.tied) == (Status.TIE_BREAK, None, (0, 2))
    assert (now.dealer, now.starter) == (2, 0)
    assert column(sheet, "rank") == [1, 4, 1, 3]

    decided = edits.break_tie(sheet, 2)
    assert standings(decided).winner == 2
    assert column(decided, "rank") == [2, 4, 1, 3]
    assert column(decided, "points") == column(sheet, "points")


def test_a_tie_break_stops_counting_when_a_correction_unties_the_players():
    sheet = edits.break_tie(sheet_of("m5 m0", "m0 m5", phases=(1, 2)), 1)
    now = standings(edits.enter(sheet, 2, {1: Entry(10, True)}))
    assert (now.winner, now.by_tie_break) == (0, False)


def test_equals_share_a_rank():
    assert column(sheet_of("m0 m5 m5 x50"), "rank") == [1, 2, 2, 4]


def test_even_phases_start_on_two_and_keep_their_numbers():
    sheet = sheet_of("m0 x50", phases=EVEN_PHASES)
    assert [sheet.variant.number(step) for step in column(sheet, "step")] == [4, 2]


def test_ten_hands_leaves_nobody_behind_and_ranks_by_points():
    sheet = sheet_of("m60 x50", advance=Advance.EVERY_HAND)
    assert column(sheet, "step") == [1, 1]
    now = standings(played(sheet, *["m5 x5"] * 9))
    assert (now.winner, now.hands_counted) == (1, 10)


def test_sitting_out_is_free_except_in_ten_hands():
    assert column(sheet_of("m0 x85 s"), "points") == [0, 85, 0]
    assert column(sheet_of("m0 x85 s", advance=Advance.EVERY_HAND), "points") == [0, 85, 85]


def test_any_order_is_won_by_completing_every_phase():
    sheet = sheet_of("m0@2 m5@0", "m0@0 x50", phases=(1, 2, 3), advance=Advance.ANY_ORDER)
    assert column(sheet, "needs") == [(1,), (1, 2)]
    assert standings(played(sheet, "m0@1 m5@1")).winner == 0


def test_a_half_entered_hand_does_not_count():
    sheet = sheet_of("m0 m5 -")
    assert (standings(sheet).hands_counted, column(sheet, "points")) == (0, [0, 0, 0])
    assert sheet.awaited(1) == [2]


def test_the_deal_moves_left_from_the_chosen_dealer():
    sheet = new_sheet(["Ana", "Ben", "Cy"], dealer=2)
    assert (standings(sheet).dealer, standings(sheet).starter) == (2, 0)
    assert standings(played(sheet, "m0 m5 m5")).dealer == 0


def test_a_correction_can_end_a_game_sooner_and_keeps_the_later_hands():
    sheet = sheet_of("x50 m0", "m0 x50", "x50 x55", phases=(1, 2))
    corrected = edits.enter(sheet, 1, {0: Entry(5, True)})
    now = standings(corrected)
    assert (now.winner, now.hands_counted, len(corrected.hands)) == (0, 2, 3)
    assert column(corrected, "points") == [5, 50]


def test_a_correction_can_reopen_a_finished_game():
    sheet = edits.enter(sheet_of("m5 m0", "m0 x50", phases=(1, 2)), 1, {0: Entry(55)})
    assert standings(sheet).status is Status.PLAYING


def test_a_game_ended_early_keeps_its_standings():
    now = standings(edits.end_early(sheet_of("m5 m0 x50")))
    assert (now.status, now.winner, now.ended_early) == (Status.FINISHED, 1, True)

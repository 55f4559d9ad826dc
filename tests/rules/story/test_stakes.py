from dataclasses import replace
from random import Random

import pytest

from scorekeeper.rules.sheet import edits
from scorekeeper.rules.standings import standings
from scorekeeper.rules.story.stakes import stakes
from tests.support.sheets import played, random_game, sheet_of


def at_stake(sheet):
    found = stakes(sheet, standings(sheet))
    return found and ([standing.name for standing in found.contenders], found.lead, found.safe)


def test_nothing_is_at_stake_until_somebody_reaches_the_last_phase():
    assert at_stake(sheet_of("m0 m5", phases=3)) is None
    assert at_stake(sheet_of("m0 m5", "x50 m0", phases=3)) == (["Ben"], 0, True)


def test_contenders_come_lowest_total_first():
    assert at_stake(sheet_of("m20 x60 m0", phases=2)) == (["Cy", "Ana"], 20, False)


@pytest.mark.parametrize(("lead", "safe"), [(50, False), (55, True)])
def test_a_lead_is_safe_once_two_wilds_after_phase_ten_cannot_close_it(lead, safe):
    assert at_stake(sheet_of(f"m0 m{lead}", phases=(1, 10))) == (["Ana", "Ben"], lead, safe)


@pytest.mark.parametrize("change", [edits.sit_out, edits.leave])
def test_someone_who_is_not_dealt_in_cannot_win(change):
    assert at_stake(change(sheet_of("m0 m5 x50", phases=2), 0)) == (["Ben"], 0, True)
    assert at_stake(change(sheet_of("m0 x50 x50", phases=2), 0)) is None


def test_the_stakes_go_once_the_hand_has_ended():
    sheet = sheet_of("m0 m5 m5", phases=2)
    assert at_stake(played(sheet, "s - -")) == (["Ben", "Cy"], 0, False)
    assert at_stake(played(sheet, "m0 - -")) is None
    assert at_stake(played(sheet, "m0 m5 m5")) is None


def test_in_any_order_each_contender_has_their_own_last_phase():
    sheet = sheet_of("m0@0 m5@1 x50", phases=2, advance="any_order")
    assert [s.needs for s in stakes(sheet, standings(sheet)).contenders] == [(1,), (0,)]


@pytest.mark.parametrize(
    ("hand", "contenders"),
    [
        ("m0 x230", ["Ana", "Ben"]),
        ("m0 x235", ["Ana"]),
        # The twenty costliest cards come to 340.
        ("m0 m10 x175", ["Ana", "Ben", "Cy"]),
        ("m0 m5 x175", ["Ana", "Ben"]),
    ],
)
def test_in_the_last_of_a_fixed_number_of_hands_whoever_can_catch_up_can_win(hand, contenders):
    assert at_stake(sheet_of(hand, phases=2, advance="every_hand"))[0] == contenders
    assert at_stake(sheet_of(hand, phases=3, advance="every_hand")) is None


@pytest.mark.parametrize(("hand", "can_win"), [("m0 m20 x170", True), ("m0 m30 x175", False)])
def test_the_dearest_cards_have_to_make_up_whole_hands(hand, can_win):
    """The twenty dearest come to 320 here, but only in tens: no two hands have 175 and 145."""
    sheet = sheet_of(hand, phases=2, advance="every_hand", wild_points=20, skip_points=20)
    assert ("Cy" in at_stake(sheet)[0]) == can_win


def test_someone_who_sits_out_the_last_hand_can_win_only_from_the_front():
    sheet = sheet_of("m0 m20 x60", phases=2, advance="every_hand")
    assert at_stake(edits.sit_out(sheet, 0))[0] == ["Ana", "Ben", "Cy"]
    assert at_stake(edits.sit_out(sheet, 1))[0] == ["Ana", "Cy"]


def test_every_winner_was_a_contender_before_the_last_hand():
    for seed in range(300):
        sheet = random_game(Random(seed))
        if not sheet.ended_early:
            before = replace(sheet, hands=sheet.hands[:-1], tie_break_winner=None)
            names, _, safe = at_stake(before)
            winner = sheet.players[standings(sheet).winner].name
            assert winner in names, seed
            leader = [player.name for player in sheet.players].index(names[0])
            if safe and sheet.hands[-1].get(leader) and sheet.hands[-1][leader].made:
                assert winner == names[0], seed

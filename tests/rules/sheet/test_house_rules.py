from random import Random

import pytest

from scorekeeper.rules import RuleError
from scorekeeper.rules.sheet import Adjustment, edits
from scorekeeper.rules.standings import Status, standings
from scorekeeper.rules.story.highlights import Feat, Highlight, highlights
from tests.support.pencil import evening, mixed_rules
from tests.support.sheets import column, played, sheet_of
from tests.support.variants import UNUSUAL


def agree(rng, rules):
    """Returns whether the game was ever over."""
    ended = False
    for paper, sheet in evening(rng, rules):
        now = standings(sheet)
        found = {field: column(sheet, field) for field in ("points", "completed", "step", "rank")}
        found["over"] = now.status is not Status.PLAYING
        found["leaders"] = list(now.tied) if now.winner is None else [now.winner]
        assert found == paper.added_up(), paper
        ended |= found["over"]
    return ended


@pytest.mark.parametrize("rule", [name for name in UNUSUAL if name not in ("phases", "advance")])
def test_each_house_rule_adds_up_as_it_does_with_a_pencil(rule):
    value = list(UNUSUAL[rule]) if rule == "rulings" else UNUSUAL[rule]
    rules = {"phases": [1, 2, 3, 4], "advance": "when_made", rule: value}
    assert sum(agree(Random(seed), rules) for seed in range(12)) > 2


@pytest.mark.parametrize("games", [250, pytest.param(5000, marks=pytest.mark.thorough)])
def test_mixtures_of_house_rules_add_up_as_they_do_with_a_pencil(games):
    assert sum(agree(rng, mixed_rules(rng)) for rng in map(Random, range(games))) > games / 2


def test_a_bonus_takes_a_total_below_zero_and_leaves_the_entry_at_zero():
    sheet = sheet_of("m0 m5", out_bonus=10)
    assert (column(sheet, "points"), sheet.entry(1, 0).points) == ([-10, 5], 0)


def test_misses_move_a_player_on_across_a_hand_sat_out_but_never_past_the_last_phase():
    sheet = sheet_of("x50 x50 x50", "s x50 x50", "x50 x50 x50", phases=2, move_on_after=2)
    assert [hand[0].let_through for hand in standings(sheet).lines] == [False, False, True]
    assert column(played(sheet, *["x50 x50 x50"] * 3), "completed") == [1, 1, 1]


def test_without_points_those_who_finish_together_play_the_tie_break():
    assert standings(sheet_of("m0 m25 x50", phases=1, count_points=False)).tied == (0, 1)


def test_what_is_agreed_during_a_half_entered_hand_comes_after_it():
    sheet = sheet_of("m0 -", players=2)
    sheet = edits.adjust(sheet, edits.hand_to_adjust(sheet, 0), 0, Adjustment(step=4))
    assert column(played(sheet, "- x50"), "step") == [4, 0]


def test_nobody_is_adjusted_before_they_joined():
    with pytest.raises(RuleError, match="Cy was not at the table for hand 1"):
        edits.adjust(edits.join(sheet_of("m0 x50"), "Cy", 0, 0), 1, 2, Adjustment(5))


def test_adjustments_that_cancel_leave_no_line_when_the_hand_between_is_deleted():
    sheet = edits.adjust(sheet_of("m0 x50"), 1, 0, Adjustment(5))
    assert edits.delete_hand(edits.adjust(sheet, 2, 0, Adjustment(-5)), 1).adjustments == {}


def test_highlights_count_no_tick_as_going_out_and_no_two_phases_as_one():
    sheet = sheet_of(*["m0 x0"] * 5, count_points=False, move_on_after=3)
    told = highlights(sheet, standings(sheet))
    assert Highlight.MOST_OUT not in told
    assert told[Highlight.STUCK] == [Feat(1, 3, hand=3, step=0)]


def test_being_moved_to_the_front_is_no_comeback():
    sheet = played(edits.adjust(sheet_of(*["m0 x50"] * 2), 3, 1, Adjustment(step=8)), "m0 m5")
    assert Highlight.COMEBACK not in highlights(sheet, standings(sheet))

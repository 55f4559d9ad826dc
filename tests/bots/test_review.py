"""The marks of a hand that is looked back at."""

from random import Random

import pytest

from scorekeeper.bots import LEVELS, Reason, hint
from scorekeeper.bots.review import marks_in
from scorekeeper.rules.deal import shuffled_deal
from scorekeeper.rules.moves import parse_move
from scorekeeper.rules.table import deal_table, replay
from tests.support.tables import random_move, random_seating, redealt, table_of

SETS = "set 3 + set 3"
TWO_PAIRS = "R5 B5 R7 B7 R12 B12 G1 G2 G3 G9"
READY = "R5 B5 G5 Y5 R7 B7 G7 Y7 G1 G9"
LAY = "lay 0 R5 B5 G5 / R7 B7 G7"


def marks(table, moves):
    moves = [parse_move(text.strip()) for text in moves.split(",")]
    found = marks_in(table, moves, {0}, range(len(moves)))
    return [(mark.after_moves, mark.hint.reason) for mark in found]


def test_passing_up_a_wild_and_breaking_a_pair_are_marked_with_reasons():
    table = table_of(TWO_PAIRS, "", pile="W Y10", phase=SETS)
    assert marks(table, "draw, discard R5") == [(0, Reason.WILD_ON_PILE), (1, Reason.NOT_NEEDED)]


@pytest.mark.parametrize("card", ["G1", "G2", "G3", "G9"])
def test_one_useless_card_is_as_good_to_throw_as_another(card):
    assert not marks(table_of(TWO_PAIRS, "", pile="Y11 Y4", phase=SETS), f"draw, discard {card}")


@pytest.mark.parametrize(
    "plays",
    [
        f"{LAY}, hit Y5 0 0, hit Y7 0 1",
        f"{LAY}, hit Y7 0 1, hit Y5 0 0",
        "lay 0 Y7 B7 G7 / Y5 B5 G5, hit R5 0 1, hit R7 0 0",
        "lay 0 R5 B5 G5 Y5 / R7 B7 G7 Y7",
    ],
)
def test_any_order_and_any_twin_that_leave_as_few_cards_are_as_good(plays):
    assert not marks(table_of(READY, "", pile="Y11 Y2", phase=SETS), f"draw, {plays}")


def test_a_hit_that_was_missed_is_marked():
    table = table_of(READY, "", pile="Y11 Y2", phase=SETS)
    assert marks(table, f"draw, {LAY}, hit Y5 0 0, discard G9") == [(3, Reason.FITS)]


def test_a_play_that_was_taken_back_is_not_marked():
    table = table_of("R5 B5 G5 R7 B7 W G1 G2 G9 G10", "", pile="Y11 Y3", phase=SETS)
    lay = "draw, lay 0 R5 B5 G5 / R7 B7 W"
    assert marks(table, f"{lay}, discard G1") == [(1, Reason.WAIT)]
    assert not marks(table, f"{lay}, undo")


@pytest.mark.parametrize("seed", range(8))
def test_hard_is_never_marked_and_hidden_cards_change_no_mark(seed):
    rng = Random(seed)
    start = table = deal_table(random_seating(rng, 3), shuffled_deal(rng))
    expert, novice, _ = (seat.player for seat in table.seats)
    moves = []
    while not table.over and len(moves) < 60:
        player = LEVELS["hard"] if table.turn == expert else random_move
        moves.append(player(table.view(table.turn), rng))
        table = table.play(table.turn, moves[-1])
    whole = range(len(moves))
    assert not list(marks_in(start, moves, {expert}, whole))
    found = list(marks_in(start, moves, {novice}, whole))
    assert found
    other = deal_table(table.seating, redealt(table, novice, rng))
    assert list(marks_in(other, moves, {novice}, whole)) == found
    for mark in found:
        before = replay(table.seating, table.deal, moves[: mark.after_moves])
        assert mark.hint == hint(before.view(novice))

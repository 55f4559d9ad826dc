from functools import cache
from random import Random

import pytest

from scorekeeper.bots import LEVELS
from scorekeeper.rules.deal import shuffled_deal
from scorekeeper.rules.moves import DRAW, TAKE, Discard
from scorekeeper.rules.seat_view import Action
from scorekeeper.rules.table import deal_table, replay
from tests.support.tables import played, random_seating, redealt, table_of

every_level = pytest.mark.parametrize("level", LEVELS)


@cache
def hands_played(level):
    """Hands of every variant and size as (tables, moves). The table refuses an illegal move."""
    rng, hands = Random(level), []
    for count in (2, 2, 3, 4, 5, 6) * 10:
        tables, moves = [deal_table(random_seating(rng, count), shuffled_deal(rng))], []
        while not (table := tables[-1]).over:
            assert len(moves) < 1500, "the hand has stalled"
            moves.append(LEVELS[level](table.view(table.turn), rng))
            tables.append(table.play(table.turn, moves[-1]))
        hands.append((tables, moves))
    return hands


def decisions_changed_by_a_redeal(decide, hands):
    rng, changed = Random(0), 0
    for tables, moves in hands:
        for stop in rng.sample(range(len(moves)), min(3, len(moves))):
            table = tables[stop]
            other = replay(table.seating, redealt(table, table.turn, rng), moves[:stop])
            changed += decide(table, Random(1)) != decide(other, Random(1))
    return changed


@every_level
def test_hands_of_every_variant_and_size_are_played_to_somebody_going_out(level):
    endings = [tables[-1].went_out for tables, _ in hands_played(level)]
    assert endings.count(None) <= len(endings) // 10


@every_level
def test_redealing_the_hidden_cards_never_changes_a_decision(level):
    def decide(table, rng):
        return LEVELS[level](table.view(table.turn), rng)

    assert decisions_changed_by_a_redeal(decide, hands_played(level)) == 0


def test_the_redeal_catches_a_player_that_peeks():
    def peek(table, rng):
        if table.drawn is None and table.draw_pile[0].is_wild:
            return DRAW
        return LEVELS["easy"](table.view(table.turn), rng)

    assert decisions_changed_by_a_redeal(peek, hands_played("easy")) > 0


@every_level
def test_a_computer_player_never_skips_itself(level):
    history = [event for tables, _ in hands_played(level) for event in tables[-1].history]
    skips = [e for e in history if e.action is Action.DISCARDED and e.target is not None]
    assert skips
    assert all(event.target != event.player for event in skips)


@every_level
def test_the_last_card_is_discarded_when_the_house_rule_says_so(level):
    table = table_of("R5 B5 G5 R7 R8 R9 R10 Y5 R11 R12", "", pile="W", must_discard=True)
    while table.turn == 0:
        move = LEVELS[level](table.view(0), Random(0))
        table = table.play(0, move)
    assert isinstance(move, Discard)
    assert table.went_out == 0


@every_level
def test_in_any_order_whichever_phase_is_in_hand_is_laid_down(level):
    hand = "G1 G3 G5 G7 G9 G11 R12 B12 Y10 Y8"
    table = table_of(hand, "", pile="G2", phase="set 5 + set 5|color 7|run 10")
    assert LEVELS[level](table.view(0), Random(0)) == TAKE
    assert LEVELS[level](played(table, "take").view(0), Random(0)).step == 1

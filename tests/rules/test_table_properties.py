from functools import cache
from itertools import chain, pairwise
from random import Random

import pytest

from scorekeeper.bots import LEVELS
from scorekeeper.rules import DECK, End, RuleError
from scorekeeper.rules.deal import parse_deal, shuffled_deal
from scorekeeper.rules.melds import make_meld
from scorekeeper.rules.moves import DRAW, TAKE, UNDO, Discard, Hit, Lay, parse_move
from scorekeeper.rules.options import legal_moves
from scorekeeper.rules.seating import parse_seating
from scorekeeper.rules.table import deal_table, replay, step_through
from tests.support.tables import random_move, random_seating, redealt

pytestmark = pytest.mark.parametrize("count", range(2, 7))


@cache
def hands_played(count):
    """Finished hands as (tables, moves). Mixing in sound moves gets more groups on the table."""
    rng, hands = Random(count), []
    for sound in (0, 0.5, *[0.8] * 8):
        tables, moves = [deal_table(random_seating(rng, count), shuffled_deal(rng))], []
        while not (table := tables[-1]).over:
            assert len(moves) < 5000, "the hand does not end"
            choose = LEVELS["easy"] if rng.random() < sound else random_move
            moves.append(choose(table.view(table.turn), rng))
            tables.append(table.play(table.turn, moves[-1]))
        hands.append((tables, moves))
    return hands


def all_melds(table):
    return [meld for seat in table.seats for meld in seat.melds]


def any_move(table, rng):
    card = rng.choice(rng.choice((DECK, table.hands[table.place])))
    player = rng.choice([11, *(seat.player for seat in table.seats)])
    groups = tuple(tuple(rng.sample(DECK, 3)) for _ in range(2))
    hit = Hit(card, player, rng.randint(-1, 2), rng.choice((None, *End)))
    return rng.choice((DRAW, TAKE, UNDO, Discard(card), Discard(card, player), hit, Lay(0, groups)))


def outcome(table, player, move):
    try:
        return table.play(player, move)
    except RuleError as error:
        return str(error)


def test_there_are_108_cards_at_all_times(count):
    for table in chain.from_iterable(tables for tables, _ in hands_played(count)):
        laid = (meld.cards for meld in all_melds(table))
        assert tuple(sorted(chain(table.draw_pile, table.discards, *table.hands, *laid))) == DECK
        assert [seat.held for seat in table.seats] == list(map(len, table.hands))


def test_groups_stay_valid_and_wilds_keep_their_values(count):
    grown = 0
    for tables, moves in hands_played(count):
        for (before, after), move in zip(pairwise(tables), moves, strict=True):
            if isinstance(move, Lay) or move == UNDO:
                continue
            for old, new in zip(all_melds(before), all_melds(after), strict=True):
                if old != new:
                    grown += 1
                    was, now = (list(zip(m.cards, m.values, strict=True)) for m in (old, new))
                    assert was in (now[1:], now[:-1])
                    assert make_meld(new.cards, new.group) == new
    assert grown > 20


def test_the_legal_moves_are_exactly_those_that_the_table_accepts(count):
    rng = Random(0)
    for tables, _ in hands_played(count):
        for table in rng.sample(tables[:-1], min(25, len(tables) - 1)):
            results = [table.play(table.turn, m) for m in legal_moves(table.view(table.turn))]
            assert results
            for _ in range(10):
                result = outcome(table, table.turn, any_move(table, rng))
                assert isinstance(result, str) or result in results


def test_replaying_the_written_log_gives_the_same_tables(count):
    for tables, moves in hands_played(count):
        seating, deal = parse_seating(str(tables[0].seating)), parse_deal(tables[0].deal.line)
        assert list(step_through(seating, deal, [parse_move(str(m)) for m in moves])) == tables


def test_redealing_the_hidden_cards_changes_no_view_and_no_error(count):
    rng, changed = Random(1), 0
    for tables, moves in hands_played(count):
        for viewer in (None, *(seat.player for seat in tables[0].seats)):
            stop = rng.randrange(len(moves))
            table = tables[stop]
            other = replay(table.seating, redealt(table, viewer, rng), moves[:stop])
            changed += other.hands != table.hands
            assert other.view(viewer) == table.view(viewer)
            for move in (any_move(table, rng) for _ in range(5)):
                if isinstance(error := outcome(table, viewer, move), str):
                    assert outcome(other, viewer, move) == error
    assert changed > 15

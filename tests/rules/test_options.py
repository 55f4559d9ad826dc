from itertools import product
from random import Random

import pytest

from scorekeeper.rules import WILD, RuleError, format_cards, parse_cards
from scorekeeper.rules.options import MAX_WAYS, hits, lays_of, legal_moves, suggested_lays
from tests.support.oracle import can_grow_into, clustered_hand, random_phase
from tests.support.tables import played, table_of


def ways(cards, phase, **rules):
    """Every way to lay down these cards, from a hand that holds them."""
    taken, *held = cards.split()
    table = played(table_of(" ".join(held), "", pile=taken, phase=phase, **rules), "take")
    lays = lays_of(table.view(0), parse_cards(cards))
    for lay in lays:
        assert sorted(lay.cards) == sorted(parse_cards(cards))
        table.play(0, lay)
    return list(map(str, lays))


def test_only_the_player_whose_turn_it_is_has_moves():
    table = table_of("", "")
    assert list(map(str, legal_moves(table.view(0)))) == ["draw", "take"]
    assert legal_moves(table.view(1)) == legal_moves(played(table, "draw").view(1)) == []


def test_a_wild_can_go_on_a_set_or_on_either_end_of_a_run():
    table = played(table_of("R5 B5 G5 R7 R8 R9 R10 W", ""), "draw, lay 0 R5 B5 G5 / R7 R8 R9 R10")
    moves = list(map(str, hits(table.view(0), WILD)))
    assert moves == ["hit W 0 0", "hit W 0 1 low", "hit W 0 1 high"]


def test_each_phase_in_hand_gets_a_suggestion_that_spares_wilds():
    table = played(table_of("R9 B9 G9 G10 G11 W", "", phase="set 3|run 9|color run 3"), "draw")
    assert list(map(str, suggested_lays(table.view(0)))) == ["lay 0 R9 B9 G9", "lay 2 G9 G10 G11"]


def test_the_player_chooses_where_each_wild_goes():
    assert ways("R5 B5 G5 R7 R8 R9 R10 W", "set 3 + run 4") == [
        "lay 0 R5 B5 G5 / W R7 R8 R9 R10",
        "lay 0 R5 B5 G5 / R7 R8 R9 R10 W",
        "lay 0 R5 B5 G5 W / R7 R8 R9 R10",
    ]


def test_ways_that_only_swap_like_for_like_count_once():
    assert len(ways("R5 B5 G5 R7 B7 G7", "set 3 + set 3")) == 1
    assert len(ways("R5 B5 G5 Y5 R6 R7 R8", "set 3 + run 4")) == 1


@pytest.mark.parametrize("cards", ["R5 B5", "R5 B5 G5 R6", "R5 B5 G5 S", "W W W"])
def test_cards_that_are_not_exactly_a_phase_have_no_way(cards):
    assert ways(cards, "set 3") == []


def test_no_way_uses_the_card_that_a_house_rule_keeps_for_a_discard():
    cards = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11"
    assert len(ways(cards, "run 7")) == 1
    assert ways(cards, "run 7", must_discard=True) == []


def test_cards_that_are_not_in_the_hand_are_refused():
    with pytest.raises(RuleError, match="no W left"):
        lays_of(played(table_of("W", ""), "draw").view(0), [WILD, WILD])


def test_the_ways_are_bounded():
    assert len(ways("R3 R4 R6 R8 R9 W W W W W W", "5 x run 2")) == MAX_WAYS


def test_there_is_a_way_exactly_when_some_sharing_of_the_cards_is_valid():
    rng, found = Random(4), 0
    phases = (random_phase(rng) for _ in range(400))
    for phase in (phase for phase in phases if phase.size <= 6 and len(phase.groups) <= 2):
        cards = [card for card in clustered_hand(rng, phase.size + 1) if not card.is_skip]

        def valid(owners, index, group, cards=cards):
            own = [card for card, owner in zip(cards, owners, strict=True) if owner == index]
            naturals = [card for card in own if card.number]
            return naturals and len(own) >= group.size and can_grow_into(naturals, group, len(own))

        possible = any(
            all(valid(owners, *part) for part in enumerate(phase.groups))
            for owners in product(range(len(phase.groups)), repeat=len(cards))
        )
        assert bool(ways(format_cards(cards), str(phase))) == possible
        found += possible
    assert found > 10

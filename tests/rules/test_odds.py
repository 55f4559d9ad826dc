from math import comb
from random import Random

import pytest

from scorekeeper.rules import CLASSIC, DECK, HAND_SIZE, SKIP, WILD, cards_missing, parse_phase
from scorekeeper.rules.odds import count_deals, deal_odds, estimate_odds
from scorekeeper.rules.variants import Box, Variant

KNOWN_COUNTS = [
    7_076_688_286_712,
    11_542_982_404_112,
    2_068_500_398_704,
    6_028_742_383_664,
    2_512_414_175_824,
    771_580_074_832,
    128_608_480_744,
    1_071_555_721_624,
    1_205_167_517_304,
    136_415_907_448,
]


def test_the_classic_counts_are_exact():
    assert comb(len(DECK), HAND_SIZE) == 38_722_819_230_810
    assert [count_deals(phase) for phase in CLASSIC] == KNOWN_COUNTS


@pytest.mark.parametrize("phase", [*CLASSIC, parse_phase("4 x set 2")], ids=str)
def test_the_estimate_is_close_to_the_count(phase):
    odds = deal_odds(phase)
    assert odds.exact
    assert estimate_odds(phase) == pytest.approx(odds.chance, rel=0.2)


def test_an_intricate_phase_gets_a_seeded_estimate_that_says_so():
    phase = parse_phase("color run 4 + set 3")
    assert deal_odds(phase) == (estimate_odds(phase), False)
    assert estimate_odds(phase, seed=1) != estimate_odds(phase)


@pytest.mark.parametrize("variant", [Variant(decks=2), Variant(box=Box.MASTERS)], ids=["2", "106"])
def test_another_deck_has_its_own_odds(variant):
    deck = variant.cards
    wilds, skips = deck.count(WILD), deck.count(SKIP)
    of_a_number = (len(deck) - wilds - skips) // 12
    # Ten of a kind are one number's cards and Wilds, but not Wilds alone.
    deals = 12 * (comb(of_a_number + wilds, 10) - comb(wilds, 10))
    assert deal_odds(parse_phase("set 10"), deck) == (deals / comb(len(deck), 10), True)
    rng = Random(1)
    hands = [rng.sample(deck, 10) for _ in range(4000)]
    for phase in (CLASSIC[0], CLASSIC[3], parse_phase("color run 4")):
        dealt = sum(not cards_missing(hand, phase) for hand in hands) / len(hands)
        assert deal_odds(phase, deck).chance == pytest.approx(dealt, abs=0.025)

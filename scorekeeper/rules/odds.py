"""The chance that ten dealt cards already hold a phase."""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from math import comb, prod
from random import Random
from typing import NamedTuple

from .cards import DECK, HAND_SIZE, SKIP, WILD, Card
from .phases import Kind, Phase
from .solver import cards_missing, solver_for

_MOST_STAGES = 16  # beyond this, counting takes longer than a page should
_DIGIT = 64  # bits for each coefficient of a polynomial packed into one integer

_Stage = tuple[int, ...]  # how many piles each group has covered so far
_Outlook = tuple[tuple[_Stage, int], ...]  # the fewest empty places with which to reach each stage


class Odds(NamedTuple):
    chance: float  # from 0 to 1
    exact: bool  # False for a seeded estimate


@lru_cache(maxsize=512)
def deal_odds(phase: Phase, deck: tuple[Card, ...] = DECK) -> Odds:
    """Exact for the classic phases and others like them, and an estimate for the rest."""
    count = count_deals(phase, deck)
    if count is None:
        return Odds(estimate_odds(phase, deck=deck), False)
    return Odds(count / comb(len(deck), HAND_SIZE), True)


def count_deals(phase: Phase, deck: tuple[Card, ...] = DECK) -> int | None:
    """How many deals hold the phase, or None if it is too intricate to count.

    Walks the numbers (or the colors) in order, choosing how many cards of each were dealt, and
    merges the part-deals whose outlook is the same. Each outlook carries a polynomial whose nth
    coefficient is the number of ways to reach it with n cards.
    """
    kinds = {group.kind for group in phase.groups}
    shapes = [(1,) * g.size if g.kind.is_run else (g.size,) for g in phase.groups]
    countable = kinds <= {Kind.SET, Kind.RUN} or kinds == {Kind.COLOR}
    if not countable or prod(len(shape) + 1 for shape in shapes) > _MOST_STAGES:
        return None
    piles = solver_for(phase).piles
    copies = sum(map(deck.count, piles[0]))
    useful = sum(shape[0] for shape in shapes)
    ways_to_hold: dict[int, int] = defaultdict(int)
    for held in range(min(copies, HAND_SIZE) + 1):
        ways_to_hold[min(held, useful)] += comb(copies, held) << _DIGIT * held

    walk = _Walk(shapes)
    up_to_a_hand = (1 << _DIGIT * (HAND_SIZE + 1)) - 1
    outlooks: dict[_Outlook, int] = {(((0,) * len(shapes), 0),): 1}
    for _ in piles:
        following: dict[_Outlook, int] = defaultdict(int)
        for (outlook, ways), (held, more) in product(outlooks.items(), ways_to_hold.items()):
            if reached := ways * more & up_to_a_hand:
                following[walk.step(outlook, held)] += reached
        outlooks = following

    by_empty: dict[int, int] = defaultdict(int)
    for outlook, ways in outlooks.items():
        by_empty[dict(outlook)[walk.done]] += ways
    all_wilds, all_skips = deck.count(WILD), deck.count(SKIP)
    return sum(
        (ways >> _DIGIT * naturals)
        % (1 << _DIGIT)
        * comb(all_wilds, wilds)
        * comb(all_skips, HAND_SIZE - naturals - wilds)
        for empty, ways in by_empty.items()
        for naturals in range(len(shapes), HAND_SIZE + 1)
        for wilds in range(empty, HAND_SIZE - naturals + 1)
    )


class _Walk:
    """Moves an outlook past one pile. A shape is the cards a group wants from successive piles."""

    def __init__(self, shapes: list[tuple[int, ...]]) -> None:
        self.done = tuple(map(len, shapes))
        self._known: dict[tuple[_Outlook, int], _Outlook] = {}
        self._onward = {
            stage: [
                (tuple(at for at, _ in choice), sum(wanted for _, wanted in choice))
                for choice in product(*map(self._choices, shapes, stage))
            ]
            for stage in product(*(range(length + 1) for length in self.done))
        }

    @staticmethod
    def _choices(shape: tuple[int, ...], at: int) -> list[tuple[int, int]]:
        """A group may wait before it starts and after it ends, but not in between."""
        wait = [(at, 0)] if at in (0, len(shape)) else []
        return wait + [(at + 1, wanted) for wanted in shape[at : at + 1]]

    def step(self, outlook: _Outlook, held: int) -> _Outlook:
        if known := self._known.get((outlook, held)):
            return known
        fewest: dict[_Stage, int] = {}
        for stage, empty in outlook:
            for onward, wanted in self._onward[stage]:
                total = empty + wanted - held if wanted > held else empty
                if total < fewest.get(onward, HAND_SIZE + 1):
                    fewest[onward] = total
        # An unfinished attempt that is no better than a finished one never will be.
        limit = fewest.get(self.done, HAND_SIZE + 1)
        kept = [item for item in fewest.items() if item[1] < limit or item[0] == self.done]
        result = self._known[outlook, held] = tuple(sorted(kept))
        return result


def estimate_odds(phase: Phase, seed: int = 0, deck: tuple[Card, ...] = DECK) -> float:
    """Estimate the chance from about 2,000 seeded deals; the standard error is up to 0.012."""
    return sum(
        share * sum(not cards_missing(hand, phase) for hand in hands) / len(hands)
        for share, hands in _sample_deals(seed, deck)
    )


@lru_cache(maxsize=4)
def _sample_deals(seed: int, deck: tuple[Card, ...]) -> list[tuple[float, list[list[Card]]]]:
    """Deals with each number of Wilds, and the true share of such deals.

    Hard phases are mostly dealt with many Wilds, which a plain sample would seldom see.
    """
    rng = Random(seed)
    others = [card for card in deck if not card.is_wild]
    all_wilds, all_deals = deck.count(WILD), comb(len(deck), HAND_SIZE)
    samples = []
    for wilds in range(min(all_wilds, HAND_SIZE) + 1):
        share = comb(all_wilds, wilds) * comb(len(others), HAND_SIZE - wilds) / all_deals
        count = 10 + round(1200 * share**0.5)
        hands = [[WILD] * wilds + rng.sample(others, HAND_SIZE - wilds) for _ in range(count)]
        samples.append((share, hands))
    return samples

"""How far a hand is from a phase, which cards would help, and how to lay it down."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from ..cards import DECK, FACES, NUMBER_CARDS, WILD, Card
from ..melds import LayDown, arrangements
from ..phases import Phase
from .search import Piles, Search, narrow_first

# Below the piles, a hand's tally has a byte for its number cards and a byte for its Wilds.
_NATURAL, _WILD, _PILES = 1, 1 << 8, 16


class Solver:
    """One phase, made ready for many hands. Get it from `solver_for`.

    Weights add up, so a player can try a card with ``missing(tally + weight[card])``.
    """

    def __init__(self, phase: Phase) -> None:
        self.phase = phase
        self.piles = _piles(phase)
        self.weight = [0] * (len(FACES) + 1)
        self.weight[WILD] = _WILD
        for index, pile in enumerate(self.piles):
            for card in pile:
                self.weight[card] = (1 << _PILES + 8 * index) + _NATURAL
        groups = phase.groups
        self._groups, self._size = len(groups), phase.size
        self._order = sorted(range(len(groups)), key=lambda index: narrow_first(groups[index]))
        self._search = Search([groups[index] for index in self._order], self.piles)

    def tally(self, cards: Iterable[Card]) -> int:
        weight, tally = self.weight, 0
        for card in cards:
            tally += weight[card]
        return tally

    def missing(self, tally: int) -> int:
        wilds, naturals = divmod(tally & 0xFFFF, _WILD)
        empty = self._size - self._search.filled(tally >> _PILES) - wilds
        # Any number card can start any group, so Wilds alone fall short only for lack of them.
        if naturals < self._groups:
            return max(empty, self._groups - naturals)
        return empty if empty > 0 else 0

    def spare(self, cards: Iterable[Card], tally: int) -> Iterator[Card]:
        """Those of the tallied cards whose loss, one at a time, leaves the phase no further off."""
        missing, weight = self.missing(tally), self.weight
        return (card for card in cards if self.missing(tally - weight[card]) == missing)

    def lay_downs(self, cards: Sequence[Card]) -> Iterator[LayDown]:
        """Ways to lay the phase down with no card to spare, those with the fewest Wilds first."""
        tally = self.tally(cards)
        if self.missing(tally):
            return
        naturals = tally >> _PILES
        fewest = max(self._groups, self.phase.size - cards.count(WILD))
        seen = set()
        for least in range(self._search.filled(naturals), fewest - 1, -1):
            for shares in self._search.shares(naturals, least):
                if shares not in seen:
                    seen.add(shares)
                    yield from self._arrange(self._deal_out(cards, shares))

    def _deal_out(self, cards: Sequence[Card], shares: tuple[int, ...]) -> list[list[Card]]:
        left = [card for card in cards if card.number]
        groups: list[list[Card]] = [[] for _ in shares]
        for index, share in zip(self._order, shares, strict=True):
            for card in tuple(left):
                unit = self.weight[card] >> _PILES
                if share & unit * 0xFF:
                    share -= unit
                    left.remove(card)
                    groups[index].append(card)
        for group in groups:
            if not group:
                group.append(max(groups, key=len).pop())
        return groups

    def _arrange(self, naturals: list[list[Card]]) -> Iterator[LayDown]:
        pairs = zip(naturals, self.phase.groups, strict=True)
        return product(*(arrangements(own, group.size - len(own), group) for own, group in pairs))


def _piles(phase: Phase) -> Piles:
    kinds = [group.kind for group in phase.groups]
    by_number = any(kind.is_run or kind.one_number for kind in kinds)
    by_color = any(kind.one_color for kind in kinds)
    by_parity = any(kind.one_parity for kind in kinds)
    piles: dict[object, list[Card]] = {}
    for card in NUMBER_CARDS:
        key = (by_number and card.number, by_color and card.color, by_parity and card.number % 2)
        piles.setdefault(key, []).append(card)
    return tuple(map(tuple, piles.values()))


@lru_cache(maxsize=256)
def solver_for(phase: Phase) -> Solver:
    return Solver(phase)


def cards_missing(cards: Iterable[Card], phase: Phase) -> int:
    """The fewest cards to add to these before the phase can be laid down."""
    solver = solver_for(phase)
    return solver.missing(solver.tally(cards))


def find_lay_down(cards: Iterable[Card], phase: Phase) -> LayDown | None:
    """Groups that `lay_down` accepts, using the fewest Wilds; None if the phase is not in hand."""
    return next(solver_for(phase).lay_downs(tuple(cards)), None)


def helpful_cards(
    cards: Sequence[Card], phase: Phase, deck: Sequence[Card] = DECK
) -> tuple[Card, ...]:
    """The faces, in order, that would bring the phase one card closer.

    A face is left out if these cards include every copy of it in the deck.
    """
    solver = solver_for(phase)
    tally = solver.tally(cards)
    missing = solver.missing(tally)
    return tuple(
        face
        for face in FACES
        if solver.missing(tally + solver.weight[face]) < missing
        and cards.count(face) < deck.count(face)
    )

"""Getting rid of cards: the lay-down and the hits that leave the fewest in hand."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, assert_never

from scorekeeper.rules.cards import WILD, Card
from scorekeeper.rules.melds import End, Meld, faces, lay_down
from scorekeeper.rules.moves import Hit, Lay
from scorekeeper.rules.seat_view import SeatView
from scorekeeper.rules.solver import solver_for
from scorekeeper.rules.table import without

from .plans import NEAR

# Enough for every classic case that matters; they keep a contrived phase from taking long.
_MOST_LAY_DOWNS = 16
_MOST_ENDINGS = 96

_OPENING_WORTH = 0.03  # of each unseen card that the table would accept
_WILD_WORTH = 0.5  # of a Wild that is still free to go anywhere

_Spot = tuple[int, int]  # a group's owner, and its place among their groups


class Finish(NamedTuple):
    """Some moves, and the groups and the hand that they leave."""

    moves: tuple[Lay | Hit, ...]
    melds: dict[_Spot, Meld]
    left: tuple[Card, ...]

    @property
    def goes_out(self) -> bool:
        return len(self.left) <= 1

    def hit(self, card: Card, spot: _Spot, end: End | None) -> "Finish":
        return Finish(
            (*self.moves, Hit(card, *spot, end)),
            self.melds | {spot: self.melds[spot].hit(card, end)},
            tuple(without(self.left, (card,))),
        )

    def promise(self, card: Card, unseen: Sequence[int]) -> float:
        """How likely a card that is left is to be reached by a run. A twin adds nothing."""
        numbers = [other.number for other in self.left]
        if not card.number or numbers.count(card.number) > 1:
            return 0
        total = 0.0
        for meld in self.melds.values():
            for end in meld.open_ends:
                if (between := _between(meld, end, card)) is not None:
                    chance = 1 / NEAR
                    for number in between:
                        if number not in numbers:
                            chance *= NEAR * _count(faces((number,), meld.color, None), unseen) / 6
                    total += chance
        return total

    def outlook(self, unseen: Sequence[int]) -> float:
        """How easily the rest will go, once the least promising card has been discarded."""
        promises = sorted([self.promise(card, unseen) for card in self.left if card.number])
        openings = frozenset().union(*[meld.fits for meld in self.melds.values()])
        return (
            sum(promises[1:])
            + _OPENING_WORTH * _count(openings, unseen)
            + _WILD_WORTH * self.left.count(WILD)
        )


def best_finish(
    view: SeatView, hand: tuple[Card, ...], step: int | None, unseen: Sequence[int]
) -> Finish:
    """The best way to play out a hand that holds the phase at `step`, or None once laid down."""
    starts = list(islice(_starts(view, hand, step), _MOST_LAY_DOWNS))
    fewest = len(hand)
    best: list[Finish] = []
    for start in starts:
        ends = [(spot, end) for spot, meld in start.melds.items() for end in meld.open_ends]
        others = [meld.fits for meld in start.melds.values() if not meld.group.kind.is_run]
        can_go = {WILD}.union(*others)
        for finish in islice(_extend_runs(start, ends), _MOST_ENDINGS // len(starts)):
            stuck = len([card for card in finish.left if card not in can_go])
            if stuck < fewest:
                fewest, best = stuck, []
            if stuck == fewest:
                best.append(finish)
    if fewest > 1 and best[1:]:
        finish = max(map(_hit_the_rest, best), key=lambda finish: finish.outlook(unseen))
    else:
        finish = _hit_the_rest(best[0])
    return _place_wilds(finish, unseen)


def _starts(view: SeatView, hand: tuple[Card, ...], step: int | None) -> Iterator[Finish]:
    melds = {(seat.player, n): meld for seat in view.seats for n, meld in enumerate(seat.melds)}
    if step is None:
        yield Finish((), melds, hand)
        return
    phase, me = view.seating.variant.phase(step), view.me.player
    for groups in solver_for(phase).lay_downs(hand):
        lay = Lay(step, groups)
        own = {(me, n): meld for n, meld in enumerate(lay_down(groups, phase))}
        yield Finish((lay,), melds | own, tuple(without(hand, lay.cards)))


def _extend_runs(finish: Finish, ends: list[tuple[_Spot, End]]) -> Iterator[Finish]:
    """Every choice of how far to take each end of each run, the greediest first."""
    for index, (spot, end) in enumerate(ends):
        if further := _reach(finish, spot, end):
            yield from _extend_runs(further, ends[index:])
    yield finish


def _reach(finish: Finish, spot: _Spot, end: End) -> Finish | None:
    """Hit the nearest card beyond this end, with Wilds for any numbers in between."""
    run, wilds = finish.melds[spot], finish.left.count(WILD)
    for card in finish.left if end is End.HIGH else reversed(finish.left):
        if (between := _between(run, end, card)) is not None:
            if len(between) > wilds:
                return None
            for _ in between:
                finish = finish.hit(WILD, spot, end)
            return finish.hit(card, spot, end)
    return None


def _between(run: Meld, end: End, card: Card) -> range | None:
    """The numbers that must be hit on this end before the card; None if it can never go there."""
    if not card.number or run.number is None or run.color not in (None, card.color):
        return None
    match end:
        case End.LOW:
            return range(card.number + 1, run.number) if card.number < run.number else None
        case End.HIGH:
            above = run.number + len(run.cards)
            return range(above, card.number) if card.number >= above else None
    assert_never(end)


def _hit_the_rest(finish: Finish) -> Finish:
    """Groups other than runs never change what they accept, so they come last."""
    for spot, meld in finish.melds.items():
        if not meld.group.kind.is_run:
            for card in filter(meld.fits.__contains__, finish.left):
                finish = finish.hit(card, spot, None)
    return finish


def _place_wilds(finish: Finish, unseen: Sequence[int]) -> Finish:
    while WILD in finish.left:
        places = [(spot, end) for spot, m in finish.melds.items() for end in m.ends_for(WILD)]
        if not places:
            break
        options = [finish.hit(WILD, spot, end) for spot, end in places]
        finish = max(options, key=lambda option: option.outlook(unseen))
    return finish


def _count(cards: frozenset[Card], unseen: Sequence[int]) -> int:
    return sum(map(unseen.__getitem__, cards))

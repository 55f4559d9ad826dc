"""What a player may do now, worked out from their own view alone."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, islice

from .cards import WILD, Card
from .melds import LayDown, arrangements, make_meld
from .moves import DRAW, TAKE, UNDO, Discard, Draw, Hit, Lay, Move
from .phases import Group, Phase
from .seat_view import SeatView
from .solver import cards_missing, find_lay_down
from .table import without

MAX_WAYS = 24

_Ways = dict[tuple[str, ...], LayDown]  # by what their groups stand for


def legal_moves(view: SeatView) -> list[Move]:
    """Every legal move, except that lay-downs are only the suggested ones."""
    moves: list[Move] = [*draws(view), *suggested_lays(view)]
    for card in dict.fromkeys(view.hand):
        moves += [*hits(view, card), *discards(view, card)]
    return [*moves, UNDO] if view.can_undo else moves


def draws(view: SeatView) -> list[Draw]:
    if not view.my_turn or view.has_drawn:
        return []
    return [DRAW] if view.discards[-1].is_skip else [DRAW, TAKE]


def hits(view: SeatView, card: Card) -> list[Hit]:
    """Where this card can go. A hit on a run always names its end."""
    if not (_can_play(view, card) and view.me.melds and view.playable):
        return []
    return [
        Hit(card, seat.player, group, end)
        for seat in view.seats
        for group, meld in enumerate(seat.melds)
        for end in meld.ends_for(card)
    ]


def discards(view: SeatView, card: Card) -> list[Discard]:
    """One move, or for a Skip one for each player whom it can hit, from the left."""
    if not _can_play(view, card):
        return []
    if card.is_skip and len(view.hand) > 1:
        return [Discard(card, seat.player) for seat in view.skippable]
    return [Discard(card)]


def _can_play(view: SeatView, card: Card) -> bool:
    return view.drawn is not None and card in view.hand


def _open_phases(view: SeatView) -> list[tuple[int, Phase]]:
    if view.drawn is None or view.me.melds:
        return []
    return [(step, view.seating.variant.phase(step)) for step in view.me.steps]


def suggested_lays(view: SeatView) -> list[Lay]:
    """For each phase that can be laid down now, a way that uses the fewest Wilds."""
    found = ((step, find_lay_down(view.hand, phase)) for step, phase in _open_phases(view))
    return [Lay(step, groups) for step, groups in found if groups]


def lays_of(view: SeatView, cards: Sequence[Card]) -> list[Lay]:
    """The different ways to lay down exactly these cards, up to `MAX_WAYS` for each phase.

    Two ways differ if a group stands for something else, or if a Wild is somewhere else.
    """
    without(view.hand, cards)  # refuses cards that are not in the hand
    if len(cards) > view.playable or any(card.is_skip for card in cards):
        return []
    return [
        Lay(step, groups)
        for step, phase in _open_phases(view)
        if not cards_missing(cards, phase)
        for groups in _exact_lay_downs(tuple(sorted(cards)), phase)
    ]


def _exact_lay_downs(cards: tuple[Card, ...], phase: Phase) -> list[LayDown]:
    @cache
    def forms(own: tuple[Card, ...], group: Group) -> list[tuple[str, tuple[Card, ...]]]:
        ways = arrangements([card for card in own if card.number], own.count(WILD), group)
        return [(_meaning(way, group), way) for way in ways]

    @cache
    def share(left: tuple[Card, ...], groups: tuple[Group, ...]) -> _Ways:
        if not groups:
            return {(): ()}
        found: _Ways = {}
        for own in _portions(left, groups):
            for meaning, way in forms(own, groups[0]):
                for meanings, others in share(tuple(without(left, own)), groups[1:]).items():
                    found.setdefault(tuple(sorted((meaning, *meanings))), (way, *others))
            if len(found) >= MAX_WAYS:
                break
        return found

    return list(islice(share(cards, phase.groups).values(), MAX_WAYS))


def _portions(cards: tuple[Card, ...], groups: tuple[Group, ...]) -> Iterator[tuple[Card, ...]]:
    """The cards that the first group could get, leaving enough for the rest and none over."""
    most = len(cards) - sum(group.size for group in groups[1:])
    for count in range(groups[0].size if groups[1:] else most, most + 1):
        yield from dict.fromkeys(combinations(cards, count))


def _meaning(cards: tuple[Card, ...], group: Group) -> str:
    meld = make_meld(cards, group)
    wilds = [card.is_wild for card in cards]
    return repr((group.kind.value, meld.number, meld.color, meld.parity, wilds))

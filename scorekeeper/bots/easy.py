"""The `easy` level. Every figure is measured against it, so its play must not change."""

from collections.abc import Sequence
from random import Random

from ..rules.cards import SKIP, WILD, Card
from ..rules.moves import DRAW, TAKE, Discard, Move
from ..rules.options import discards, hits, suggested_lays
from ..rules.seat_view import SeatView
from ..rules.solver import Solver, solver_for


def easy(view: SeatView, rng: Random) -> Move:
    return plain_move(view, rng, shunned=frozenset())


def plain_move(view: SeatView, rng: Random, shunned: frozenset[Card]) -> Move:
    """Head straight for the phase, and discard a shunned card only if no other is spare."""
    me, hand, top = view.me, view.hand, view.discards[-1:]
    if me.melds:
        fits = table_fits(view)
        if not view.has_drawn:
            return TAKE if top[0] in fits else DRAW
        if view.playable:
            for card in hand:  # Wilds sort after the number cards
                if card in fits:
                    return hits(view, card)[0]
        spare: Sequence[Card] = hand
    elif not view.has_drawn:
        return TAKE if _nearest(view, hand + top)[0] < _nearest(view, hand)[0] else DRAW
    else:
        missing, solver, tally = _nearest(view, hand)
        if not missing:
            return min(suggested_lays(view), key=lambda lay: lay.cards.count(WILD))
        spare = solver.spare(hand, tally)
    if hand[-1] is SKIP:
        return skip_the_leader(view)
    numbers = [card for card in spare if card.number]
    choices = [card for card in numbers if card not in shunned] or numbers or [WILD]
    dearest = choices[-1].points
    return Discard(rng.choice([card for card in choices if card.points == dearest]))


def _nearest(view: SeatView, cards: tuple[Card, ...]) -> tuple[int, Solver, int]:
    """The cards missing for the nearest phase that may be laid down, its solver and the tally."""
    nearest = None
    for step in view.me.steps:
        solver = solver_for(view.seating.variant.phase(step))
        tally = solver.tally(cards)
        missing = solver.missing(tally)
        if nearest is None or missing < nearest[0]:
            nearest = missing, solver, tally
    assert nearest is not None
    return nearest


def table_fits(view: SeatView) -> frozenset[Card]:
    """The cards that some group on the table accepts."""
    fits = frozenset().union(*[meld.fits for seat in view.seats for meld in seat.melds])
    return fits | {WILD} if fits else fits


def skip_the_leader(view: SeatView) -> Discard:
    """Of equal leaders, the one who would play soonest."""
    return min(
        discards(view, SKIP),
        key=lambda move: 0 if move.target is None else view.seat(move.target).rank,
    )

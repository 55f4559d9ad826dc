"""The `easy` level. Every figure is measured against it, so its play must not change."""

from collections.abc import Iterable, Sequence
from random import Random

from scorekeeper.rules.cards import SKIP, WILD, Card
from scorekeeper.rules.moves import DRAW, TAKE, Discard, Move
from scorekeeper.rules.options import discards, hits, suggested_lays
from scorekeeper.rules.seat_view import SeatView
from scorekeeper.rules.solver import Solver, solver_for


def easy(view: SeatView, rng: Random) -> Move:
    return plain_move(view, rng, shunned=frozenset())


def plain_move(view: SeatView, rng: Random, shunned: frozenset[Card]) -> Move:
    """Head straight for the phase, and discard a shunned card only if no other is spare."""
    me, hand = view.me, view.hand
    spare: Iterable[Card] = reversed(hand)
    if me.melds:
        fits = table_fits(view)
        if not view.has_drawn:
            return TAKE if view.discards[-1] in fits else DRAW
        if view.playable and (playable := fits.intersection(hand)):
            return hits(view, min(playable))[0]  # Wilds sort after the number cards
    else:
        missing, solver, tally = _nearest(view, me.steps, hand)
        if not view.has_drawn:
            closer = _nearest(view, me.steps, hand + view.discards[-1:])[0] < missing
            return TAKE if closer else DRAW
        if not missing:
            return min(suggested_lays(view), key=lambda lay: lay.cards.count(WILD))
        spare = solver.spare(spare, tally)
    if hand[-1] is SKIP:
        return _skip_the_leader(view)
    return Discard(rng.choice(_dearest(spare, shunned)))


def _dearest(spare: Iterable[Card], shunned: frozenset[Card]) -> list[Card]:
    """Of cards in falling order. It stops early, since each spare card takes a search to find."""
    chosen: list[Card] = []
    passed_over = []
    for card in spare:
        if chosen and card.points < chosen[0].points:
            break
        if card in shunned:
            passed_over.append(card)
        elif card.number:
            chosen.append(card)
    return chosen or (_dearest(passed_over, frozenset()) if passed_over else [WILD])


def _nearest(
    view: SeatView, steps: Iterable[int], cards: Sequence[Card]
) -> tuple[int, Solver, int]:
    """The cards missing for the nearest of these phases, its solver, and the cards' tally."""
    nearest = None
    for step in steps:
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


def _skip_the_leader(view: SeatView) -> Discard:
    """Of equal leaders, the one who would play soonest."""
    return min(
        discards(view, SKIP),
        key=lambda move: 0 if move.target is None else view.seat(move.target).rank,
    )

"""The marks of a finished hand, a stretch at a time, so that the longest takes no longer."""

from scorekeeper.bots.review import Mark, marks_in
from scorekeeper.rules.table import deal_table

from ..core.game import Game, Phone
from .hands import DealtHand

STRETCH = 200


def stretch_at(hand: DealtHand, moves: int) -> range:
    start = max(0, min(moves, len(hand.moves) - 1)) // STRETCH * STRETCH
    return range(start, min(start + STRETCH, len(hand.moves)))


def marks_for(game: Game, phone: Phone, hand: DealtHand, stretch: range) -> tuple[Mark, ...]:
    """This phone's own players', or everyone's if it had none in the hand."""
    dealt_in = [seat.player for seat in hand.table.seats]
    held = game.held_by(phone.id)
    players = frozenset(held).intersection(dealt_in) or frozenset(dealt_in)
    dealt = deal_table(hand.table.seating, hand.table.deal)
    return tuple(marks_in(dealt, hand.moves, players, stretch))

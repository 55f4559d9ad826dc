"""The `medium` level: `easy`, but it tries not to discard what fits a group on the table."""

from random import Random

from scorekeeper.rules.moves import Move
from scorekeeper.rules.seat_view import SeatView

from .easy import plain_move, table_fits


def medium(view: SeatView, rng: Random) -> Move:
    return plain_move(view, rng, shunned=table_fits(view))

"""The lesson's two players: the one whom the learner copies, and the one whom they beat."""

from random import Random
from typing import Any

from scorekeeper.rules.moves import DRAW, Move
from scorekeeper.rules.options import discards
from scorekeeper.rules.seat_view import SeatView

from .easy import easy


class _First(Random):
    def choice(self, seq: Any) -> Any:
        return seq[0]


def coached_move(view: SeatView) -> Move:
    """The plainest good move, and always the same one. `hard` would hold a phase back."""
    return easy(view, _First())


def gentle(view: SeatView, rng: Random) -> Move:
    """It lays down but never hits, so it never goes out, however long the learner takes."""
    if not view.has_drawn:
        return DRAW
    return discards(view, view.hand[-1])[0] if view.me.melds else coached_move(view)

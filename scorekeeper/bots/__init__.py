"""Computer players. Each is a function from a seat's view and a random source to its next move."""

from collections.abc import Callable, Mapping
from random import Random

from scorekeeper.rules.moves import Move
from scorekeeper.rules.seat_view import SeatView

from .easy import easy
from .hard import hard, hint
from .hints import Hint, Reason
from .medium import medium

__all__ = ["LEVELS", "Bot", "Hint", "Reason", "hint"]

Bot = Callable[[SeatView, Random], Move]

LEVELS: Mapping[str, Bot] = {"easy": easy, "medium": medium, "hard": hard}

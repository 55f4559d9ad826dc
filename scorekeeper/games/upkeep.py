"""All that happens with no request behind it. A host takes one step after another."""

import logging
import time

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from .book.listing import erase_expired
from .digital.pacer import make_due_moves, restart_timers

PAUSE_SECONDS = 1.0
SWEEP_SECONDS = 3600

logger = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._next_sweep = time.monotonic()
        # Whether nobody could play before this step, which must not count against a turn.
        self.was_away = True

    def step(self) -> float:
        """Makes the moves that are due, and erases some games that were deleted long ago.

        Returns the seconds for which there is nothing to do, unless the host is told that
        something is due, the clock is set, or another process writes. Early does no harm.
        """
        try:
            with self._app.app_context():
                if self.was_away:
                    restart_timers()
                    self.was_away = False
                if time.monotonic() >= self._next_sweep:
                    rest = PAUSE_SECONDS if erase_expired() else SWEEP_SECONDS
                    self._next_sweep = time.monotonic() + rest
                wait = make_due_moves()
        except SQLAlchemyError:
            logger.warning("Computer players are waiting for the database.")
            self.was_away = True
            return PAUSE_SECONDS
        return max(0, min(wait, self._next_sweep - time.monotonic()))

"""All that happens with no request behind it. A host takes one step after another."""

import logging
import time

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from .book.erasing import erase_expired
from .core.old_summaries import renew_summaries
from .digital.pacer import make_due_moves, restart_timers

PAUSE_SECONDS = 1.0
SWEEP_SECONDS = 3600
BETWEEN_BATCHES_SECONDS = 0.1

logger = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._next_sweep = time.monotonic()
        # Whether nobody could play before this step, which must not count against a turn.
        self.was_away = True
        # The id of the last game whose summary was renewed, or None once there are no more.
        self._renewed: int | None = 0

    def step(self) -> float:
        """Makes the moves that are due, erases some long-deleted games and renews some summaries.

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
                    if rest == SWEEP_SECONDS:
                        self._renewed = self._renewed or 0
                wait = make_due_moves()
                if self._renewed is not None:
                    # If this fails, the next sweep starts it again.
                    after, self._renewed = self._renewed, None
                    self._renewed = renew_summaries(after)
                if self._renewed is not None:
                    wait = min(wait, BETWEEN_BATCHES_SECONDS)
        except SQLAlchemyError:
            logger.warning("Computer players are waiting for the database.")
            self.was_away = True
            return PAUSE_SECONDS
        return max(0, min(wait, self._next_sweep - time.monotonic()))

"""The thread that takes the app's steps of upkeep."""

import time
from threading import Event, Thread

from flask import Flask

from scorekeeper.games.digital.pacer import SLACK_SECONDS
from scorekeeper.games.upkeep import Upkeep

# Nothing tells of a clock that was set, or of a move that another worker scheduled and then died.
LONGEST_REST_SECONDS = 1.0


class Ticker:
    def __init__(self, app: Flask, due: Event) -> None:
        self._upkeep = Upkeep(app)
        self._due = due
        self._stopping = False
        self._thread = Thread(target=self._run, name="ticker", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._due.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._stopping:
            self._due.clear()
            wait = self._upkeep.step()
            if not self._stopping:
                self._rest(min(wait, LONGEST_REST_SECONDS))

    def _rest(self, seconds: float) -> None:
        """Only the wall clock goes on while a laptop sleeps."""
        began = time.time()
        self._due.wait(seconds)
        if time.time() - began > seconds + SLACK_SECONDS:
            self._upkeep.was_away = True

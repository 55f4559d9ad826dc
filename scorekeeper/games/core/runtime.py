"""What one process keeps beside the database."""

from collections.abc import Hashable
from threading import Event, Lock
from typing import Any

from cachetools import LRUCache
from flask import Flask, current_app
from sqlalchemy import URL

from scorekeeper.live.hub import Hub
from scorekeeper.live.postgres import Relay
from scorekeeper.store import database

REMEMBERED_EVENTS = 100_000


class Runtime:
    def __init__(self, url: URL) -> None:
        self.hub = Hub()
        self.relay = Relay(url, self.hub) if url.get_backend_name() == "postgresql" else None
        self.something_due = Event()
        self._lock = Lock()
        # The log only grows, so what was folded once stays true and needs only catching up.
        self._folded: LRUCache[Hashable, tuple[int, Any, int]] = LRUCache(
            REMEMBERED_EVENTS, getsizeof=lambda kept: kept[2]
        )

    def knows(self, key: Hashable) -> bool:
        with self._lock:
            return key in self._folded

    def recall(self, key: Hashable, seq: int) -> tuple[int, Any]:
        """The newest folded state that is not past `seq`, with its own seq."""
        with self._lock:
            kept = self._folded.get(key)
        return kept[:2] if kept and kept[0] <= seq else (0, None)

    def remember(self, key: Hashable, seq: int, state: object, events: int) -> None:
        with self._lock:
            if key not in self._folded or self._folded[key][0] < seq:
                self._folded[key] = (seq, state, min(events + 20, REMEMBERED_EVENTS))


def set_up(app: Flask, url_text: str) -> database.Identity:
    """Connect and migrate."""
    url = database.database_url(url_text)
    database.connect(app, url)
    app.extensions["games"] = Runtime(url)
    with app.app_context():
        return database.migrate()


def runtime() -> Runtime:
    found: Runtime = current_app.extensions["games"]
    return found

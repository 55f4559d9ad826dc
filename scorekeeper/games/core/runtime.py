"""What one process keeps beside the database."""

from collections.abc import Hashable
from threading import Lock
from typing import Any

from cachetools import LRUCache
from flask import current_app

# A game of four counts for about 250 after 25 hands, and a process can follow 1,250 of them.
REMEMBERED_EVENTS = 400_000


class Runtime:
    def __init__(self) -> None:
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


def runtime() -> Runtime:
    found: Runtime = current_app.extensions["games"]
    return found

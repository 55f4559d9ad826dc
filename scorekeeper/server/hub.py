"""This process's watchers, by the address of their game."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

Wake = Callable[[], object]


class Hub:
    """A wake-up carries no news: the watcher reads the game again, so none can be out of order."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._watchers: dict[str, set[Wake]] = {}

    @contextmanager
    def watching(self, address: str, wake: Wake) -> Iterator[None]:
        with self._lock:
            self._watchers.setdefault(address, set()).add(wake)
        try:
            yield
        finally:
            with self._lock:
                self._watchers[address].remove(wake)
                if not self._watchers[address]:
                    del self._watchers[address]

    def count(self, address: str) -> int:
        return len(self._watchers.get(address, ()))

    def wake(self, address: str) -> None:
        with self._lock:
            watchers = list(self._watchers.get(address, ()))
        for wake in watchers:
            wake()

    def wake_all(self) -> None:
        with self._lock:
            addresses = list(self._watchers)
        for address in addresses:
            self.wake(address)

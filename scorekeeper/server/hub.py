"""This process's watchers, by the address of their game. Any thread may wake them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


class Hub:
    """A wake-up carries no news: the watcher reads the game again, so none can be out of order."""

    _loop: asyncio.AbstractEventLoop

    def __init__(self) -> None:
        self._watchers: dict[str, set[asyncio.Event]] = {}

    @contextmanager
    def watching(self, address: str, changed: asyncio.Event) -> Iterator[None]:
        self._loop = asyncio.get_running_loop()
        self._watchers.setdefault(address, set()).add(changed)
        try:
            yield
        finally:
            self._watchers[address].remove(changed)
            if not self._watchers[address]:
                del self._watchers[address]

    def count(self, address: str) -> int:
        return len(self._watchers.get(address, ()))

    def wake(self, address: str) -> None:
        """All in one turn of the event loop, so that they make one batch."""
        if address in self._watchers:
            self._loop.call_soon_threadsafe(self._set, address)

    def wake_all(self) -> None:
        for address in list(self._watchers):
            self.wake(address)

    def _set(self, address: str) -> None:
        for changed in self._watchers.get(address, ()):
            changed.set()

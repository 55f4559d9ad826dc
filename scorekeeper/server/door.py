"""Letting in only as many connections as the process can hold. The rest wait in the backlog.

asyncio's own servers accept until no file can be opened, the database included, and then log
thousands of errors a second. Its default loop on Windows closes the listener for good if a
connection drops while it is accepted: https://github.com/python/cpython/issues/93821
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

WANTED_FILES = 10_240  # the most that every macOS grants
OTHER_FILES = 100  # for the database, templates and static files
WINDOWS_SOCKETS = 500  # select() fails past 512
PAUSE_SECONDS = 0.05
FIRST_REQUEST_SECONDS = 5

log = logging.getLogger(__name__)


def room_for_connections() -> int:
    """How many this process can hold, once its limit on open files is raised where allowed."""
    if sys.platform == "win32":
        return WINDOWS_SOCKETS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return WANTED_FILES
    wanted = WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, WANTED_FILES)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        soft = max(soft, wanted)
    return max(soft - OTHER_FILES, soft // 4)


class Visitor(NamedTuple):
    connection: socket.socket
    protocol: HttpToolsProtocol
    connected: asyncio.Task[Any]
    arrived: float


class Door:
    """The part of an asyncio.Server that uvicorn uses."""

    def __init__(self, listener: socket.socket, protocol: Callable[[], HttpToolsProtocol]) -> None:
        self._loop = asyncio.get_running_loop()
        self._listener = listener
        self._new_protocol = protocol
        self._room = room_for_connections()
        self._visitors: list[Visitor] = []
        self._sweep_at = 0
        self._faults: set[int | None] = set()
        listener.setblocking(False)
        self._opening: asyncio.Handle = self._loop.call_soon(self._open)

    def close(self) -> None:
        self._opening.cancel()
        self._loop.remove_reader(self._listener)

    async def wait_closed(self) -> None:
        """uvicorn has already waited for each connection."""

    def _open(self) -> None:
        self._loop.add_reader(self._listener, self._admit)

    def _admit(self) -> None:
        while self._has_room():
            try:
                connection, _ = self._listener.accept()
            except (BlockingIOError, ConnectionError):
                return
            except OSError as error:
                if error.errno not in self._faults:
                    self._faults.add(error.errno)
                    log.warning("A connection could not be accepted: %s", error)
                break
            self._welcome(connection)
        self._make_room()
        self._loop.remove_reader(self._listener)
        self._opening = self._loop.call_later(PAUSE_SECONDS, self._open)

    def _has_room(self) -> bool:
        if len(self._visitors) >= self._sweep_at:
            self._visitors = [each for each in self._visitors if each.connection.fileno() != -1]
            self._sweep_at = min(2 * len(self._visitors) + 1, self._room)
        return len(self._visitors) < self._room

    def _welcome(self, connection: socket.socket) -> None:
        protocol = self._new_protocol()
        connecting = self._loop.connect_accepted_socket(lambda: protocol, connection)
        connected = self._loop.create_task(connecting)
        self._visitors.append(Visitor(connection, protocol, connected, self._loop.time()))

    def _make_room(self) -> None:
        """Idle connections close now, and busy ones after their reply. A new one gets its turn."""
        long_ago = self._loop.time() - FIRST_REQUEST_SECONDS
        for visitor in self._visitors:
            if visitor.connected.done() and (visitor.protocol.cycle or visitor.arrived < long_ago):
                visitor.protocol.shutdown()


class Loop(asyncio.SelectorEventLoop):
    """uvicorn lets each worker's loop be chosen, but not how it accepts."""

    async def create_server(self, protocol: Any, *, sock: socket.socket, **_: Any) -> Door:  # type: ignore[override]
        return Door(sock, protocol)

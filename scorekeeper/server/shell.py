"""The ASGI shell around Flask. It reads request bodies and holds live streams open.

A stream is an ordinary Flask view, run again whenever its game changes. So access, language and
hidden cards stay in Flask, and no stream holds a thread or a database connection.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from typing import Any

from flask import Flask

from scorekeeper.web.core.limits import most_bytes
from scorekeeper.web.wsgi import Reply, call, declared_length

from .batches import Batches
from .door import room_for_connections
from .hub import Hub
from .lanes import Lanes

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

BODY_SECONDS = 30
HEARTBEAT_SECONDS = 15
MAX_STREAMS = 5000
MAX_STREAMS_A_GAME = 120

_GAME_PATH = re.compile(r"/g/([\w-]+)/")
_HEARTBEAT = b"event: heartbeat\ndata: \n\n"
_STREAM = b"text/event-stream"


def room_for_streams() -> int:
    """A quarter of the connections stay free for taps, and for the pages that must poll."""
    return min(MAX_STREAMS, room_for_connections() * 3 // 4)


class Shell:
    def __init__(self, app: Flask, hub: Hub, update_threads: int, root: str = "") -> None:
        """`root` is the path that the app is under, such as /phase10."""
        self._app = app
        self._root = root
        self._lanes = Lanes(update_threads)
        self._batches = Batches()
        self._hub = hub
        self._streams: set[asyncio.Event] = set()
        self._max_streams = room_for_streams()
        self._closing = False

    def close_streams(self) -> None:
        self._closing = True
        for changed in self._streams:
            changed.set()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        path = self._within(scope["path"])
        scope = scope | {"root_path": self._root, "path": self._root + path}
        try:
            async with asyncio.timeout(BODY_SECONDS):
                body = await self._read_body(scope, receive, most_bytes(path))
        except TimeoutError:
            return await _send(send, _refusal(408, "The request took too long to arrive."))
        if body is None:
            return None
        game = _GAME_PATH.match(path)
        if game and scope["method"] == "GET" and (b"accept", _STREAM) in scope["headers"]:
            return await self._stream(game[1], self._lanes.for_update(path), scope, receive, send)
        lane = self._lanes.for_request(path, body)
        loop = asyncio.get_running_loop()
        return await _send(send, await loop.run_in_executor(lane, call, self._app, scope, body))

    def _within(self, path: str) -> str:
        """Some proxies pass the root on, and others take it off."""
        return path.removeprefix(self._root) if f"{path}/".startswith(f"{self._root}/") else path

    async def _read_body(self, scope: Message, receive: Receive, most: int) -> bytes | None:
        """None if the client left. An oversized body is cut short, and Flask refuses it."""
        if declared_length(scope) > most:
            return b""
        body = bytearray()
        while len(body) <= most:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            if not message.get("more_body"):
                break
        return bytes(body)

    async def _stream(
        self, address: str, lane: Executor, scope: Message, receive: Receive, send: Send
    ) -> None:
        if (
            len(self._streams) >= self._max_streams
            or self._hub.count(address) >= MAX_STREAMS_A_GAME
        ):
            return await _send(send, _refusal(503, "Too many screens are following along."))
        look = partial(self._batches.run, lane, address, partial(call, self._app, scope, b""))
        changed = asyncio.Event()
        gone = asyncio.ensure_future(receive())
        gone.add_done_callback(lambda _: changed.set())
        self._streams.add(changed)
        if self._closing:
            changed.set()
        try:
            # Watch before the first look, so that no change falls between the two.
            with self._hub.watching(address, changed):
                reply = await look()
                if not _is_event(reply):
                    return await _send(send, reply)
                headers = [header for header in reply.headers if header[0] != b"content-length"]
                await send({"type": "http.response.start", "status": 200, "headers": headers})
                news = reply.body
                while _is_event(reply):
                    await send({"type": "http.response.body", "body": news, "more_body": True})
                    with suppress(TimeoutError):
                        async with asyncio.timeout(HEARTBEAT_SECONDS):
                            await changed.wait()
                    if gone.done() or self._closing:
                        break
                    news = _HEARTBEAT
                    if changed.is_set():
                        changed.clear()
                        reply = await look()
                        news = reply.body
                return await send({"type": "http.response.body"})
        finally:
            self._streams.remove(changed)
            gone.cancel()


def _is_event(reply: Reply) -> bool:
    return reply.status == 200 and dict(reply.headers)[b"content-type"].startswith(_STREAM)


def _refusal(status: int, text: str) -> Reply:
    return Reply(status, [(b"content-type", b"text/plain")], text.encode())


async def _send(send: Send, reply: Reply) -> None:
    await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
    await send({"type": "http.response.body", "body": reply.body})

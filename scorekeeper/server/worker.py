"""One server process: the app, its shell, and what starts and stops with them."""

import asyncio
import gc
import signal
import sys
from dataclasses import dataclass
from functools import partial
from types import FrameType

from flask import Flask

from scorekeeper.games.core.runtime import Runtime
from scorekeeper.games.digital.pacer import Pacer
from scorekeeper.web.app import create_app

from .network import phone_url
from .shell import Message, Receive, Send, Shell


@dataclass(frozen=True)
class Settings:
    """It is sent to each worker process, and calling it there builds that worker."""

    database_url: str
    host: str
    port: int
    public_url: str | None = None
    secret: str | None = None

    def app(self) -> Flask:
        return create_app(
            self.database_url,
            secret=self.secret,
            public_url=self.public_url,
            phone_url=partial(phone_url, self.host, self.port),
        )

    def __call__(self) -> "Worker":
        return Worker(self.app())


class Worker:
    def __init__(self, app: Flask) -> None:
        self.app = app
        self._runtime: Runtime = app.extensions["games"]
        # Updates come in bursts, and only read. With no network to wait for, a second thread
        # would just fight the first for the GIL.
        self._shell = Shell(app, self._runtime.hub, 4 if self._runtime.relay else 1)
        self._pacer = Pacer(app)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            return await self._shell(scope, receive, send)
        await receive()
        self._close_streams_on_signals()
        threads = [thread for thread in (self._runtime.relay, self._pacer) if thread]
        for thread in threads:
            thread.start()
        # A full collection stops every table. These make it rare, and spare it the libraries.
        gc.freeze()
        gc.set_threshold(10_000, 20, 50)
        # A tap gives up the GIL dozens of times, and waits this long for it behind a slow request.
        sys.setswitchinterval(0.001)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for thread in threads:
            thread.stop()
        return await send({"type": "lifespan.shutdown.complete"})

    def _close_streams_on_signals(self) -> None:
        """uvicorn waits for open responses before it stops, and a stream never ends by itself."""
        loop = asyncio.get_running_loop()
        stop_server = signal.getsignal(signal.SIGINT)

        def stop(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self._shell.close_streams)
            if callable(stop_server):
                stop_server(number, frame)

        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)

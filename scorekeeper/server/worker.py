"""One server process: the app, its shell, and what starts and stops with them."""

import asyncio
import gc
import signal
import sys
from dataclasses import dataclass
from functools import partial
from types import FrameType
from urllib.parse import unquote, urlsplit

from .host import ServerHost
from .network import phone_url
from .shell import Message, Receive, Send, Shell
from .ticker import Ticker


@dataclass(frozen=True)
class Settings:
    """It is sent to each worker process, and calling it there builds that worker."""

    database_url: str
    host: str
    port: int
    public_url: str | None = None
    secret: str | None = None

    def __call__(self) -> "Worker":
        reached_at = partial(phone_url, self.host, self.port)
        return Worker(ServerHost(self.database_url, self.secret, self.public_url, reached_at))


class Worker:
    def __init__(self, host: ServerHost) -> None:
        self.app = host.create_app()
        root = unquote(urlsplit(host.public_url or "").path)
        # Updates come in bursts, and only read. With no network to wait for, a second thread
        # would just fight the first for the GIL.
        self._shell = Shell(self.app, host.hub, 4 if host.relay else 1, root)
        self._threads = [thread for thread in (host.relay, Ticker(self.app, host.due)) if thread]

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            return await self._shell(scope, receive, send)
        await receive()
        self._close_streams_on_signals()
        for thread in self._threads:
            thread.start()
        # A full collection stops every table. These make it rare, and spare it the libraries.
        # The younger ones come often instead, so that each takes a few milliseconds.
        gc.freeze()
        gc.set_threshold(3000, 3, 1000)
        # A tap gives up the GIL dozens of times, and waits this long for it behind a slow request.
        sys.setswitchinterval(0.001)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for thread in self._threads:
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

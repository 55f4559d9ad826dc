"""Listening on a port and running uvicorn there."""

import socket
from collections.abc import Callable, Sequence
from contextlib import suppress

import uvicorn
from uvicorn.supervisors import Multiprocess

from .worker import Settings, Worker

BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    # Accepted sockets inherit this. Without it, each small reply can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, greet: Callable[[], None]) -> None:
        super().__init__(config)
        self._greet = greet

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._greet()
        await super().startup(sockets)


def run(
    app: Worker | Settings,
    listener: socket.socket,
    workers: int,
    trusted_proxies: Sequence[str],
    greet: Callable[[], None],
) -> None:
    """Greets once uvicorn has the signals. Before that, Python can drop a Ctrl-C."""
    config = uvicorn.Config(
        app,
        factory=isinstance(app, Settings),
        interface="asgi3",
        workers=workers,
        loop="scorekeeper.server.door:Loop",
        http="httptools",
        lifespan="on",
        ws="none",
        backlog=BACKLOG,
        # Paths hold links that open games.
        access_log=False,
        log_level="warning",
        server_header=False,
        proxy_headers=bool(trusted_proxies),
        forwarded_allow_ips=list(trusted_proxies),
        timeout_keep_alive=60,
        timeout_graceful_shutdown=5,
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            supervisor = Multiprocess(config, sockets=[listener])
            greet()
            supervisor.run()
        else:
            _Server(config, greet).run(sockets=[listener])

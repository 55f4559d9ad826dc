"""The app as many phones need it: compressed, with rate limits, and waking whoever watches."""

from collections.abc import Callable
from threading import Event

from flask import Flask
from flask_compress import Compress
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from scorekeeper.games.core.host import Host, Rate
from scorekeeper.store import database
from scorekeeper.store.models import db
from scorekeeper.web.app import create_app

from .hub import Hub
from .relay import Relay


class ServerHost(Host):
    def __init__(
        self,
        database_url: str,
        secret: str | None = None,
        public_url: str | None = None,
        phone_url: Callable[[], str] | None = None,
    ) -> None:
        # With a write-ahead log, pages are read while a tap is being written.
        super().__init__(
            database_url,
            journal_mode="WAL",
            secret=secret,
            public_url=public_url,
            phone_url=phone_url,
        )
        url = database.database_url(database_url)
        self.hub = Hub()
        self.relay = Relay(url, self.hub) if url.get_backend_name() == "postgresql" else None
        self.due = Event()
        # Each process counts for itself.
        self._rates = FixedWindowRateLimiter(MemoryStorage())

    def create_app(self) -> Flask:
        app = create_app(self)
        Compress(app)
        return app

    def has_left(self, rate: Rate, client: str) -> bool:
        return self._rates.test(_limit(rate), client)

    def spend(self, rate: Rate, client: str, cost: int) -> bool:
        return self._rates.hit(_limit(rate), client, cost=cost)

    def changing(self, address: str) -> None:
        if self.relay:
            self.relay.announce(db.session(), address)

    def changed(self, address: str) -> None:
        self.hub.wake(address)

    def something_due(self) -> None:
        self.due.set()


def _limit(rate: Rate) -> RateLimitItem:
    return RateLimitItemPerMinute(rate.most, rate.minutes)

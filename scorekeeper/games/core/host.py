"""What the app asks of whatever runs it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from flask import current_app


class Rate(NamedTuple):
    most: int
    minutes: int


@dataclass
class Host:
    """The plainest one: it limits nobody and tells nobody. Others override what differs.

    A host also has to call `Upkeep.step`, or no computer player moves.
    """

    database_url: str
    # SQLite's. With either, a commit has reached the file system before it returns.
    journal_mode: Literal["DELETE", "WAL"] = "DELETE"
    # In place of the one that the database keeps.
    secret: str | None = None
    # The scheme and host to put in every link.
    public_url: str | None = None
    # Without that, where phones reach this machine, for links that are made at localhost.
    phone_url: Callable[[], str] | None = None
    # Whether any phone but this one can reach the app.
    other_phones: bool = True

    def link(self, site: str, page: str) -> str:
        """What to pass on, given the home page's URL and a path below it with its query."""
        return site + page

    def has_left(self, rate: Rate, client: str) -> bool:
        """Whether the client could spend one more."""
        return True

    def spend(self, rate: Rate, client: str, cost: int) -> bool:
        """Whether the client is still within the rate."""
        return True

    def changing(self, address: str) -> None:
        """Inside the transaction that changes a game, just before it commits."""

    def changed(self, address: str) -> None:
        """After that commit."""

    def something_due(self) -> None:
        """The next step may be needed sooner than the last one said."""


def host() -> Host:
    found: Host = current_app.extensions["host"]
    return found


def other_phones() -> bool:
    return host().other_phones

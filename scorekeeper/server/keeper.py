"""Looks after a SQLite database while it is served: checks, backups, and one whole file after."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

from flask import Flask

from scorekeeper.store.backup import beside, opened
from scorekeeper.store.backups import Backups, Occasion, explain
from scorekeeper.store.damage import DamagedError, check, tables_in
from scorekeeper.store.models import db

BACKUP_SECONDS = 15 * 60
# Starting and stopping wait for a database of this size to be read through, and for no larger.
QUICK_BYTES = 8_000_000

logger = logging.getLogger(__name__)


class UnsettledError(Exception):
    """The latest entries are still in the write-ahead log."""


def _size(file: Path) -> int:
    return sum(part.stat().st_size for part in (file, beside(file, "-wal")) if part.exists())


def inspect(file: Path) -> None:
    """Before anything writes to it. A large one is checked by its first backup instead."""
    backups = Backups(file)
    # SQLite would take this for a new database, and delete the log.
    if not file.stat().st_size and _size(file):
        raise DamagedError(file, "the file is empty")
    with opened(file) as connection:
        if "games" not in tables_in(connection) and backups.latest():
            raise DamagedError(file, "the file was emptied or removed")
        if _size(file) <= QUICK_BYTES:
            check(connection, file)


@contextmanager
def keeping(app: Flask, file: Path) -> Iterator[None]:
    """Raises on the way out unless `file` alone is sound and holds everything."""
    keeper, stopping = Keeper(app, file), Event()
    thread = Thread(target=keeper.run, args=[stopping], name="keeper", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
        keeper.finish()


class Keeper:
    def __init__(self, app: Flask, file: Path) -> None:
        self._app = app
        self._file = file
        self._backups = Backups(file)
        self._backed_up: object = None

    def run(self, stopping: Event) -> None:
        self._backups.clear_drafts()
        while not stopping.is_set():
            if damage := self.back_up(stopping):
                logger.error("%s", explain(damage))
                return
            stopping.wait(BACKUP_SECONDS)

    def back_up(self, give_up: Event) -> DamagedError | None:
        """Unless nothing has changed. Returns the damage that this or any request has met."""
        try:
            state = self._state()
            if "damage" not in self._app.extensions and state != self._backed_up:
                with opened(self._file) as connection:
                    has_games = connection.execute("SELECT id FROM games LIMIT 1").fetchall()
                if has_games:
                    self._backups.add(Occasion.DAILY, give_up)
                self._backed_up = state
        except DamagedError as damage:
            self._app.extensions["damage"] = damage
        except (OSError, sqlite3.Error) as error:
            if not give_up.is_set():
                logger.warning("No backup could be made in %s: %s", self._backups.folder, error)
        return self._app.extensions.get("damage")

    def _state(self) -> object:
        parts = [part.stat() for part in (self._file, beside(self._file, "-wal")) if part.exists()]
        return [(part.st_mtime_ns, part.st_size) for part in parts]

    def finish(self) -> None:
        if _size(self._file) <= QUICK_BYTES:
            self.back_up(Event())
        with self._app.app_context():
            db.engine.dispose()
        if damage := self._app.extensions.get("damage"):
            raise damage
        # The last connection to close does this too, but another program may have one open.
        try:
            with opened(self._file) as connection:
                _, logged, moved = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.Error as error:
            raise UnsettledError(str(error)) from None
        if moved < logged:
            raise UnsettledError("another program is reading the database")

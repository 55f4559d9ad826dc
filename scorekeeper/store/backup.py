"""Copying a SQLite database that a server may be writing to."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from .database import LOCK_WAIT_SECONDS


def back_up(source: Path, copy: Path) -> int:
    """Returns how many games the copy holds. It gets its name only once it is whole and sound."""
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=copy.parent) as folder:
        draft = Path(folder) / "draft"
        # It holds every game's links and the key that signs cookies.
        draft.touch(mode=0o600)
        games = _copy(source, draft)
        draft.replace(copy)
    return games


def _copy(source: Path, draft: Path) -> int:
    existing = f"{source.resolve().as_uri()}?mode=rw"
    with (
        closing(sqlite3.connect(existing, timeout=LOCK_WAIT_SECONDS, uri=True)) as live,
        closing(sqlite3.connect(draft)) as copy,
    ):
        # One read transaction is one moment of the games, and writers carry on beside it.
        # Reading first also makes a lock an error; `backup` alone would wait for ever.
        live.execute("BEGIN")
        (games,) = live.execute("SELECT count(*) FROM games WHERE deleted_at IS NULL").fetchone()
        live.backup(copy)
        live.rollback()
        # One file, with no write-ahead log to lose.
        copy.execute("PRAGMA journal_mode=DELETE")
        (finding,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    if finding != "ok":
        raise sqlite3.DatabaseError(f"the database is damaged ({finding})")
    return int(games)

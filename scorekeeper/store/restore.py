"""Putting a backup in a SQLite database's place."""

import secrets
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .backup import DRAFT_PREFIX, back_up, beside, opened, refuse_if_open
from .backups import Backups, Occasion
from .damage import tables_in
from .schema import known

# Files that belong to a database. One that is left behind would be applied to the next.
_LOGS = ("-wal", "-journal")
# The part of a game's log that has an event for each restore.
_RESTORES = -3
_LEAST_GAP = 10**7


def restore(backup: Path, file: Path) -> tuple[int, Path | None]:
    """Returns how many games `file` now holds, and where the old one went."""
    with _checked(backup, file.parent) as (draft, games):
        refuse_if_open(file)
        replaced = _set_aside(file)
        draft.replace(file)
    return games, replaced


@contextmanager
def _checked(backup: Path, folder: Path) -> Iterator[tuple[Path, int]]:
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=folder) as drafts:
        # Opening a database can write to it, and the backup must stay as it is.
        given, draft = Path(drafts, "given"), Path(drafts, "draft")
        shutil.copyfile(backup, given)
        for log in _LOGS:
            if beside(backup, log).exists():
                shutil.copyfile(beside(backup, log), beside(given, log))
        with opened(given) as connection:
            if not {"alembic_version", "games", "events"} <= tables_in(connection):
                raise sqlite3.DatabaseError("it is not a backup of this app's games")
            for (revision,) in connection.execute("SELECT * FROM alembic_version").fetchall():
                known(revision)
            _leave_gaps(connection)
        yield draft, back_up(given, draft)


def _leave_gaps(connection: sqlite3.Connection) -> None:
    """No later event gets the seq of a lost one, so a phone that saw a lost one can be told."""
    # By chance, so that restoring one backup twice does not use a seq twice either.
    gap = _LEAST_GAP + secrets.randbelow(100 * _LEAST_GAP)
    with connection:
        # An erased game has no log, and nothing would erase a new one.
        connection.execute("UPDATE games SET seq = seq + ? WHERE seq > 0", [gap])
        connection.execute(
            "INSERT INTO events (game_id, seq, deal, kind, data, at)"
            " SELECT id, seq, ?, 'restored', '{}', ? FROM games WHERE seq > 0",
            [_RESTORES, time.time()],
        )


def _set_aside(file: Path) -> Path | None:
    """By renaming, which works on a file that cannot be read."""
    backups = Backups(file)
    parts = [ending for ending in ("", *_LOGS) if beside(file, ending).exists()]
    beside(file, "-shm").unlink(missing_ok=True)
    # Even an empty one is kept where there are backups, so that today's is not renewed after this.
    if not (backups.latest() or any(beside(file, ending).stat().st_size for ending in parts)):
        return None
    place = backups.place(Occasion.REPLACED)
    for ending in parts:
        beside(file, ending).rename(beside(place, ending))
    return place

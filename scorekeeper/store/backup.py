"""Copying a SQLite database that a server may be writing to."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

from .damage import DamagedError, check, damage_behind

DATABASE_FILE = "scorekeeper.sqlite3"
LOCK_WAIT_SECONDS = 5
DRAFT_PREFIX = ".backup-"


def beside(file: Path, ending: str) -> Path:
    return file.with_name(file.name + ending)


@contextmanager
def opened(file: Path) -> Iterator[sqlite3.Connection]:
    """A connection to a file that exists. Damage met inside the block is a DamagedError."""
    existing = f"{file.resolve().as_uri()}?mode=rw"
    try:
        with closing(sqlite3.connect(existing, timeout=LOCK_WAIT_SECONDS, uri=True)) as connection:
            yield connection
    except sqlite3.Error as error:
        raise damage_behind(error, file) or error from None


def refuse_if_open(file: Path) -> None:
    """Sees what the folder's lock cannot, such as a server of 0.1.0, which takes none."""
    # Asking takes the log in, or deletes it if the file is empty. So ask only if it can be open.
    if not (beside(file, "-shm").exists() and file.stat().st_size):
        return
    try:
        with opened(file) as connection:
            # Every connection to a write-ahead database holds a shared lock, even an idle one.
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
    except (DamagedError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            raise sqlite3.OperationalError(
                "another program, such as an earlier release's server, is using these games. "
                "Stop it first"
            ) from None


def back_up(source: Path, copy: Path, give_up: Event | None = None) -> int:
    """Returns how many games the copy holds. It gets its name only once it is whole and sound."""
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=copy.parent) as folder:
        draft = Path(folder) / "draft"
        # It holds every game's links and the key that signs cookies.
        draft.touch(mode=0o600)
        games = _copy(source, draft, give_up or Event())
        draft.replace(copy)
    return games


def _copy(source: Path, draft: Path, give_up: Event) -> int:
    def between_steps(*_pages: int) -> None:
        if give_up.is_set():
            raise sqlite3.OperationalError("interrupted")

    with opened(source) as live, closing(sqlite3.connect(draft)) as copy:
        # One read transaction is one moment of the games, and writers carry on beside it.
        # Reading first also makes a lock an error; `backup` alone would wait for ever.
        live.execute("BEGIN")
        (games,) = live.execute("SELECT count(*) FROM games WHERE deleted_at IS NULL").fetchone()
        live.backup(copy, pages=4096, progress=between_steps)
        live.rollback()
        # One file, with no write-ahead log to lose.
        copy.execute("PRAGMA journal_mode=DELETE")
        copy.set_progress_handler(give_up.is_set, 100_000)
        check(copy, source)
    return int(games)

"""Where the games are kept, and who is using them."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path
from sqlalchemy import URL

from scorekeeper.store.backup import DATABASE_FILE, beside


class InUseError(Exception):
    """Its text is what the holder said of itself."""


def data_file(data_dir: Path | None) -> Path:
    folder = data_dir or user_data_path("scorekeeper", appauthor=False)
    return folder.expanduser().resolve() / DATABASE_FILE


def sqlite_url(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def make(file: Path) -> None:
    """The folder and the file, private to this user. Raises OSError if it cannot."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.close(os.open(file, os.O_RDWR | os.O_CREAT, 0o600))


@contextmanager
def held(file: Path, holder: str) -> Iterator[None]:
    """One server or restore at a time. The system drops the lock if its process is killed."""
    # A file of its own, because Windows lets nobody read a locked one.
    note = beside(file, ".holder")
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(beside(file, ".lock"), blocking=False, mode=0o600))
        except Timeout:
            said = note.read_text(encoding="utf-8") if note.exists() else ""
            raise InUseError(said or "Another program is using these games") from None
        file.touch(mode=0o600)
        stack.callback(note.unlink, missing_ok=True)
        note.write_text(f"{holder} (process {os.getpid()})", encoding="utf-8")
        yield

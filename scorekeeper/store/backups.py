"""The `backups` folder beside a SQLite database, and what it offers when that is damaged."""

import re
import shutil
import time
from enum import StrEnum
from pathlib import Path
from threading import Event
from typing import NamedTuple

from .backup import DATABASE_FILE, DRAFT_PREFIX, back_up
from .damage import DamagedError

DAYS_KEPT = 7


class Occasion(StrEnum):
    DAILY = ""
    UPDATE = "-before-update"
    REPLACED = "-replaced"


class Kept(NamedTuple):
    # The order goes by this and not by the date, since a clock can be wrong.
    number: int
    day: str
    reason: Occasion
    path: Path


class Backups:
    def __init__(self, file: Path) -> None:
        self._file = file
        self.folder = file.with_name("backups")

    def _all(self) -> list[Kept]:
        stem, reasons = re.escape(self._file.stem), "|".join(Occasion)
        name = re.compile(rf"{stem}-(\d+)-(\d{{4}}-\d\d-\d\d)({reasons})\.sqlite3")
        return sorted(
            Kept(int(found[1]), found[2], Occasion(found[3]), path)
            for path in self.folder.glob("*")
            if (found := name.fullmatch(path.name))
        )

    def latest(self) -> Path | None:
        checked = [kept.path for kept in self._all() if kept.reason is not Occasion.REPLACED]
        return checked[-1] if checked else None

    def place(self, reason: Occasion) -> Path:
        """Where the next one goes. A day's backup is renewed until something else follows it."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        today, number = time.strftime("%Y-%m-%d"), 1
        for last in self._all()[-1:]:
            if reason is not Occasion.REPLACED and (last.day, last.reason) == (today, reason):
                return last.path
            number = last.number + 1
        return self.folder / f"{self._file.stem}-{number:04}-{today}{reason}.sqlite3"

    def add(self, reason: Occasion, give_up: Event | None = None) -> None:
        """An old backup goes only after a new one has passed its check."""
        back_up(self._file, self.place(reason), give_up)
        for old in [kept for kept in self._all() if kept.reason is Occasion.DAILY][:-DAYS_KEPT]:
            old.path.unlink()

    def clear_drafts(self) -> None:
        """Those that a killed server left."""
        for draft in self.folder.glob(f"{DRAFT_PREFIX}*"):
            shutil.rmtree(draft, ignore_errors=True)


def explain(damage: DamagedError) -> str:
    """For whoever runs the server."""
    if damage.file is None:
        return f"The database is damaged: {damage}. Restore a backup with pg_restore."
    finding = f"The database {damage.file} is damaged: {damage}."
    if damage.file.name == DATABASE_FILE:
        where = f'--data-dir "{damage.file.parent}"'
    else:
        where = f'--database-url "sqlite:///{damage.file}"'
    if backup := Backups(damage.file).latest():
        advice = "With the server stopped, restore the latest backup:"
    else:
        advice = "No backup is kept beside it. If you have one, stop the server and restore it:"
    return (
        f'{finding}\n{advice}\n  scorekeeper restore "{backup or "FILE"}" {where}\n'
        "To start afresh instead, choose a new folder with --data-dir."
    )

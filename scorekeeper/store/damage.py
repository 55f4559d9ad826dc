"""Telling a damaged database from one that is only out of reach."""

import json
import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy.exc import SQLAlchemyError

_CODES = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002")
_UNREADABLE = "part of a game is unreadable"
_JSON_COLUMNS = (("events", "data"), ("games", "summary"), ("games", "seating"))


class DamagedError(SQLAlchemyError):
    """`file` is None for PostgreSQL."""

    def __init__(self, file: Path | None, finding: str) -> None:
        super().__init__(finding)
        self.file = file


def damage_behind(error: BaseException, file: Path | None) -> DamagedError | None:
    """What a driver's error says about damage, if anything."""
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""
    if code.startswith(_CODES):
        return DamagedError(file, str(error))
    # Python's sqlite3 gives this one no code, and goes on to quote text that may be a link.
    # The second is from a query that looks inside a summary.
    if str(error).startswith(("Could not decode to UTF-8", "malformed JSON")):
        return DamagedError(file, _UNREADABLE)
    return None


def read_json(file: Path | None, text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise DamagedError(file, _UNREADABLE) from None


def tables_in(connection: sqlite3.Connection) -> set[str]:
    found = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name for (name,) in found}


def check(connection: sqlite3.Connection, file: Path) -> None:
    """Reads all of it. SQLite's own check covers pages and indexes, but not what a row holds."""
    [(finding,)] = connection.execute("PRAGMA integrity_check(1)").fetchall()
    if finding != "ok":
        raise DamagedError(file, finding.splitlines()[-1])
    tables = tables_in(connection)
    for table, column in _JSON_COLUMNS:
        if table in tables:
            # SQLite finds the suspects quickly, but is stricter than the app's own reader.
            suspects = f"{column} IS NOT NULL AND NOT json_valid({column})"
            query = f"SELECT CAST({column} AS BLOB) FROM {table} WHERE {suspects}"
            for (text,) in connection.execute(query).fetchall():
                read_json(file, text)

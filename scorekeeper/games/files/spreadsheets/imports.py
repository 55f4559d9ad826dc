"""Which games came from a spreadsheet together, and taking them all back.

An import has no table of its own. Its id is part of each of its games' `origin`.
"""

import re
import secrets
import time
from typing import Any, NamedTuple

from sqlalchemy import Select, func, select

from scorekeeper.store.models import BookGameRow, GameRow, db

from ...core.books import games_in, its_book
from ...core.game import Role
from ...core.tokens import digest
from ...core.writing import mark_deleted
from ..bulk import batches

LISTED_IMPORTS = 20
_PREFIX = "import:"
# When it was previewed, and eight random digits.
_ID = re.compile(r"[0-9]{10}[0-9a-f]{8}")
_ID_LENGTH = 18


class Import(NamedTuple):
    id: str
    at: int
    games: int


def new_id() -> str:
    return f"{int(time.time()):010}{secrets.token_hex(4)}"


def id_to_use(import_id: str, device: str, deleter: Role) -> str:
    """A form that is sent again after its import was undone makes another."""
    if not _ID.fullmatch(import_id):
        return new_id()
    while db.session.scalar(_games_of(import_id, device, deleter).where(GameRow.deleted_at > 0)):
        import_id = import_id[:10] + digest(import_id)[:8]
    return import_id


def origin_in(import_id: str, device: str, uid: str) -> str:
    return f"{_PREFIX}{import_id}:{digest(device, uid)}"


def import_in(origin: str) -> str | None:
    return origin[len(_PREFIX) :][:_ID_LENGTH] if origin.startswith(_PREFIX) else None


def imports_of(device: str, deleter: Role) -> list[Import]:
    """Those with games still in the book, the latest first."""
    ids = _games_of("", device, deleter).where(games_in(device))
    each = ids.with_only_columns(
        func.substr(GameRow.origin, len(_PREFIX) + 1, _ID_LENGTH).label("id")
    ).subquery()
    counted = select(each.c.id, func.count()).group_by(each.c.id).order_by(each.c.id.desc())
    found = db.session.execute(counted.limit(LISTED_IMPORTS))
    return [Import(import_id, int(import_id[:10]), games) for import_id, games in found]


def undo(import_id: str, device: str, deleter: Role) -> float | None:
    """Returns when its games were deleted, which `redo` needs."""
    if not _ID.fullmatch(import_id):
        return None
    games = _games_of(import_id, device, deleter)
    _mark(games.where(games_in(device)), time.time())
    return db.session.scalar(games.with_only_columns(func.max(GameRow.deleted_at)))


def redo(import_id: str, undone_at: float, device: str, deleter: Role) -> None:
    """Not a game that was deleted before the undo, nor one that has been imported again since."""
    if _ID.fullmatch(import_id):
        games = _games_of(import_id, device, deleter).where(GameRow.deleted_at == undone_at)
        there = select(GameRow.uid).where(games_in(device)).correlate(None)
        _mark(games.where(GameRow.uid.not_in(there)), None)


def _games_of(import_id: str, device: str, deleter: Role) -> Select[Any]:
    return (
        select(GameRow.id)
        .join(BookGameRow)
        .where(BookGameRow.book_id == its_book(device), BookGameRow.role >= deleter)
        .where(GameRow.origin.startswith(_PREFIX + import_id))
    )


def _mark(games: Select[Any], deleted_at: float | None) -> None:
    for batch in batches(db.session.scalars(games).all()):
        mark_deleted(batch, deleted_at)

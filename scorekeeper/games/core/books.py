"""Which book a device has, and which games that holds. Nothing here commits."""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, ScalarSelect, and_, delete, insert, or_, select, text

from scorekeeper.store.models import BookGameRow, BookRow, GameRow, MemberRow, db

from .game import Role
from .tokens import new_token

FIXED = GameRow.seat_plan["fixed"].as_string()
# A lesson or a deal of the day is in no list or file, and opens only on the phone that plays it.
ORDINARY = FIXED.is_(None)
# As a game's `deleted_at`. Its row is left with its id alone, so that no file brings it back.
ERASED = -1.0

# Written out, since SQLAlchemy says ON CONFLICT in one dialect or the other, and both read these.
_ADD_MEMBER = text(
    "INSERT INTO members (device, book_id, joined_at) VALUES (:device, :book, :at)"
    " ON CONFLICT (device) DO NOTHING RETURNING id"
)
_SHELVE = text(
    "INSERT INTO book_games (book_id, game_id, role, listed)"
    " VALUES (:book_id, :game_id, :role, :listed) ON CONFLICT (book_id, game_id) DO UPDATE SET"
    " role = CASE WHEN excluded.role > book_games.role"
    " THEN excluded.role ELSE book_games.role END,"
    " listed = book_games.listed OR excluded.listed"
)


def its_book(device: str) -> ScalarSelect[int]:
    """The id of the device's book, for use inside a query. It is NULL if there is none yet."""
    return select(MemberRow.book_id).filter_by(device=device).correlate(None).scalar_subquery()


def book_of(device: str) -> int:
    """The id of the device's book, which is made if need be."""
    if not device:
        raise ValueError("A browser with no cookie has no book.")
    while (book := db.session.scalar(select(its_book(device)))) is None:
        book = new_book()
        if db.session.scalar(_ADD_MEMBER, {"device": device, "book": book, "at": time.time()}):
            break
        # Another request from the same device was first.
        db.session.execute(delete(BookRow).filter_by(id=book))
    return book


def new_book(home: bool = False) -> int:
    book = insert(BookRow).values(token=new_token(), home=home or None)
    return db.session.scalars(book.returning(BookRow.id)).one()


def is_shared(device: str) -> bool:
    """Whether its book goes on without it: other phones have it, or it is the home book."""
    book = its_book(device)
    others = select(MemberRow.id).filter_by(book_id=book).where(MemberRow.device != device)
    home = select(BookRow.id).filter_by(id=book, home=True)
    return bool(db.session.scalar(select(or_(others.exists(), home.exists()))))


def add_games(device: str, game_ids: Iterable[int], role: int) -> None:
    """List these games in the device's book."""
    held = {"book_id": book_of(device), "role": int(role), "listed": True}
    shelve([{**held, "game_id": game_id} for game_id in game_ids])


def shelve(rows: Sequence[Mapping[str, Any]]) -> None:
    """Rows of `BookGameRow`. One that is there already can only gain a role, or be listed."""
    if rows:
        db.session.execute(_SHELVE, rows)


def games_in(device: str) -> ColumnElement[bool]:
    """A condition on `GameRow`: the device's book lists that game, and it is not deleted."""
    held = select(BookGameRow.game_id).where(
        BookGameRow.book_id == its_book(device),
        BookGameRow.role != Role.REMOVED,
        BookGameRow.listed,
    )
    return and_(GameRow.id.in_(held.correlate(None)), GameRow.deleted_at.is_(None), ORDINARY)


def held_by(device: str, game_id: int) -> BookGameRow | None:
    """The game as the device's book has it now, even if unlisted or shut out."""
    held = select(BookGameRow).filter_by(book_id=its_book(device), game_id=game_id)
    return db.session.scalar(held.execution_options(populate_existing=True))

"""Copying what one book holds into another. Doing it again changes nothing. Nothing commits."""

from sqlalchemy import select

from scorekeeper.store.models import BookGameRow, ListRow, db

from ..core.books import shelve
from ..core.game import Role
from .people import adopt, merges_in
from .saved_lists import Shelf, remember_gone


def merge(source: int, target: int, most: Role) -> None:
    """The target keeps all that it has, and gains no role above `most`."""
    adopt(target, merges_in(source))
    games = select(BookGameRow.game_id, BookGameRow.role, BookGameRow.listed)
    shelve(
        [
            {"book_id": target, "game_id": game, "role": min(role, int(most)), "listed": listed}
            for game, role, listed in db.session.execute(games.filter_by(book_id=source))
        ]
    )
    _merge_lists(source, target)
    db.session.flush()


def _merge_lists(source: int, target: int) -> None:
    """A set that one book deleted and the other has is kept, since somebody still uses it."""
    shelf = Shelf(target)
    theirs = select(ListRow).filter_by(book_id=source).order_by(ListRow.id)
    for row in db.session.scalars(theirs).all():
        if row.deleted_at is None:
            shelf.add(row.variant)
        elif not shelf.had(row.variant):
            remember_gone(target, row.variant)

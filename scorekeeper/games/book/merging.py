"""Copying what one book holds into another. Doing it again changes nothing. Nothing commits."""

from dataclasses import replace
from itertools import count

from sqlalchemy import select

from scorekeeper.rules.names import MAX_NAME_LENGTH, look_of
from scorekeeper.store.models import BookGameRow, ListRow, db

from ..core.books import shelve
from ..core.game import Role
from .people import adopt, merges_in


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
    """Other rules under a name that is taken get a number after it."""
    saved = select(ListRow).filter_by(deleted_at=None).order_by(ListRow.id)
    ours = db.session.scalars(saved.filter_by(book_id=target))
    kept = {look_of(row.name): replace(row.variant, name="") for row in ours}
    for row in db.session.scalars(saved.filter_by(book_id=source)).all():
        rules = replace(row.variant, name="")
        names = (_numbered(row.name, number) for number in count(1))
        name = next(name for name in names if kept.get(look_of(name), rules) == rules)
        if look_of(name) not in kept:
            kept[look_of(name)] = rules
            db.session.add(ListRow(book_id=target, rules=replace(rules, name=name).keyed()))


def _numbered(name: str, number: int) -> str:
    ending = f" ({number})"
    return name if number == 1 else name[: MAX_NAME_LENGTH - len(ending)].rstrip() + ending

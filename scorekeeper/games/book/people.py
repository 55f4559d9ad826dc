"""Which names on a book's score sheets are one person."""

from collections.abc import Mapping

from sqlalchemy import delete, select

from scorekeeper.rules.names import name_key
from scorekeeper.store.models import AliasRow, db

from ..core.books import book_of, its_book


class People(dict[str, str]):
    """Gives any spelling of a name the key of its person. Each is worked out once."""

    def __init__(self, aliases: Mapping[str, str]) -> None:
        self.aliases = aliases

    def __missing__(self, name: str) -> str:
        trail = [name_key(name)]
        while trail[-1] in self.aliases:
            key = name_key(self.aliases[trail[-1]])
            # Two phones can merge a pair in opposite directions, and then be joined.
            if key in trail:
                return self.setdefault(name, min(trail[trail.index(key) :]))
            trail.append(key)
        return self.setdefault(name, trail[-1])


def people_of(device: str) -> People:
    aliases = db.session.execute(
        select(AliasRow.key, AliasRow.name).filter_by(book_id=its_book(device))
    )
    return People({alias.key: alias.name for alias in aliases})


def count_as(device: str, key: str, name: str | None) -> None:
    """Count the name with this key as another name, or with None as itself again."""
    db.session.execute(delete(AliasRow).filter_by(book_id=its_book(device), key=key))
    if name is not None:
        db.session.add(AliasRow(book_id=book_of(device), key=key, name=name))
    db.session.commit()

"""Which names on a book's score sheets are one person."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import delete, select, update

from scorekeeper.rules.names import name_key
from scorekeeper.store.models import AliasRow, BookGameRow, GameRow, db

from ..core.books import book_of, its_book
from ..core.game import Role

# In place of the name that a key counted as until it was separated, so that no file undoes that.
_SEPARATED = ""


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
    return People({key: name for key, name in aliases if name != _SEPARATED})


def count_as(device: str, key: str, name: str) -> None:
    """Count the name with this key as another name."""
    db.session.execute(delete(AliasRow).filter_by(book_id=its_book(device), key=key))
    db.session.add(AliasRow(book_id=book_of(device), key=key, name=name))
    db.session.commit()


def count_apart(device: str, key: str) -> None:
    merged = update(AliasRow).filter_by(book_id=its_book(device), key=key)
    db.session.execute(merged.values(name=_SEPARATED))
    db.session.commit()


def merges_in(book: int) -> list[tuple[str, str]]:
    """Each key with the name that it counts as."""
    return [(key, name) for key, name in _choices_in(book).items() if name != _SEPARATED]


def adopt(book: int, merges: Sequence[tuple[str, str]]) -> int:
    """Take on another book's merges, and return how many. It does not commit.

    This book's own choices stand, and two who have played each other here stay two.
    """
    chosen, aliases = _choices_in(book), dict(merges_in(book))
    if not (new := [(key, name) for key, name in merges if key not in chosen]):
        return 0
    met, before = _opponents_in(book, People(aliases)), len(aliases)
    for key, name in new:
        person = People(aliases)[name]
        if key not in aliases and key != person and person not in met[key]:
            aliases[key] = name
            met[person] |= met[key]
            for opponent in met[key]:
                met[opponent].add(person)
            db.session.add(AliasRow(book_id=book, key=key, name=name))
    return len(aliases) - before


def _choices_in(book: int) -> dict[str, str]:
    choices = select(AliasRow.key, AliasRow.name).filter_by(book_id=book).order_by(AliasRow.id)
    return {choice.key: choice.name for choice in db.session.execute(choices)}


def _opponents_in(book: int, people: People) -> defaultdict[str, set[str]]:
    tables = select(GameRow.summary["names"]).join(BookGameRow).filter_by(book_id=book, listed=True)
    tables = tables.where(BookGameRow.role != Role.REMOVED, GameRow.deleted_at.is_(None))
    met = defaultdict[str, set[str]](set)
    for names in set(map(frozenset, db.session.scalars(tables))):
        table = set(map(people.__getitem__, names))
        for person in table:
            met[person] |= table - {person}
    return met

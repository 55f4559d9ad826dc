"""The sets of rules, each with its list of phases, that a book has saved.

A set that was deleted or overwritten keeps a row, first for Undo and then so that no file brings
it back.
"""

import re
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from sqlalchemy import delete, select, update

from scorekeeper.rules import RuleError
from scorekeeper.rules.names import MAX_NAME_LENGTH, look_of, tidy
from scorekeeper.rules.variants import Variant
from scorekeeper.store.models import BookRow, ListRow, db

from ..core.books import book_of, its_book
from ..core.errors import StaleError

MAX_LISTS = 50
MAX_FORMER = 500
UNDO_SECONDS = 24 * 3600


def lists_of(device: str) -> Sequence[ListRow]:
    saved = select(ListRow).filter_by(book_id=its_book(device), deleted_at=None)
    return db.session.scalars(saved.order_by(ListRow.id.desc())).all()


def find_list(device: str, list_id: int | None, deleted: bool = False) -> ListRow | None:
    # Matched here, because an id from a request may be too large for the database.
    which = ListRow.deleted_at >= _undone_since() if deleted else ListRow.deleted_at.is_(None)
    rows = db.session.scalars(select(ListRow).filter_by(book_id=its_book(device)).where(which))
    return next((row for row in rows if row.id == list_id), None)


def _undone_since() -> float:
    return time.time() - UNDO_SECONDS


def list_called(device: str, name: str) -> ListRow | None:
    return next((row for row in lists_of(device) if look_of(row.name) == look_of(name)), None)


def save_rules(device: str, variant: Variant, replacing: int | None = None) -> ListRow:
    """Under the variant's name. Saving the same again changes nothing.

    Rules that are overwritten are kept as a deleted list with the new name, for `revert_list`.
    """
    variant = _named(variant)
    with _changing(device):
        book = book_of(device)
        _forget_oldest(book)
        saved = lists_of(device)
        twins = (row for row in saved if row.variant == variant)
        row = find_list(device, replacing) or next(twins, None) or ListRow(book_id=book)
        _check_name(variant.name, [other for other in saved if other is not row])
        # A book that others were merged into may be over the limit, and can still change its lists.
        if row not in saved:
            _check_room(saved)
        if row.rules and replace(row.variant, name=variant.name) != variant:
            earlier = row.rules | {"name": variant.name}
            db.session.add(ListRow(book_id=book, rules=earlier, deleted_at=time.time()))
        if row.rules and look_of(row.name) != look_of(variant.name):
            remember_gone(book, row.variant)
        row.rules = variant.keyed()
        db.session.add(row)
    return row


def _named(variant: Variant) -> Variant:
    if not look_of(name := tidy(variant.name)):
        raise RuleError("A list's name has 1 to %(most)s characters.", most=MAX_NAME_LENGTH)
    return replace(variant, name=name)


def remember_gone(book: int, variant: Variant) -> None:
    """With no Undo."""
    db.session.add(ListRow(book_id=book, rules=variant.keyed(), deleted_at=_undone_since() - 1))


def _forget_oldest(book: int) -> None:
    former = select(ListRow.id).filter_by(book_id=book).where(ListRow.deleted_at < _undone_since())
    oldest = former.order_by(ListRow.deleted_at.desc()).offset(MAX_FORMER)
    db.session.execute(delete(ListRow).where(ListRow.id.in_(oldest)))


class Shelf:
    """What a book has and once had, for taking in the sets of another book or of a file."""

    def __init__(self, book: int) -> None:
        rows = db.session.scalars(select(ListRow).filter_by(book_id=book)).all()
        self._book = book
        self.saved = [row for row in rows if row.deleted_at is None]
        self._here = {_identity(row.variant) for row in self.saved}
        self._gone = {_identity(row.variant) for row in rows if row.deleted_at is not None}

    def has(self, variant: Variant) -> bool:
        return _identity(variant) in self._here

    def had(self, variant: Variant) -> bool:
        return _identity(variant) in self._gone

    def add(self, variant: Variant) -> Variant:
        """Other rules under a name that is taken get a number after it. A repeat does nothing."""
        taken = {look_of(row.name): row for row in self.saved}
        for number in count(1):
            named = replace(variant, name=_numbered(variant.name, number))
            if (row := taken.get(look_of(named.name))) is None:
                break
            if replace(row.variant, name=named.name) == named:
                return named
        self.saved.append(ListRow(book_id=self._book, rules=named.keyed()))
        self._here.add(_identity(named))
        db.session.add(self.saved[-1])
        return named


def _identity(variant: Variant) -> tuple[str, Variant]:
    """The same with any number after its name, so that a set which goes to and fro stays one."""
    stem = re.sub(r"( \([0-9]+\))+$", "", variant.name)
    return look_of(_numbered(stem, 999)), replace(variant, name="")


def _numbered(name: str, number: int) -> str:
    ending = f" ({number})"
    return name if number == 1 else name[: MAX_NAME_LENGTH - len(ending)].rstrip() + ending


class Opened(NamedTuple):
    """A file's sets: those `added` under the names that they got, and those that stay `gone`."""

    added: list[Variant]
    numbered: list[str]
    gone: list[Variant]
    faults: dict[int, RuleError]


def open_rules(device: str, variants: Mapping[int, Variant]) -> Opened:
    """The faults have the keys of `variants`."""
    opened = Opened([], [], [], {})
    with _changing(device):
        shelf = Shelf(book_of(device))
        for key, variant in variants.items():
            if shelf.has(variant):
                continue
            if shelf.had(variant):
                opened.gone.append(variant)
                continue
            try:
                _check_room(shelf.saved)
                opened.added.append(added := shelf.add(named := _named(variant)))
            except RuleError as error:
                opened.faults[key] = error
            else:
                opened.numbered.extend([added.name] if added != named else [])
    return opened


def earlier_version(row: ListRow) -> ListRow | None:
    """The list that had this one's name until lately."""
    lately = ListRow.deleted_at >= _undone_since()
    gone = select(ListRow).filter_by(book_id=row.book_id).where(lately)
    rows = db.session.scalars(gone.order_by(ListRow.deleted_at.desc()))
    namesakes = (old for old in rows if look_of(old.name) == look_of(row.name))
    return next((old for old in namesakes if old.rules != row.rules), None)


def revert_list(device: str, earlier_id: int | None) -> None:
    """Puts an earlier version in the place of the list with its name. A repeat does nothing."""
    with _changing(device):
        if earlier := find_list(device, earlier_id, deleted=True):
            row = list_called(device, earlier.name)
            if row is None or earlier_version(row) is not earlier:
                raise StaleError("That has been changed since, so it cannot be undone.")
            remember_gone(row.book_id, row.variant)
            row.rules = earlier.rules
            db.session.delete(earlier)


def delete_list(device: str, list_id: int | None) -> None:
    if row := find_list(device, list_id):
        row.deleted_at = time.time()
        db.session.commit()


def restore_list(device: str, list_id: int | None) -> None:
    with _changing(device):
        if row := find_list(device, list_id, deleted=True):
            saved = lists_of(device)
            _check_name(row.name, saved)
            _check_room(saved)
            row.deleted_at = None


@contextmanager
def _changing(device: str) -> Iterator[None]:
    """Writing the book's row locks it, so two phones, or the halves of a double tap, take turns."""
    try:
        db.session.execute(update(BookRow).filter_by(id=its_book(device)).values(home=BookRow.home))
        db.session.expire_all()
        yield
        db.session.commit()
    finally:
        db.session.rollback()


def _check_name(name: str, others: Sequence[ListRow]) -> None:
    if look_of(name) in {look_of(other.name) for other in others}:
        raise RuleError("This book already has a list called %(name)s.", name=name)


def _check_room(saved: Sequence[ListRow]) -> None:
    if len(saved) >= MAX_LISTS:
        raise RuleError("A book keeps up to %(most)s lists. Delete one first.", most=MAX_LISTS)

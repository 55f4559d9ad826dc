"""The sets of rules, each with its list of phases, that a book has saved."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import delete, select, update

from scorekeeper.rules import RuleError
from scorekeeper.rules.names import MAX_NAME_LENGTH, look_of, tidy
from scorekeeper.rules.variants import Variant
from scorekeeper.store.models import BookRow, ListRow, db

from ..core.books import book_of, its_book
from ..core.errors import StaleError

MAX_LISTS = 50
UNDO_SECONDS = 24 * 3600


def lists_of(device: str) -> Sequence[ListRow]:
    saved = select(ListRow).filter_by(book_id=its_book(device), deleted_at=None)
    return db.session.scalars(saved.order_by(ListRow.id.desc())).all()


def find_list(device: str, list_id: int | None, deleted: bool = False) -> ListRow | None:
    # Matched here, because an id from a request may be too large for the database.
    rows = db.session.scalars(select(ListRow).filter_by(book_id=its_book(device)))
    return next((r for r in rows if r.id == list_id and bool(r.deleted_at) == deleted), None)


def list_called(device: str, name: str) -> ListRow | None:
    return next((row for row in lists_of(device) if look_of(row.name) == look_of(name)), None)


def save_rules(device: str, variant: Variant, replacing: int | None = None) -> ListRow:
    """Under the variant's name. Saving the same again changes nothing.

    Rules that are overwritten are kept as a deleted list with the new name, for `revert_list`.
    """
    variant = replace(variant, name=tidy(variant.name))
    if not look_of(variant.name):
        raise RuleError("A list's name has 1 to %(most)s characters.", most=MAX_NAME_LENGTH)
    with _changing(device):
        book = book_of(device)
        expired = ListRow.deleted_at < time.time() - UNDO_SECONDS
        db.session.execute(delete(ListRow).filter_by(book_id=book).where(expired))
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
        row.rules = variant.keyed()
        db.session.add(row)
    return row


def earlier_version(row: ListRow) -> ListRow | None:
    """The list that had this one's name until lately."""
    lately = ListRow.deleted_at >= time.time() - UNDO_SECONDS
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

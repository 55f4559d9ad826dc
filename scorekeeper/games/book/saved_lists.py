"""The lists of phases that a device has saved."""

import time
from collections.abc import Sequence

from sqlalchemy import delete, select

from scorekeeper.rules import Phase, RuleError
from scorekeeper.rules.names import MAX_NAME_LENGTH, look_of, tidy
from scorekeeper.rules.phase_lists import format_list
from scorekeeper.rules.variants import Variant
from scorekeeper.store.models import ListRow, db

MAX_LISTS = 50
UNDO_SECONDS = 24 * 3600


def lists_of(device: str) -> Sequence[ListRow]:
    saved = select(ListRow).filter_by(device=device, deleted_at=None)
    return db.session.scalars(saved.order_by(ListRow.id.desc())).all()


def find_list(device: str, list_id: int | None, deleted: bool = False) -> ListRow | None:
    # Matched here, because an id from a request may be too large for the database.
    rows = db.session.scalars(select(ListRow).filter_by(device=device))
    return next((r for r in rows if r.id == list_id and bool(r.deleted_at) == deleted), None)


def save_list(
    device: str, name: str, phases: Sequence[int | Phase], replacing: int | None = None
) -> ListRow:
    """Saving the same list under the same name again changes nothing."""
    name, text = tidy(name), format_list(Variant(tuple(phases)).phases)
    if not look_of(name) or len(name) > MAX_NAME_LENGTH:
        raise RuleError("A list's name has 1 to %(most)s characters.", most=MAX_NAME_LENGTH)
    try:
        # Writing first also takes SQLite's lock, so the halves of a double tap take turns.
        expired = ListRow.deleted_at < time.time() - UNDO_SECONDS
        db.session.execute(delete(ListRow).filter_by(device=device).where(expired))
        saved = lists_of(device)
        twins = (row for row in saved if (row.name, row.phases) == (name, text))
        row = find_list(device, replacing) or next(twins, None) or ListRow(device=device)
        _check_room(name, [other for other in saved if other is not row])
        row.name, row.phases = name, text
        db.session.add(row)
        db.session.commit()
    finally:
        db.session.rollback()
    return row


def delete_list(device: str, list_id: int | None) -> None:
    if row := find_list(device, list_id):
        row.deleted_at = time.time()
        db.session.commit()


def restore_list(device: str, list_id: int | None) -> None:
    if row := find_list(device, list_id, deleted=True):
        _check_room(row.name, lists_of(device))
        row.deleted_at = None
        db.session.commit()


def _check_room(name: str, others: Sequence[ListRow]) -> None:
    if look_of(name) in {look_of(other.name) for other in others}:
        raise RuleError("This phone already has a list called %(name)s.", name=name)
    if len(others) >= MAX_LISTS:
        raise RuleError("A phone keeps up to %(most)s lists. Delete one first.", most=MAX_LISTS)

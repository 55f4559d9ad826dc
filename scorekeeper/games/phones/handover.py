"""A one-time link that moves all that a device has to a new one."""

import time

from sqlalchemy import delete, or_, select, update

from scorekeeper.store.models import AliasRow, HandoverRow, ListRow, db

from ..core.tokens import new_token
from .memberships import move_phones, unlisted_by

LINK_MINUTES = 15


def offer(device: str) -> None:
    """Make the device's link. Any earlier one stops working."""
    spent = or_(HandoverRow.device == device, HandoverRow.expires_at <= time.time())
    db.session.execute(delete(HandoverRow).where(spent))
    expires_at = time.time() + LINK_MINUTES * 60
    db.session.add(HandoverRow(token=new_token(), device=device, expires_at=expires_at))
    db.session.commit()


def withdraw(device: str) -> None:
    db.session.execute(delete(HandoverRow).filter_by(device=device))
    db.session.commit()


def open_offer(**match: str) -> HandoverRow | None:
    """The link that still works, by its `token` or by its `device`."""
    unexpired = select(HandoverRow).where(HandoverRow.expires_at > time.time())
    return db.session.scalar(unexpired.filter_by(**match))


def accept(token: str, device: str) -> bool:
    """Whether the link still worked. Spending it and moving everything is one transaction."""
    spend = delete(HandoverRow).where(
        HandoverRow.token == token,
        HandoverRow.device != device,
        HandoverRow.expires_at > time.time(),
    )
    old = db.session.scalar(spend.returning(HandoverRow.device))
    if old is None:
        db.session.rollback()
        return False
    # Where both phones merged the same name, the new phone's choice stands.
    settled = db.session.scalars(select(AliasRow.key).filter_by(device=device)).all()
    db.session.execute(delete(AliasRow).filter_by(device=old).where(AliasRow.key.in_(settled)))
    for table in (AliasRow, ListRow):
        db.session.execute(update(table).filter_by(device=old).values(device=device))
    move_phones({old: device, unlisted_by(old): unlisted_by(device)})
    return True

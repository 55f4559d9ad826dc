"""Erasing the deleted games that can no longer be restored."""

from sqlalchemy import delete, select, tuple_

from scorekeeper.store.models import EventRow, GameRow, PhoneRow, db

from ..core.writing import empty_rows
from .listing import oldest_kept

GAMES_A_BATCH = 200
EVENTS_A_BATCH = 5000


def erase_expired() -> bool:
    """Erase a batch, and return whether there may be more.

    A long game has a million events, and every other write waits for the batch.
    """
    expired = select(GameRow.id).where(GameRow.deleted_at.between(0, oldest_kept()))
    games = db.session.scalars(expired.order_by(GameRow.id).limit(GAMES_A_BATCH)).all()
    if games:
        key = EventRow.game_id, EventRow.seq
        batch = select(*key).where(EventRow.game_id.in_(games)).limit(EVENTS_A_BATCH)
        events = delete(EventRow).where(tuple_(*key).in_(batch)).returning(EventRow.seq)
        if len(db.session.execute(events).all()) < EVENTS_A_BATCH:
            db.session.execute(delete(PhoneRow).where(PhoneRow.game_id.in_(games)))
            empty_rows(games)
    db.session.commit()
    return bool(games)

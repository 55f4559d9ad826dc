"""A device's games, and deleting them."""

import time
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import select, update

from ..store.models import GameRow, PhoneRow, db
from .errors import GoneError
from .game import Game, Role
from .writing import writing

RECENT_GAMES = 50


def games_of(device: str) -> Sequence[Any]:
    """The most recently played first."""
    return db.session.execute(
        select(GameRow.address, GameRow.updated_at, GameRow.summary, PhoneRow.role)
        .join(PhoneRow)
        .where(PhoneRow.device == device, PhoneRow.role != Role.REMOVED)
        .where(GameRow.deleted_at.is_(None))
        .order_by(GameRow.updated_at.desc())
        .limit(RECENT_GAMES)
    ).all()


def every_game(limit: int) -> Iterator[GameRow]:
    """For whoever runs the server."""
    newest = select(GameRow).filter_by(deleted_at=None).order_by(GameRow.updated_at.desc())
    return iter(db.session.scalars(newest.limit(limit)))


def delete(game: Game) -> None:
    with writing(game.address) as writer:
        writer.set(deleted_at=time.time())


def restore(address: str, device: str) -> None:
    hosted = select(PhoneRow.game_id).filter_by(device=device, role=Role.HOST)
    game_id = db.session.scalar(
        select(GameRow.id).filter_by(address=address).where(GameRow.id.in_(hosted))
    )
    if game_id is None:
        raise GoneError
    db.session.execute(update(GameRow).filter_by(id=game_id).values(deleted_at=None))
    with writing(address) as writer:
        writer.set()

"""Which of a book's records a game has just broken."""

import time

from sqlalchemy import func, select

from scorekeeper.rules.story.results import Fame
from scorekeeper.store.models import EventRow, db

from ..core.events import Edit
from ..core.game import Game
from ..core.log import SHEET
from .hall import Best, broken_by
from .records import Records

NEWS_SECONDS = 3 * 3600


def just_broken(game: Game, device: str) -> dict[Fame, tuple[Best, Best]]:
    """In this device's own book. It is news for an evening, or until another game is played out."""
    ended_at = _last_played(game)
    if ended_at is None or time.time() - ended_at > NEWS_SECONDS:
        return {}
    book = Records(device)
    own = next((each for each in book.played if each.row.address == game.address), None)
    if own is None or any(each.row.created_at > ended_at for each in book.played):
        return {}
    return broken_by(own, book.games(own.solo))


def _last_played(game: Game) -> float | None:
    """A game that came whole, from a file or from paper, was never played here."""
    played = EventRow.kind.in_((Edit.ENTRY, Edit.HAND, Edit.TIE_BREAK))
    latest = select(func.max(EventRow.at)).filter_by(game_id=game.id, deal=SHEET).where(played)
    return db.session.scalar(latest)

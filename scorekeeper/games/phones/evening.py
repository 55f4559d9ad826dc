"""Who has won what this evening, along a table's chain of rematches."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from sqlalchemy import bindparam, func, select

from scorekeeper.rules.standings import Status
from scorekeeper.store.models import BookGameRow, GameRow, db

from ..core.game import Game, Role

EVENING_SECONDS = 12 * 3600
GAMES_SEARCHED = 100

# A game does not point at the one before it, but its host's book has both, and that has an index.
_held = BookGameRow.__table__.alias().c
_HOSTS_BOOK = select(func.min(_held.book_id)).where(
    _held.game_id == bindparam("game"), _held.role == Role.HOST
)
_BEFORE = (
    select(BookGameRow.game_id)
    .where(BookGameRow.book_id == _HOSTS_BOOK.scalar_subquery())
    .where(BookGameRow.game_id < bindparam("game"))
    .order_by(BookGameRow.game_id.desc())
    .limit(GAMES_SEARCHED)
)
_WITH_A_REMATCH = select(
    GameRow.address, GameRow.rematch, GameRow.deleted_at, GameRow.summary
).where(
    GameRow.id.in_(_BEFORE), GameRow.rematch.is_not(None), GameRow.created_at > bindparam("since")
)


def wins(game: Game) -> list[tuple[str, int]]:
    """By name, up to and including this game. The most come first, and then the latest."""
    standings = game.standings
    winners = list(_earlier_winners(game))
    if standings.winner is not None and standings.hands_counted:
        winners.insert(0, game.name(standings.winner))
    return Counter(winners).most_common()


def _earlier_winners(game: Game) -> Iterator[str]:
    keys = {"game": game.id, "since": game.created_at - EVENING_SECONDS}
    before = {row.rematch: row for row in db.session.connection().execute(_WITH_A_REMATCH, keys)}
    address = game.address
    while row := before.pop(address, None):
        address = row.address
        if row.deleted_at is None and _was_won(row.summary):
            yield row.summary["leaders"][0]


def _was_won(summary: dict[str, Any]) -> bool:
    played = summary["hands"] > 0 and summary["status"] == Status.FINISHED
    return bool(played) and len(summary["leaders"]) == 1

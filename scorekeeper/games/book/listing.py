"""A book's games: listing them, taking them off the list, and bringing them back.

A `deleter` is the least role that may delete a game for everyone, and so bring it back.
"""

import time
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Text, and_, cast, func, or_, select, update

from scorekeeper.rules.standings import Status
from scorekeeper.store.models import BookGameRow, GameRow, db

from ..core.books import ORDINARY, its_book
from ..core.days import in_order_of_days
from ..core.errors import GoneError
from ..core.game import Game, Role, load
from ..core.writing import undelete, writing

LATEST_GAMES = 50
KEPT_DAYS = 30

_LISTED = (
    select(
        GameRow.id,
        GameRow.address,
        GameRow.uid,
        GameRow.created_at,
        GameRow.updated_at,
        GameRow.deleted_at,
        GameRow.summary,
        # As text, since a page needs the colors of very few of its games.
        cast(GameRow.colors, Text).label("colors"),
        GameRow.rematch,
        BookGameRow.role,
    )
    .join(BookGameRow)
    .where(BookGameRow.role != Role.REMOVED, ORDINARY)
    .order_by(GameRow.updated_at.desc())
)

# A damaged summary has no status. Reading it then says so, where leaving it out would not.
_UNFINISHED = GameRow.summary["status"].as_string().is_distinct_from(Status.FINISHED.value)
DIGITAL = GameRow.summary["digital"].as_boolean()
FROM_PAPER = GameRow.summary["paper"].as_boolean().is_not(None)
AS_HOST = BookGameRow.role == Role.HOST
AS_PLAYER = BookGameRow.role >= Role.PLAYER


def games_of(device: str, *kind: ColumnElement[bool], limit: int | None = None) -> Sequence[Any]:
    """The most recently changed first. The `kind` comes before the limit, so none crowds it out."""
    games = _LISTED.where(_listed_on(device), *kind).limit(limit)
    return db.session.connection().execute(games).all()


def names_and_colors(device: str) -> Sequence[Any]:
    """Each listed game's id, role, whether it is unfinished, and its names and colors as JSON."""
    names, colors = GameRow.summary["names"].as_string(), _LISTED.selected_columns.colors
    games = _LISTED.with_only_columns(GameRow.id, BookGameRow.role, _UNFINISHED, names, colors)
    return db.session.connection().execute(games.where(_listed_on(device)).order_by(None)).all()


def lately(device: str) -> Sequence[Any]:
    """The unfinished games, and the latest finished ones by their days, whenever they came in."""
    day = GameRow.summary["day"].as_string()
    latest: list[Any] = []
    # A game with no day of its own has the one on which it began, so those are sorted apart.
    for dated in (day.is_not(None), day.is_(None)):
        games = _LISTED.where(_listed_on(device), dated, ~_UNFINISHED).order_by(None)
        games = games.order_by(day.desc(), GameRow.created_at.desc()).limit(LATEST_GAMES)
        latest += db.session.connection().execute(games).all()
    found = [*unfinished_games(device), *in_order_of_days(latest)[-LATEST_GAMES:]]
    return sorted(found, key=lambda game: -game.updated_at)


def unfinished_games(device: str) -> list[Any]:
    """Those `to_carry_on`, without reading the rest of the book."""
    games = games_of(device, _UNFINISHED)
    rematches = [game.rematch for game in games if game.rematch and not game.summary["hands"]]
    played = games_of(device, GameRow.address.in_(rematches)) if rematches else []
    finished = [game for game in played if game.summary["status"] == Status.FINISHED]
    return to_carry_on([*games, *finished])


def to_carry_on(games: Sequence[Any]) -> list[Any]:
    """The unfinished ones, but for any that gave way to a rematch before a hand was played."""
    listed = {game.address for game in games}
    unfinished = (game for game in games if game.summary["status"] != Status.FINISHED)
    return [game for game in unfinished if game.summary["hands"] or game.rematch not in listed]


def is_listed(address: str, device: str) -> bool:
    game = _LISTED.where(_listed_on(device), GameRow.address == address)
    return db.session.execute(game).first() is not None


def removed_games(device: str, deleter: Role) -> Sequence[Any]:
    """Those that `restore` can bring back, the last deleted first."""
    removed = _LISTED.where(_removed_from(device, deleter)).order_by(None)
    latest = func.coalesce(GameRow.deleted_at, GameRow.updated_at)
    return db.session.execute(removed.order_by(latest.desc())).all()


def every_game(limit: int) -> Iterator[GameRow]:
    """For whoever runs the server."""
    newest = select(GameRow).filter_by(deleted_at=None).order_by(GameRow.updated_at.desc())
    return iter(db.session.scalars(newest.where(ORDINARY).limit(limit)))


def delete(game: Game) -> None:
    """For every phone at the table."""
    with writing(game.address) as writer:
        writer.set(deleted_at=time.time())


def remove(address: str, device: str, deleter: Role) -> None:
    """A `deleter` deletes the game. Anyone else only takes it off their book's list."""
    known = or_(_listed_on(device), _removed_from(device, deleter))
    game = db.session.execute(_LISTED.where(known, GameRow.address == address)).first()
    if game is None:
        raise GoneError
    if game.role < deleter:
        _set_listed(game.id, device, False)
    elif game.deleted_at is None:
        delete(load(address))


def restore(address: str, device: str, deleter: Role) -> None:
    """Undo `delete` or `remove`. A repeat does nothing."""
    game = db.session.execute(
        _LISTED.where(_removed_from(device, deleter), GameRow.address == address)
    ).first()
    if game is None:
        if not is_listed(address, device):
            raise GoneError
        return
    _set_listed(game.id, device, True)
    if game.deleted_at is not None:
        undelete(address)


def _set_listed(game_id: int, device: str, listed: bool) -> None:
    held = update(BookGameRow).filter_by(book_id=its_book(device), game_id=game_id)
    db.session.execute(held.values(listed=listed))
    db.session.commit()


def oldest_kept() -> float:
    return time.time() - KEPT_DAYS * 24 * 3600


def _listed_on(device: str) -> ColumnElement[bool]:
    in_book = BookGameRow.book_id == its_book(device)
    return and_(in_book, BookGameRow.listed, GameRow.deleted_at.is_(None))


def _removed_from(device: str, deleter: Role) -> ColumnElement[bool]:
    deleted = and_(BookGameRow.role >= deleter, GameRow.deleted_at >= oldest_kept())
    unlisted = and_(~BookGameRow.listed, GameRow.deleted_at.is_(None))
    return and_(BookGameRow.book_id == its_book(device), or_(deleted, unlisted))

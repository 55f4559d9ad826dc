"""Adding many games to a book, in transactions so short that no other table notices."""

import secrets
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import insert, select
from sqlalchemy.exc import IntegrityError

from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.sheet.changes import cells_of, changes_between
from scorekeeper.store.models import EventRow, GameRow, PhoneRow, db

from ..core import books
from ..core.events import Edit, SheetEvent
from ..core.game import Role
from ..core.host import host
from ..core.log import SHEET, folded
from ..core.seat_plan import SeatPlan
from ..core.summary import summary_of
from ..core.tokens import any_code, code_has_lapsed, new_code, new_link_tokens, new_token
from ..core.writing import seat_new_games
from ..starting import HOSTS_PHONE

GAMES_A_BATCH = 50


class NewGame(NamedTuple):
    """`origin` names the request for it, as in `starting.start`. It is dated by `started`.

    `events` follow the first in its log, each as its deal, its kind and its data. One that is
    `in_use` goes to the top of Home, whatever its date.
    """

    sheet: Sheet
    origin: str
    uid: str | None = None
    started: float | None = None
    seat_plan: SeatPlan | None = None
    events: Sequence[tuple[int, str, dict[str, Any]]] = ()
    colors: dict[str, Any] | None = None
    in_use: bool = False


class _Rows(NamedTuple):
    game: dict[str, Any]
    events: list[dict[str, Any]]
    seat_plan: SeatPlan | None


def batches(items: Iterable[Any]) -> Iterator[list[Any]]:
    rest = iter(items)
    while batch := list(islice(rest, GAMES_A_BATCH)):
        yield batch


def add_games(device: str, games: Iterable[NewGame]) -> list[str]:
    """Returns each game's address. Each batch is committed, and the device is its games' host.

    An origin that is known adds nothing, even if its game was deleted, so this can be run again.
    """
    addresses = []
    for batch in batches(games):
        try:
            addresses += _add(device, batch)
        except IntegrityError:
            # The same request came twice, and the other was first.
            db.session.rollback()
            addresses += _add(device, batch)
    return addresses


def _add(device: str, batch: list[NewGame]) -> list[str]:
    origins = [game.origin for game in batch]
    known = select(GameRow.origin, GameRow.address).where(GameRow.origin.in_(origins))
    addresses = {row.origin: row.address for row in db.session.execute(known)}
    # Worked out before the first write, which takes SQLite's one lock.
    new = {game.origin: _rows(game) for game in batch if game.origin not in addresses}
    if new:
        _insert(device, list(new.values()))
    db.session.commit()
    if any(rows.game["due_at"] for rows in new.values()):
        host().something_due()
    addresses |= {origin: rows.game["address"] for origin, rows in new.items()}
    return [addresses[origin] for origin in origins]


def _rows(game: NewGame) -> _Rows:
    now = time.time()
    started = game.started if game.started and 0 < game.started < now else now
    played = now if game.in_use else started
    start = SheetEvent(1, Edit.START, changes_between({}, cells_of(game.sheet)), None)
    events = [(SHEET, start.kind, start.stored()), *game.events]
    deal = max(deal for deal, _kind, _data in events)
    row = {
        "address": new_token(),
        "origin": game.origin,
        "uid": game.uid or secrets.token_hex(16),
        **new_link_tokens(),
        # A code that has lapsed is replaced before use, so no query need show that it is free.
        "code": any_code() if code_has_lapsed(played) else new_code(),
        "created_at": started,
        "updated_at": played,
        "revision": 1,
        "seq": len(events),
        "summary": summary_of(folded(None, [], game.sheet), game.seat_plan),
        "colors": game.colors,
        "deal": deal,
        # The pacer makes the first deal.
        "due_at": now if game.seat_plan and not deal else None,
    }
    stored = [
        {"seq": seq, "deal": deal, "kind": kind, "data": data, "at": now}
        for seq, (deal, kind, data) in enumerate(events, 1)
    ]
    return _Rows(row, stored, game.seat_plan)


def _insert(device: str, new: list[_Rows]) -> None:
    connection = db.session.connection()
    games = insert(GameRow).returning(GameRow.origin, GameRow.id)
    ids = {row.origin: row.id for row in connection.execute(games, [rows.game for rows in new])}
    by_id = {ids[rows.game["origin"]]: rows for rows in new}
    events = [event | {"game_id": game} for game, rows in by_id.items() for event in rows.events]
    connection.execute(insert(EventRow), events)
    books.add_games(device, by_id, Role.HOST)
    # A phone gets its place in a game when it first opens it, but seats need one now.
    if plans := {game: rows.seat_plan for game, rows in by_id.items() if rows.seat_plan}:
        phones = connection.execute(
            insert(PhoneRow).returning(PhoneRow.game_id, PhoneRow.id),
            [{"game_id": game, "device": device, "joined_at": time.time()} for game in plans],
        )
        seat_new_games(
            {game: plans[game].on_phones({HOSTS_PHONE: phone}) for game, phone in phones.all()}
        )

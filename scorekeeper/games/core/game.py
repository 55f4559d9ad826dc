"""Reading a game as it stands."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, fields
from datetime import date
from enum import IntEnum
from typing import Any

from sqlalchemy import Row, and_, bindparam, select

from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.standings import Standings
from scorekeeper.store.models import BookGameRow, GameRow, MemberRow, PhoneRow, db

from .colors import at_one_table, stored_colors
from .days import day_at
from .errors import GoneError
from .events import SheetEvent
from .log import SHEET, Log, folded, stored_events
from .runtime import runtime
from .seat_plan import SeatPlan


class Role(IntEnum):
    """Stored by number. Each role may do all that the lower ones may."""

    REMOVED = 0
    WATCHER = 1
    PLAYER = 2
    HOST = 3


@dataclass(frozen=True, slots=True)
class Phone:
    id: int
    role: Role
    player: int | None
    # The players whom other phones at the table have said that they are.
    claimed: frozenset[int] = frozenset()

    @property
    def is_host(self) -> bool:
        return self.role is Role.HOST

    @property
    def own_player(self) -> int | None:
        """Whom it enters points for. The host's phone keeps score for the whole table."""
        return None if self.is_host else self.player


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    """Its log, and the columns of its row that have these names."""

    log: Log
    id: int
    address: str
    uid: str
    join_token: str
    watch_token: str
    code: str
    created_at: float
    updated_at: float
    rematch: str | None
    revision: int
    seq: int
    deal: int
    due_at: float | None
    seat_plan: SeatPlan | None
    colors: dict[str, Any] | None

    @property
    def sheet(self) -> Sheet:
        return self.log.sheet

    @property
    def standings(self) -> Standings:
        return self.log.standings

    @property
    def digital(self) -> bool:
        return self.seat_plan is not None

    @property
    def fixed(self) -> bool:
        """The lesson or a deal of the day."""
        return self.seat_plan is not None and self.seat_plan.fixed is not None

    @property
    def day(self) -> date:
        return self.sheet.heading.day or day_at(self.created_at)

    @property
    def colors_by_name(self) -> dict[str, int]:
        return at_one_table([who.name for who in self.sheet.players], stored_colors(self.colors))

    def name(self, player: int) -> str:
        return self.sheet.players[player].name

    def held_by(self, phone: int) -> list[int]:
        """The players whose seats this phone has. A game with real cards has no seats."""
        return self.seat_plan.held_by(phone) if self.seat_plan else []


# Plain columns, prepared once: every request and every live update starts with this query.
_games, _phones = GameRow.__table__, PhoneRow.__table__
_COLUMNS = {field.name: _games.c[field.name] for field in fields(Game) if field.name != "log"}
_GAME = select(*_COLUMNS.values()).where(
    _games.c.address == bindparam("address"), _games.c.deleted_at.is_(None)
)
_members, _held = MemberRow.__table__, BookGameRow.__table__
_GAME_AND_PHONES = (
    _GAME.add_columns(_phones.c.id.label("phone"), _phones.c.device, _phones.c.player)
    .add_columns(_held.c.role, _held.c.listed)
    .join(_phones, _phones.c.game_id == _games.c.id)
    .join(_members, _members.c.device == _phones.c.device)
    .join(_held, and_(_held.c.book_id == _members.c.book_id, _held.c.game_id == _games.c.id))
)

# By the game's address and the device.
_Visits = dict[tuple[str, str], tuple[Game, Sequence[Row[Any]]]]
_shared: ContextVar[_Visits] = ContextVar("shared")


@contextmanager
def one_reading() -> Iterator[None]:
    """For a table's live updates, all asked for before this begins, which can share one query."""
    token = _shared.set({})
    try:
        yield
    finally:
        _shared.reset(token)


def load(address: str) -> Game:
    return _game(db.session.connection().execute(_GAME, {"address": address}).first())


def visit(address: str, device: str) -> tuple[Game, Phone]:
    """Only for a device that has a place in the game, and whose book lists it."""
    visits = _shared.get({})
    if (address, device) not in visits:
        read = db.session.connection().execute(_GAME_AND_PHONES, {"address": address}).all()
        admitted = [row.device for row in read if row.listed]
        if device not in admitted:
            raise GoneError
        found = _game(read[0]), read
        visits.update(((address, each), found) for each in admitted)
    game, places = visits[address, device]
    return game, _phone(game, places, device)


def _phone(game: Game, places: Sequence[Row[Any]], device: str) -> Phone:
    own = next(place for place in places if place.device == device)
    # Undoing a late joiner takes them off the sheet.
    player = own.player if own.player in game.sheet.seats else None
    if len(held := game.held_by(own.phone)) == 1:
        player = held[0]
    others = (place.player for place in places if place is not own and place.role != Role.REMOVED)
    return Phone(own.phone, Role(own.role), player, frozenset(others) - {None})


def _game(row: Row[Any] | None) -> Game:
    if row is None:
        raise GoneError
    seq, log = runtime().recall(row.address, row.seq)
    if seq < row.seq:
        rows = stored_events(row.id, SHEET, seq, row.seq)
        log = folded(log, [SheetEvent.restored(*stored) for stored in rows])
        runtime().remember(row.address, row.seq, log, log.size)
    columns = dict(zip(_COLUMNS, row, strict=False))
    columns["seat_plan"] = row.seat_plan and SeatPlan.restored(row.seat_plan)
    return Game(log=log, **columns)

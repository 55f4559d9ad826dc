"""The one way that a game changes: lock it, read it afresh, append, commit, tell the watchers.

No other module locks or updates the row of a game that has begun.
"""

import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, bindparam, case, insert, or_, select, update

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.sheet.changes import changes_from
from scorekeeper.store.models import BookRow, EventRow, GameRow, MemberRow, PhoneRow, db

from .books import ERASED, book_of
from .events import Edit, Said, SheetEvent, Shift, TableWas
from .game import Game, Phone, load
from .host import host
from .log import SHEET, folded
from .runtime import runtime
from .seat_plan import SeatPlan
from .summary import summary_of
from .tokens import code_has_lapsed, new_code, new_link_tokens

MAX_SHEET_EVENTS = 20_000

_games, _events = GameRow.__table__.c, EventRow.__table__.c
_UPDATE = update(GameRow.__table__).where(_games.address == bindparam("game"))  # type: ignore[arg-type]
_LOCK = _UPDATE.values(revision=_games.revision + 1)
_APPEND = insert(EventRow.__table__)  # type: ignore[arg-type]
_COMMAND = select(_events.seq).where(
    _events.game_id == bindparam("game"), _events.command == bindparam("command")
)
# Without its `origin`, no form that is sent again can lead to it.
_NOTHING_LEFT = update(GameRow).values(
    deleted_at=ERASED,
    origin=GameRow.address,
    created_at=0,
    updated_at=0,
    rematch=None,
    seq=0,
    summary={},
    colors=None,
    seat_plan=None,
    deal=0,
    due_at=None,
)


class Writer:
    """`game` always includes what has been written so far."""

    def __init__(self, game: Game, command: str | None) -> None:
        self.game = game
        self.columns: dict[str, Any] = {}
        self._command = command

    @property
    def repeated(self) -> bool:
        keys = {"game": self.game.id, "command": self._command}
        return db.session.connection().execute(_COMMAND, keys).first() is not None

    @property
    def full(self) -> bool:
        """Whether the sheet takes no more edits, but for the one that ends the game."""
        return self.game.log.length >= MAX_SHEET_EVENTS

    def set(self, **columns: Any) -> None:
        self.columns |= {"updated_at": time.time(), **columns}
        shown = {name: value for name, value in columns.items() if name in Game.__slots__}
        self.game = replace(self.game, **shown)

    def seat(self, seat_plan: SeatPlan) -> None:
        if seat_plan != self.game.seat_plan:
            self.set(seat_plan=seat_plan, summary=summary_of(self.game.log, seat_plan))
            self.columns["seat_plan"] = seat_plan.stored()

    def append(self, deal: int, kind: str, data: dict[str, Any]) -> None:
        self.set(seq=self.game.seq + 1)
        append_event(self.game.id, self.game.seq, deal, kind, data, self._command)
        self._command = None

    def write_sheet(
        self,
        kind: Edit,
        sheet: Sheet,
        phone: Phone | None = None,
        *,
        shift: Shift | None = None,
        said: Said | None = None,
        table: TableWas | None = None,
    ) -> None:
        log = self.game.log
        if self.full and kind is not Edit.END:
            raise RuleError("This game has reached its limit of changes. Start a new one.")
        changes = changes_from(log.sheet, sheet)
        if changes or said:
            by, phone_id = (phone.player, phone.id) if phone else (None, None)
            event = SheetEvent(self.game.seq + 1, kind, changes, by, phone_id, shift, said, table)
            self.append(SHEET, kind, event.stored())
            self.game = replace(self.game, log=folded(log, [event], sheet))
            self.set(summary=summary_of(self.game.log, self.game.seat_plan))

    def lock_later_game(self, game_id: int) -> str | None:
        """One further along this game's chain of rematches. Returns the rematch of that one."""
        return db.session.scalar(select(GameRow.rematch).filter_by(id=game_id).with_for_update())

    def link_later_game(self, game_id: int, rematch: str) -> None:
        db.session.execute(update(GameRow).filter_by(id=game_id).values(rematch=rematch))


def append_event(
    game_id: int, seq: int, deal: int, kind: str, data: dict[str, Any], command: str | None = None
) -> None:
    event = {"seq": seq, "command": command, "deal": deal, "kind": kind, "data": data}
    db.session.connection().execute(_APPEND, {"game_id": game_id, "at": time.time(), **event})


@contextmanager
def writing(address: str, command: str | None = None) -> Iterator[Writer]:
    """Commits if the block `set` or appended anything, and otherwise leaves no trace."""
    process = runtime()
    try:
        # A long log takes a while to fold, and other tables would wait behind the lock.
        if not process.knows(address):
            load(address)
        # Writing first takes SQLite's write lock, or PostgreSQL's lock on this one row.
        db.session.connection().execute(_LOCK, {"game": address})
        writer = Writer(load(address), command)
        yield writer
        game = writer.game
        if not writer.columns:
            writer.game = replace(game, revision=game.revision - 1)
            return
        if code_has_lapsed(game.updated_at):
            writer.set(code=new_code())
        db.session.connection().execute(_UPDATE, {"game": address, **writer.columns})
        host().changing(address)
        db.session.commit()
    finally:
        db.session.rollback()
    process.remember(address, game.seq, game.log, game.log.size)
    host().changed(address)


def put_off(address: str, seconds: float) -> None:
    """Set when a game next acts alone, without loading it, which may be what fails.

    No page changes. A time of change in the future would pass for a clock that was set back.
    """
    now = time.time()
    changed = case((_games.updated_at > now, now), else_=_games.updated_at)
    later = _UPDATE.values(due_at=now + seconds, updated_at=changed)
    db.session.connection().execute(later, {"game": address})
    db.session.commit()


def undelete(address: str) -> None:
    """`writing` finds no deleted game, so the mark comes off first, in the same transaction."""
    db.session.connection().execute(_UPDATE, {"game": address, "deleted_at": None})
    with writing(address) as writer:
        writer.set()


@contextmanager
def refreshing(game_ids: Collection[int]) -> Iterator[None]:
    """Lock these games for a change to who is in them, commit it, and tell their watchers.

    Nothing was played, so they keep their order in History.
    """
    # In one order, so that two callers cannot each hold a game that the other is waiting for.
    in_order = select(GameRow.id).where(GameRow.id.in_(game_ids)).order_by(GameRow.id)
    lock = update(GameRow).where(GameRow.id.in_(in_order.with_for_update()))
    lock = lock.values(revision=GameRow.revision + 1).returning(GameRow.address)
    try:
        addresses = db.session.scalars(lock.execution_options(synchronize_session=False)).all()
        yield
        for address in addresses:
            host().changing(address)
        db.session.commit()
    finally:
        db.session.rollback()
    for address in addresses:
        host().changed(address)


@contextmanager
def moving(device: str, *other_books: ColumnElement[bool]) -> Iterator[MemberRow]:
    """For a phone that changes books: `refreshing` its games, with it and the books locked too."""
    games = db.session.scalars(select(PhoneRow.game_id).filter_by(device=device)).all()
    with refreshing(games):
        book_of(device)
        member = select(MemberRow).filter_by(device=device).with_for_update()
        found = db.session.scalars(member.execution_options(populate_existing=True)).one()
        books = select(BookRow.id).where(or_(BookRow.id == found.book_id, *other_books))
        db.session.execute(books.order_by(BookRow.id).with_for_update())
        yield found


def mark_deleted(game_ids: Collection[int], deleted_at: float | None) -> None:
    """Delete these games at once, or with None bring them back."""
    with refreshing(game_ids):
        marked = update(GameRow).where(GameRow.id.in_(game_ids)).values(deleted_at=deleted_at)
        db.session.connection().execute(marked)


def empty_rows(game_ids: Collection[int]) -> None:
    """Of deleted games, in the transaction that erases the last of their logs."""
    db.session.execute(_NOTHING_LEFT.where(GameRow.id.in_(game_ids)))


def seat_new_games(seat_plans: Mapping[int, SeatPlan]) -> None:
    """By each game's id, in the transaction that adds them."""
    rows = [{"id": game, "seat_plan": plan.stored()} for game, plan in seat_plans.items()]
    db.session.execute(update(GameRow), rows)


def renew_links(*games: ColumnElement[bool]) -> None:
    """For games that `refreshing` has locked. A code that has lapsed opens nothing anyway."""
    found = db.session.execute(select(GameRow.id, GameRow.code, GameRow.updated_at).where(*games))
    rows = [
        {"id": game, "code": code if code_has_lapsed(at) else new_code(), **new_link_tokens()}
        for game, code, at in found.all()
    ]
    if rows:
        db.session.execute(update(GameRow), rows)


def recolor(colors: Mapping[int, dict[str, Any]], on_screen: Collection[int]) -> None:
    """By each game's id. Only the games `on_screen` have watchers who need to hear of it."""
    by_id = update(GameRow.__table__).where(_games.id == bindparam("game"))  # type: ignore[arg-type]
    with refreshing(on_screen):
        rows = [{"game": game, "colors": colors[game]} for game in sorted(colors)]
        db.session.connection().execute(by_id, rows)


def store_summaries(
    summaries: Mapping[int, dict[str, Any]], still_old: ColumnElement[bool]
) -> None:
    """By each game's id. A game that has changed meanwhile has written its own summary."""
    for game, summary in summaries.items():
        renewed = update(GameRow).where(still_old, GameRow.id == game).values(summary=summary)
        db.session.connection().execute(renewed)
    db.session.commit()

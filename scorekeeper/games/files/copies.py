"""A book's copies of games, read many at a time and without the cache that play depends on."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cached_property, partial
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Text, cast, func, select
from sqlalchemy.orm import aliased

from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.sheet.changes import Cell, sheet_of
from scorekeeper.rules.standings import Status
from scorekeeper.store.damage import read_json
from scorekeeper.store.database import sqlite_file
from scorekeeper.store.models import BookGameRow, EventRow, GameRow, db

from ..core.books import its_book
from ..core.deals import DEAL, Deal, deals_in
from ..core.events import Edit, SheetEvent
from ..core.game import Role
from ..core.log import SHEET, Log, folded
from ..core.seat_plan import SeatPlan
from ..digital.hands import dealt

# In place of a deal's number, for the part of a log that tells of the game's other copies.
COPIES = -2
# How a stored edit begins if it changed a cell. One that begins otherwise is decoded to find out.
_CHANGED_A_CELL = '{"changes": [['


class Meeting(StrEnum):
    """What became of a file's copy. Each but an offer has the file's `marks`."""

    TAKEN = "taken"
    DECLINED = "declined"
    # It went another way, and its `file` waits for an answer.
    OFFERED = "offered"


def mark_of(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=5).hexdigest()


class _Event(NamedTuple):
    seq: int
    deal: int
    kind: str
    data: Any


class Copy:
    """`row` is the game's, with the book's `role` in it and whether that has it `listed`.

    Its events are `stored`, with their data as text, which is decoded only when it is needed.
    """

    def __init__(self, row: Any, stored: Sequence[Any], decode: Callable[[str], Any]) -> None:
        self.row, self._stored, self._decode = row, stored, decode
        self.seat_plan: SeatPlan | None = row.seat_plan and SeatPlan.restored(row.seat_plan)

    @cached_property
    def _events(self) -> list[_Event]:
        # As one list, which is far quicker than one by one.
        texts = ",".join(text for _seq, _deal, _kind, text, _at, _game in self._stored)
        decoded = zip(self._stored, self._decode(f"[{texts}]"), strict=True)
        return [_Event(seq, deal, kind, data) for (seq, deal, kind, _, _, _), data in decoded]

    @property
    def removed(self) -> bool:
        return self.row.deleted_at is not None or not self.row.listed

    @property
    def shut_out(self) -> bool:
        return bool(self.row.role == Role.REMOVED)

    @cached_property
    def cells(self) -> dict[Cell, Any]:
        """One that was filled and then emptied holds None."""
        last = {
            (field, hand, player): new
            for event in self._events
            if event.deal == SHEET
            for field, hand, player, _old, new in event.data["changes"]
        }
        whole = {"changes": [[*cell, None, new] for cell, new in last.items()], "by": None}
        return {cell: new for cell, _old, new in SheetEvent.restored(1, Edit.START, whole).changes}

    @cached_property
    def sheet(self) -> Sheet:
        return sheet_of(self.cells)

    @property
    def log(self) -> Log:
        events = (event for event in self._events if event.deal == SHEET)
        return folded(None, [SheetEvent.restored(e.seq, e.kind, e.data) for e in events])

    @cached_property
    def marks(self) -> list[str]:
        """One for each version that this copy has been or has turned down. Its own is the last."""
        marks: list[str] = []
        address, decode = self.row.address, self._decode
        met = {seq: decode(text) for seq, deal, _, text, _, _ in self._stored if deal == COPIES}
        # A start or an update that came from a file is the file's version, and no new one.
        from_files = {data.get("as") for data in met.values()}
        for seq, deal, kind, text, at, _game in self._stored:
            if deal == SHEET and seq not in from_files:
                if text.startswith(_CHANGED_A_CELL) or decode(text)["changes"]:
                    marks.append(mark_of(f"{address} {seq} {at}"))
            elif deal == COPIES and kind == Meeting.TAKEN:
                marks += met[seq]["marks"]
            elif deal == COPIES and kind == Meeting.DECLINED:
                marks += [*met[seq]["marks"], marks[-1]]
        return list(dict.fromkeys(reversed(marks)))[::-1]

    @property
    def offer(self) -> Any:
        """The event of the copy that waits for an answer, or None."""
        last = next((event for event in reversed(self._events) if event.deal == COPIES), None)
        return last if last and last.kind == Meeting.OFFERED else None

    @cached_property
    def deals(self) -> list[Deal]:
        return deals_in(self._events, self.row.deal)

    @cached_property
    def hand_in_play(self) -> bool:
        played_out = self.row.summary["status"] == Status.FINISHED and not self.sheet.ended_early
        return bool(self.deals) and not played_out and not dealt(0, self.deals[-1]).table.over

    @property
    def a_person_has_moved(self) -> bool:
        """In the last deal. Moves that came with it, after an undo, may be a person's."""
        for event in reversed(self._events):
            if event.deal == self.row.deal and (event.kind == DEAL or "by_hand" in event.data):
                return event.kind != DEAL or bool(event.data.get("moves"))
        return False

    @property
    def finished_deals(self) -> list[Deal]:
        """A hand that is still being played is a secret."""
        return self.deals[:-1] if self.hand_in_play else self.deals


def copies_where(condition: ColumnElement[bool], device: str | None = None) -> list[Copy]:
    """In two queries, the oldest first. With a device, those of its book, even if removed."""
    games = select(GameRow.__table__).where(condition).order_by(GameRow.id)
    if device is not None:
        games = games.add_columns(BookGameRow.role, BookGameRow.listed).join(BookGameRow)
        games = games.where(BookGameRow.book_id == its_book(device))
    connection = db.session.connection()
    rows = {row.id: row for row in connection.execute(games)}
    events = defaultdict(list)
    if rows:
        c = EventRow.__table__.c
        logs = select(c.seq, c.deal, c.kind, cast(c.data, Text), c.at, c.game_id)
        logs = logs.where(c.game_id.in_(rows)).order_by(c.game_id, c.seq)
        for game, log in groupby(connection.execute(logs).all(), itemgetter(-1)):
            # A game may be played on between the two queries.
            last = rows[game].seq
            events[game] = [event for event in log if event[0] <= last]
    decode = partial(read_json, sqlite_file(db.engine.url))
    return [Copy(row, events[row.id], decode) for row in rows.values()]


def copy_at(address: str) -> Copy:
    [copy] = copies_where(GameRow.address == address)
    return copy


def waiting_ids(device: str, keeper: Role) -> Sequence[int]:
    """The games of this book for which a file's copy waits for an answer."""
    met = aliased(EventRow)
    last = select(func.max(met.seq)).where(met.game_id == GameRow.id, met.deal == COPIES)
    return db.session.scalars(
        select(GameRow.id)
        .join(BookGameRow)
        .where(BookGameRow.book_id == its_book(device), BookGameRow.role >= keeper)
        .where(BookGameRow.listed, GameRow.deleted_at.is_(None))
        .join(EventRow, EventRow.game_id == GameRow.id)
        .where(EventRow.seq == last.correlate(GameRow).scalar_subquery())
        .where(EventRow.kind == Meeting.OFFERED)
        .order_by(GameRow.id)
    ).all()

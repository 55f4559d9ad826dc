"""A book's copies of games, read many at a time and without the cache that play depends on."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import aliased

from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.sheet.changes import Cell, sheet_of
from scorekeeper.rules.standings import Status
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


class Meeting(StrEnum):
    """What became of a file's copy. Each but an offer has the file's `marks`."""

    TAKEN = "taken"
    DECLINED = "declined"
    # It went another way, and its `file` waits for an answer.
    OFFERED = "offered"


def mark_of(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=5).hexdigest()


class Copy:
    """`row` is the game's, with the book's `role` in it and whether that has it `listed`."""

    def __init__(self, row: Any, events: Sequence[Any]) -> None:
        self.row, self._events = row, events
        self.seat_plan: SeatPlan | None = row.seat_plan and SeatPlan.restored(row.seat_plan)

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
        # A start or an update that came from a file is the file's version, and no new one.
        from_files = {e.data.get("as") for e in self._events if e.deal == COPIES}
        for seq, deal, kind, data, at, _game in self._events:
            if deal == SHEET and data["changes"] and seq not in from_files:
                marks.append(mark_of(f"{self.row.address} {seq} {at}"))
            elif deal == COPIES and kind == Meeting.TAKEN:
                marks += data["marks"]
            elif deal == COPIES and kind == Meeting.DECLINED:
                marks += [*data["marks"], marks[-1]]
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
        logs = select(c.seq, c.deal, c.kind, c.data, c.at, c.game_id).where(c.game_id.in_(rows))
        for event in connection.execute(logs.order_by(c.game_id, c.seq)):
            # A game may be played on between the two queries.
            if event.seq <= rows[event.game_id].seq:
                events[event.game_id].append(event)
    return [Copy(row, events[row.id]) for row in rows.values()]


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

"""A game's score-sheet events, folded into the sheet and its standings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from sqlalchemy import bindparam, select

from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.sheet.changes import Cell, Change, sheet_of
from scorekeeper.rules.standings import Standings, standings
from scorekeeper.store.models import EventRow, db

from . import claims
from .claims import HandClaims
from .events import SheetEvent

SHEET = 0
CELLS_AN_EDIT = 50

_events = EventRow.__table__.c
_EVENTS_AFTER = (
    select(_events.seq, _events.kind, _events.data)
    .where(_events.game_id == bindparam("game"), _events.deal == bindparam("deal"))
    .where(_events.seq > bindparam("after"), _events.seq <= bindparam("until"))
    .order_by(_events.seq)
)


def stored_events(game_id: int, deal: int, after: int, until: int) -> Sequence[Any]:
    span = {"game": game_id, "deal": deal, "after": after, "until": until}
    return db.session.connection().execute(_EVENTS_AFTER, span).all()


@dataclass(frozen=True, slots=True)
class Log:
    """`events` leaves out those that changed nothing, such as a second phone's same entry."""

    events: tuple[SheetEvent, ...]
    cells: Mapping[Cell, Any]
    sheet: Sheet
    claims: tuple[HandClaims, ...]
    # Every event counts, even one that changed nothing, and one that moved many hands as many.
    length: int
    # The seq of the last event that gave hands other numbers, or 0.
    renumbered_at: int

    @property
    def standings(self) -> Standings:
        return standings(self.sheet)

    @property
    def size(self) -> int:
        """What it counts for in a process's cache."""
        return len(self.events) + len(self.cells)

    def since(self, seq: int) -> Iterator[SheetEvent]:
        """The newest first."""
        return takewhile(lambda event: event.seq > seq, reversed(self.events))

    def changes_since(self, seq: int) -> Iterator[Change]:
        return (change for event in self.since(seq) for change in event.changes)

    def claims_in(self, hand: int) -> HandClaims:
        return self.claims[hand - 1] if 1 <= hand <= len(self.claims) else {}


def folded(log: Log | None, events: Sequence[SheetEvent], sheet: Sheet | None = None) -> Log:
    """Whoever already has the `sheet` that these events lead to can save rebuilding it."""
    if log and not events:
        return log
    cells, hands = (dict(log.cells), list(log.claims)) if log else ({}, [])
    for event in events:
        cells.update((change.cell, change.after) for change in event.changes)
        claims.fold(hands, event, cells)
    return Log(
        events=(*(log.events if log else ()), *(event for event in events if event.changes)),
        cells=cells,
        sheet=sheet or sheet_of(cells),
        claims=tuple(hands),
        length=(log.length if log else 0)
        + sum(1 + len(e.changes) // CELLS_AN_EDIT for e in events),
        renumbered_at=max(
            [log.renumbered_at if log else 0, *(e.seq for e in events if e.renumbers_from)]
        ),
    )

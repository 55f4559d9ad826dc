"""A game's score-sheet events, folded into the sheet and its standings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, select

from ..rules.changes import Cell, sheet_of
from ..rules.sheet import Sheet
from ..rules.standings import Standings, standings
from ..store.models import EventRow, db
from .events import Event

SHEET = 0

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
    events: tuple[Event, ...]
    cells: Mapping[Cell, Any]
    sheet: Sheet

    @property
    def standings(self) -> Standings:
        return standings(self.sheet)

    @property
    def size(self) -> int:
        """What it counts for in a process's cache."""
        return len(self.events) + len(self.cells)

    def changed_since(self, seq: int) -> set[Cell]:
        return {change.cell for e in self.events if e.seq > seq for change in e.changes}


def folded(log: Log | None, events: Sequence[Event]) -> Log:
    if log and not events:
        return log
    cells = dict(log.cells) if log else {}
    for event in events:
        cells.update((change.cell, change.after) for change in event.changes)
    return Log((*(log.events if log else ()), *events), cells, sheet_of(cells))

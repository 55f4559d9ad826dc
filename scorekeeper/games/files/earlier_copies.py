"""Telling whether a sheet is a stored game as it stands, or as it stood after an earlier event."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.sheet.changes import Cell, Change, cells_of, changes_between, sheet_of

from ..core.log import Log
from .file_sheet import file_of


class _Outline:
    """Follows a sheet's changes, and sums it up at a cost that does not grow with its hands."""

    def __init__(self) -> None:
        self.cells: dict[Cell, Any] = {}
        self._columns = Counter[int]()

    def after(self, changes: Iterable[Change]) -> tuple[object, ...]:
        """Equal for sheets that give the same file, where players go by seat and not by id."""
        for cell, old, new in changes:
            self.cells[cell] = new
            for value, sign in ((old, -1), (new, 1)):
                if value is not None and cell.field in ("entry", "adjustment"):
                    self._columns[cell.player] += sign * hash((cell.hand, value))
                elif value is not None and cell.field == "dealer" and cell.hand > 1:
                    self._columns[value] += sign * hash((cell.hand,))
        value_of = self.cells.get
        roles = value_of(Cell("dealer", 1)) or 0, value_of(Cell("tie_break_winner"))
        seats = [
            (value_of(Cell("player", player=p)), self._columns[p], [p == role for role in roles])
            for p in self.cells[Cell("seats")]
        ]
        return value_of(Cell("variant")), value_of(Cell("ended_early")), seats


def ever_was(log: Log, sheet: Sheet) -> bool:
    wanted, stored = _Outline().after(changes_between({}, cells_of(sheet))), _Outline()
    return any(
        stored.after(event.changes) == wanted and file_of(sheet_of(stored.cells)) == file_of(sheet)
        for event in log.events
    )

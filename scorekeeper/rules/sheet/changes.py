"""A sheet seen as named cells, so that every edit can be logged, replayed and undone alike."""

from collections.abc import Iterable, Mapping
from itertools import takewhile
from operator import is_
from typing import Any, NamedTuple

from ..errors import RuleError
from . import Adjustment, Entry, Heading, Sheet

HEADING_CELLS = ("title", "note", "day")


class Cell(NamedTuple):
    field: str
    hand: int = 0
    player: int = 0


class Change(NamedTuple):
    """None is an empty cell."""

    cell: Cell
    before: Any
    after: Any


def cells_of(sheet: Sheet, first: int = 1) -> dict[Cell, Any]:
    """It leaves out the entries of hands before `first`."""
    cells: dict[Cell, Any] = {
        Cell("variant"): sheet.variant,
        Cell("seats"): sheet.seats,
        Cell("tie_break_winner"): sheet.tie_break_winner,
        Cell("ended_early"): sheet.ended_early or None,
        Cell("title"): sheet.heading.title or None,
        Cell("note"): sheet.heading.note or None,
        Cell("day"): sheet.heading.day,
        Cell("paper"): sheet.paper,
        Cell("computers"): sheet.computers or None,
    }
    cells |= {Cell("player", player=p): player for p, player in enumerate(sheet.players)}
    cells |= {Cell("dealer", hand): player for hand, player in sheet.dealers.items()}
    for hand, entries in enumerate(sheet.hands[first - 1 :], first):
        cells |= {Cell("entry", hand, player): entry for player, entry in entries.items()}
    for hand, adjustments in sheet.adjustments.items():
        cells |= {Cell("adjustment", hand, player): each for player, each in adjustments.items()}
    return cells


def sheet_of(cells: Mapping[Cell, Any]) -> Sheet:
    players, dealers = {}, {}
    hands: dict[int, dict[int, Entry]] = {}
    adjustments: dict[int, dict[int, Adjustment]] = {}
    for (field, hand, player), value in cells.items():
        if value is None:
            continue
        if field == "entry":
            hands.setdefault(hand, {})[player] = value
        elif field == "player":
            players[player] = value
        elif field == "dealer":
            dealers[hand] = value
        elif field == "adjustment":
            adjustments.setdefault(hand, {})[player] = value
    return Sheet(
        cells[Cell("variant")],
        players=tuple(players[player] for player in sorted(players)),
        seats=cells[Cell("seats")],
        hands=tuple(hands.get(hand, {}) for hand in range(1, max(hands, default=0) + 1)),
        dealers=dealers,
        tie_break_winner=cells.get(Cell("tie_break_winner")),
        ended_early=bool(cells.get(Cell("ended_early"))),
        adjustments=adjustments,
        heading=Heading(
            cells.get(Cell("title")) or "", cells.get(Cell("note")) or "", cells.get(Cell("day"))
        ),
        paper=cells.get(Cell("paper")),
        computers=cells.get(Cell("computers")) or (),
    )


def changes_between(before: Mapping[Cell, Any], after: Mapping[Cell, Any]) -> tuple[Change, ...]:
    pairs = ((cell, before.get(cell), after.get(cell)) for cell in {**before, **after})
    return tuple(
        Change(cell, old, new) for cell, old, new in pairs if old is not new and old != new
    )


def changes_from(before: Sheet, after: Sheet) -> tuple[Change, ...]:
    """An edit passes on the hands that it left alone, so those need no look at their cells."""
    first = 1 + sum(takewhile(bool, map(is_, before.hands, after.hands)))
    return changes_between(cells_of(before, first), cells_of(after, first))


def undo(sheet: Sheet, changes: Iterable[Change], entered_since: bool = True) -> Sheet:
    """Take changes back. That is a change like any other, so it too can be undone.

    With nothing `entered_since`, the earlier rules get back the very entries that they had.
    """
    cells = cells_of(sheet)
    for cell, before, after in changes:
        if cells.get(cell) != after:
            raise RuleError("That has been changed since, so it cannot be undone.")
        cells[cell] = before
    restored = sheet_of(cells)
    if entered_since:
        sheet.check_change_to(restored.variant)
    restored.check()
    return restored

"""Finding the headings of a table of results, and what each column holds."""

from dataclasses import dataclass

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import check_names, look_of

from .cells import TOP_ROWS, Row
from .dates import days_in
from .formulas import unguarded
from .words import Meaning, is_figure, meaning_of

# How many rows under the headings may pass before one has totals.
_NEAR = 5


@dataclass(frozen=True, slots=True)
class Columns:
    """`unread` are the headings of those that hold nothing of a game, by column."""

    players: dict[int, str]
    day: int | None
    winner: int | None
    title: int | None
    note: int | None
    unread: dict[int, str]
    unheaded: frozenset[int]


def headings_in(rows: list[Row]) -> list[int]:
    """Where each table starts. One worksheet may have several, under one another."""
    for first, row in enumerate(rows[:TOP_ROWS]):
        below = rows[first + 1 : first + 1 + _NEAR]
        names = _names(row)
        if len(names) < 2 or not below or _says_so(below[0]):
            continue
        # A column of winners leaves no doubt, even over a row with a slip in it.
        least = 1 if Meaning.WINNER in _meanings(row) else 2
        has_totals = any(sum(is_figure(r.cell(c)) for c in names) >= least for r in below)
        if has_totals and (_says_so(row) or _dated(below[0]) is not None):
            return [first, *(at for at in range(first + 1, len(rows)) if _says_so(rows[at]))]
    return []


def _names(row: Row) -> dict[int, str]:
    cells = {column: row.cell(column) for column in range(len(row.cells))}
    return {c: cell for c, cell in cells.items() if not meaning_of(cell) and not is_figure(cell)}


def _meanings(row: Row) -> set[Meaning | None]:
    return {meaning_of(row.cell(column)) for column in range(len(row.cells))}


def _says_so(row: Row) -> bool:
    if sum(map(is_figure, row.cells)) > 1:
        return False
    return bool(_meanings(row) & {Meaning.DATE, Meaning.WINNER}) and len(_names(row)) > 1


def _dated(row: Row) -> int | None:
    return next((column for column in range(len(row.cells)) if days_in(row.cell(column))), None)


def columns_of(headings: Row, rows: list[Row]) -> Columns:
    width = max(len(row.cells) for row in (headings, *rows))
    meanings = [meaning_of(headings.cell(column)) for column in range(width)]

    def headed(meaning: Meaning) -> list[int]:
        return [column for column, each in enumerate(meanings) if each is meaning]

    def figures(column: int) -> set[bool]:
        """Whether it has cells that are figures, and cells that are not."""
        cells = (row.cell(column) for row in rows)
        return {is_figure(cell) for cell in cells if meaning_of(cell) is not Meaning.ABSENT}

    # "Day" may hold weekdays beside "Date", and the dates may have any heading or none.
    dated = _dated(rows[0]) if rows else None
    days = headed(Meaning.DATE)
    day = dated if dated in days or not days else days[0]
    winner = next(iter(headed(Meaning.WINNER)), None)
    winners = {look_of(row.cell(winner)) for row in rows} - {""}
    players = {}
    for column in set(range(width)) - {day, winner}:
        name, meaning = headings.cell(column), meanings[column]
        # Whoever won is a player, even with a name like "Tag" or nothing but slips for totals.
        if look_of(name) in winners or not (meaning or figures(column) == {False}):
            players[column] = unguarded(name)
    check_names(players.values(), look_of)
    if len(headed(Meaning.WINNER)) > 1:
        raise RuleError("Two columns name the winner. Keep one of them.")
    # A column headed "Game" may only count them.
    titles = (c for c in headed(Meaning.TITLE) if c not in players and False in figures(c))
    title = next(titles, None)
    note = next((c for c in headed(Meaning.NOTE) if c not in players), None)
    others = sorted(set(range(width)) - {day, winner, title, note, *players})
    first = next(column for column in range(width) if headings.cell(column))
    return Columns(
        dict(sorted(players.items())),
        day,
        winner,
        title,
        note,
        unread={column: headings.cell(column) for column in others if headings.cell(column)},
        unheaded=frozenset(c for c in others if c > first and not headings.cell(c)),
    )

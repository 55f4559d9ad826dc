"""Past results, with a row for each game."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import look_of, plain
from scorekeeper.rules.sheet import Heading, Sheet
from scorekeeper.rules.sheet.paper import paper_sheet

from . import MAX_GAMES
from .cells import Row, RowError, Worksheet, place_of
from .columns import Columns, columns_of, headings_in
from .dates import Days, Order, days_in
from .formulas import unguarded
from .words import Meaning, figure_in, is_figure, meaning_of


@dataclass(frozen=True, slots=True)
class Result:
    """One row. Its `sheet` lacks the date, and also the winner unless the row `says_who_won`."""

    worksheet: str
    row: int
    sheet: Sheet
    says_who_won: bool
    written_day: str
    days: Days

    @property
    def place(self) -> RuleError:
        return place_of(self.row, self.worksheet)

    def fault(self, cause: RuleError) -> RowError:
        return RowError(self.row, cause, self.worksheet)

    def day(self, order: Order) -> date:
        if not self.days:
            raise RuleError("The date is missing.")
        if order not in self.days:
            raise RuleError(
                "“%(text)s” has its day and month the other way round.", text=self.written_day
            )
        # Somewhere it is tomorrow already.
        if self.days[order] > datetime.now(UTC).date() + timedelta(1):
            raise RuleError("“%(text)s” is in the future.", text=self.written_day)
        return self.days[order]


@dataclass(slots=True)
class Results:
    """`left_out` names the rows, columns and worksheets that hold nothing of a game."""

    games: list[Result] = field(default_factory=list)
    faults: list[RowError] = field(default_factory=list)
    left_out: list[RuleError] = field(default_factory=list)
    guessed: list[str] = field(default_factory=list)

    @property
    def order(self) -> Order | None:
        """None where the rows do not settle it, or contradict one another."""
        fitting = [o for o in Order if all(o in game.days for game in self.games if game.days)]
        return fitting[0] if len(fitting) == 1 else None if self.example else Order.DAY_FIRST

    @property
    def example(self) -> Result | None:
        """A row whose date depends on the order, with both readings if there is one."""
        depending = (g for g in self.games if len({g.days.get(order) for order in Order}) > 1)
        return max(depending, key=lambda game: len(game.days), default=None)


def results_in(worksheets: list[Worksheet]) -> Results:
    results = Results(guessed=[word for each in worksheets for word in each.guessed])
    tables = [(worksheet, headings_in(worksheet.rows)) for worksheet in worksheets]
    rows = sum(len(each.rows) - starts[0] - len(starts) for each, starts in tables if starts)
    if rows > MAX_GAMES:
        raise RuleError("A spreadsheet holds at most 5,000 games. Split it into several files.")
    for worksheet, starts in tables:
        if worksheet.rows and not starts:
            results.left_out.append(RuleError("Worksheet “%(name)s”", name=worksheet.name))
        for start, end in pairwise([*starts, len(worksheet.rows)]):
            _read_table(worksheet, worksheet.rows[start], worksheet.rows[start + 1 : end], results)
    if not results.games and not results.faults:
        raise RuleError(
            "No games were found in this. Choose a game file, a file from Download everything, or "
            "a spreadsheet (CSV or xlsx) with headings such as Date, Ana, Ben, Winner and a row "
            "for each game."
        )
    return results


def _read_table(worksheet: Worksheet, headings: Row, rows: list[Row], results: Results) -> None:
    try:
        columns = columns_of(headings, rows)
    except RuleError as cause:
        raise RowError(headings.number, cause, worksheet.name) from None
    for name in columns.unread.values():
        results.left_out.append(RuleError("Column “%(name)s”", name=name[:40]))
    for at, row in enumerate(rows):
        days = days_in(row.cell(columns.day), worksheet.epoch)
        last = at == len(rows) - 1
        if _is_no_game(row, columns, bool(days)) or (last and not days and _sums(rows, columns)):
            results.left_out.append(place_of(row.number, worksheet.name))
            continue
        try:
            results.games.append(_result(worksheet.name, row, columns, days))
        except RuleError as cause:
            results.faults.append(RowError(row.number, cause, worksheet.name))


def _is_no_game(row: Row, columns: Columns, dated: bool) -> bool:
    """A line of sums, a remark, or an evening on which nobody played."""
    labels = (row.cell(column) for column in range(len(row.cells)) if column != columns.note)
    if not dated and any(meaning_of(label) is Meaning.SUMS for label in labels):
        return True
    totals = [row.cell(column) for column in columns.players]
    if row.cell(columns.winner) or any(map(is_figure, totals)):
        return False
    return not dated or all(meaning_of(total) is Meaning.ABSENT for total in totals)


def _sums(rows: list[Row], columns: Columns) -> bool:
    """Whether the last row adds up the others, though it does not say so."""

    def adds_up(column: int) -> bool:
        cells = (row.cell(column) for row in rows)
        *above, last = (figure_in(cell) if is_figure(cell) else 0 for cell in cells)
        return sum(above) == last

    with suppress(RuleError):
        return not rows[-1].cell(columns.winner) and all(map(adds_up, columns.players))
    return False


def _result(worksheet: str, row: Row, columns: Columns, days: Days) -> Result:
    written_day = row.cell(columns.day)[:40]
    if written_day and not days:
        raise RuleError("“%(text)s” is not a date with a day, month and year.", text=written_day)
    for column in sorted(columns.unheaded):
        if is_figure(stray := row.cell(column)):
            raise RuleError("“%(text)s” is in a column with no heading.", text=stray[:20])
    totals: dict[str, int | None] = {}
    for column, name in columns.players.items():
        if meaning_of(cell := row.cell(column)) is not Meaning.ABSENT:
            with _under(name):
                totals[name] = None if cell == "?" else figure_in(cell)
    names, named = list(totals), unguarded(row.cell(columns.winner))
    if len(names) < 2:
        raise RuleError("A game needs totals for at least two players.")
    says_who_won = named != "?" and meaning_of(named) is not Meaning.ABSENT
    winner = _winner(named, names) if says_who_won else None
    heading = Heading(unguarded(row.cell(columns.title)), unguarded(row.cell(columns.note)))
    for day in days.values():
        replace(heading, day=day).check()
    heading.check()
    sheet = replace(paper_sheet(names, list(totals.values()), winner, None), heading=heading)
    return Result(worksheet, row.number, sheet, says_who_won, written_day, days)


@contextmanager
def _under(name: str) -> Iterator[None]:
    try:
        yield
    except RuleError as cause:
        raise RuleError("%(place)s: %(cause)s", place=name, cause=cause) from None


def _winner(named: str, names: list[str]) -> int | None:
    for spelling in (look_of, plain):
        alike = [player for player, name in enumerate(names) if spelling(name) == spelling(named)]
        if len(alike) == 1:
            return alike[0]
    if meaning_of(named) is Meaning.DRAW:
        return None
    raise RuleError("The winner, %(name)s, has no total in this row.", name=named[:40])

"""A spreadsheet's results, once it is settled whether the day or the month comes first."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import name_key
from scorekeeper.rules.sheet import PaperResult

from ...core.tokens import digest
from .cells import RowError
from .dates import Order
from .results import Result, Results

# Each name's key with its total.
Figures = frozenset[tuple[str, int | None]]


def figures_of(totals: Mapping[str, int | None]) -> Figures:
    return frozenset((name_key(name), total) for name, total in totals.items())


class Dated(NamedTuple):
    """`uid` comes from the date and the totals, so it is the same in every copy of the file."""

    result: Result
    day: date
    figures: Figures
    uid: str

    @property
    def paper(self) -> PaperResult:
        assert self.result.sheet.paper
        return self.result.sheet.paper

    def has(self, name: str, total: int | None) -> bool:
        return (name_key(name), total) in self.figures

    @property
    def winner(self) -> str | None:
        winner = self.paper.winner
        return None if winner is None else self.result.sheet.players[winner].name

    @property
    def lowest(self) -> int | None:
        """Who has the lowest total, if that is known and not shared."""
        totals = self.paper.totals
        lowest = min((total for total in totals if total is not None), default=None)
        return totals.index(lowest) if None not in totals and totals.count(lowest) == 1 else None


def dated(results: Results, order: Order) -> tuple[list[Dated], list[RowError]]:
    """The games that can be added, and what is wrong with each of the other rows."""
    games, faults, earlier = [], [*results.faults], Counter[str]()
    for result in results.games:
        try:
            day = result.day(order)
        except RuleError as cause:
            faults.append(result.fault(cause))
            continue
        assert result.sheet.paper
        names = (player.name for player in result.sheet.players)
        figures = figures_of(dict(zip(names, result.sheet.paper.totals, strict=True)))
        alike = digest(day.isoformat(), sorted(figures))
        games.append(Dated(result, day, figures, digest(alike, earlier[alike])))
        earlier[alike] += 1
    return games, sorted(faults, key=lambda fault: (fault.worksheet, fault.row))

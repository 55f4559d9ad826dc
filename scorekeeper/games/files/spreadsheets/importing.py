"""Adding a spreadsheet's results to a book, each of them once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time
from typing import NamedTuple

from sqlalchemy import select

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import name_key
from scorekeeper.rules.sheet import PaperResult
from scorekeeper.store.models import GameRow, db

from ...core.books import games_in
from ...core.tokens import digest
from .. import bulk
from .cells import RowError
from .dates import Order
from .imports import origin_in
from .results import Result, Results


class Dated(NamedTuple):
    """`uid` comes from the date and the totals, so it is the same in every copy of the file."""

    result: Result
    day: date
    uid: str

    @property
    def paper(self) -> PaperResult:
        assert self.result.sheet.paper
        return self.result.sheet.paper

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
        game = Dated(result, day, "")
        names = (name_key(player.name) for player in result.sheet.players)
        alike = digest(day.isoformat(), sorted(zip(names, game.paper.totals, strict=True)))
        games.append(game._replace(uid=digest(alike, earlier[alike])))
        earlier[alike] += 1
    return games, sorted(faults, key=lambda fault: (fault.worksheet, fault.row))


def new_to(device: str, games: Sequence[Dated]) -> list[Dated]:
    uids = select(GameRow.uid).where(GameRow.uid.in_([game.uid for game in games]))
    known = set(db.session.scalars(uids.where(games_in(device))))
    return [game for game in games if game.uid not in known]


def add(
    device: str, import_id: str, games: Sequence[Dated], winners: Mapping[str, int | None]
) -> None:
    """`winners` go by `uid`, for the rows that name none."""
    new = []
    for game in new_to(device, games):
        sheet, paper = game.result.sheet, game.paper
        if not game.result.says_who_won:
            paper = replace(paper, winner=winners[game.uid])
        sheet = replace(sheet, heading=replace(sheet.heading, day=game.day), paper=paper)
        # Games of one day keep the order of their rows.
        started = datetime.combine(game.day, time(12), UTC).timestamp() + game.result.row / 100
        new.append(bulk.NewGame(sheet, origin_in(import_id, device, game.uid), game.uid, started))
    bulk.add_games(device, new)

"""Which of a spreadsheet's rows a book has already, and which look like its games corrected."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import select

from scorekeeper.rules.names import name_key
from scorekeeper.rules.sheet.changes import Cell, sheet_of
from scorekeeper.store.models import BookGameRow, GameRow, db

from ...core.books import games_in, its_book
from ...core.days import day_of
from ...core.game import Role
from ...core.summary import take_results
from ..copies import Copy, copies_where
from .dated_rows import Dated, Figures, figures_of
from .imports import import_in

# However many games share a day or their totals, a row is held against only so many.
MOST_COMPARED = 50


class Earlier(NamedTuple):
    """A finished game of the book. One from paper is `correctable`, if the book may change it."""

    address: str
    day: date
    totals: dict[str, int | None]
    figures: Figures
    winner: str | None
    import_id: str | None
    correctable: bool


class Change(NamedTuple):
    """A row that the book lacks. It may correct an `earlier` game, or even `likely` does.

    Where `only_the_winner` differs, it cannot be another game.
    """

    game: Dated
    earlier: Earlier | None = None
    likely: bool = False
    only_the_winner: bool = False

    @property
    def suggested_winner(self) -> int | None:
        """The earlier game's, by name or else by total."""
        if self.earlier and (winner := self.earlier.winner):
            names = [name_key(player.name) for player in self.game.result.sheet.players]
            if name_key(winner) in names:
                return names.index(name_key(winner))
            if (total := self.earlier.totals[winner]) in self.game.paper.totals:
                return self.game.paper.totals.index(total)
        return self.game.lowest


def changes_in(games: Sequence[Dated], device: str, keeper: Role) -> list[Change]:
    """In the order of the rows. No game of the book stands for two of them."""
    others = _finished_games(device, keeper)
    known = {game.uid: others.pop(game.uid) for game in games if game.uid in others}
    twins = defaultdict(list)
    for earlier in others.values():
        twins[earlier.day, earlier.figures].append(earlier)
    for game in games:
        if game.uid not in known and (alike := twins.get((game.day, game.figures))):
            known[game.uid] = alike.pop()
    changes = {change.game.uid: change for change in _with_other_winners(games, known)}
    rest = _Unclaimed([earlier for alike in twins.values() for earlier in alike])
    continued = {earlier.import_id for earlier in known.values() if earlier.import_id}
    unknown = sorted((g for g in games if g.uid not in known), key=rest.likeness, reverse=True)
    changes |= {game.uid: rest.claim(game, continued) for game in unknown}
    return [changes[game.uid] for game in games if game.uid in changes]


def _finished_games(device: str, keeper: Role) -> dict[str, Earlier]:
    """By `uid`."""
    games = select(GameRow.uid, GameRow.address, GameRow.origin, GameRow.created_at)
    games = games.add_columns(GameRow.summary, BookGameRow.role).join(BookGameRow)
    games = games.where(BookGameRow.book_id == its_book(device), games_in(device))
    found = {}
    for row in db.session.connection().execute(games.order_by(BookGameRow.role, GameRow.id)):
        if row.summary.get("results"):
            results = take_results(row.summary)
            totals = {result.name: result.total for result in results}
            found[row.uid] = Earlier(
                row.address,
                day_of(row),
                totals,
                figures_of(totals),
                winner=next((result.name for result in results if result.won), None),
                import_id=import_in(row.origin),
                correctable="paper" in row.summary and row.role >= keeper,
            )
    return found


def _with_other_winners(games: Sequence[Dated], known: dict[str, Earlier]) -> Iterator[Change]:
    """Not where the game once had the row's winner, since then it was corrected in the app."""
    differing = {
        earlier.address: Change(game, earlier, likely=True, only_the_winner=True)
        for game in games
        if (earlier := known.get(game.uid)) and earlier.correctable and game.result.says_who_won
        if name_key(earlier.winner or "") != name_key(game.winner or "")
    }
    for copy in copies_where(GameRow.address.in_(differing)) if differing else ():
        change = differing[copy.row.address]
        if name_key(change.game.winner or "") not in _winners_so_far(copy):
            yield change


def _winners_so_far(copy: Copy) -> Iterator[str]:
    cells: dict[Cell, Any] = {}
    for event in copy.log.events:
        cells.update((change.cell, change.after) for change in event.changes)
        sheet = sheet_of(cells)
        winner = sheet.paper.winner if sheet.paper else None
        yield "" if winner is None else name_key(sheet.players[winner].name)


class _Unclaimed:
    """The games from paper that no row stands for."""

    def __init__(self, games: Sequence[Earlier]) -> None:
        self._by_day = defaultdict[date, dict[str, Earlier]](dict)
        self._by_figures = defaultdict[Figures, dict[str, Earlier]](dict)
        for game in games:
            if game.correctable:
                self._by_day[game.day][game.address] = game
                self._by_figures[game.figures][game.address] = game

    def likeness(self, game: Dated) -> int:
        """The most totals that one of them shares with it."""
        alike = self._by_figures[game.figures]
        return len(game.figures) if alike else self._nearest_that_day(game)[0]

    def claim(self, game: Dated, continued: set[str]) -> Change:
        """`continued` are the imports that other rows of this spreadsheet came in with."""
        change = self._on_its_day(game, continued) or self._on_another_day(game, continued)
        if change and (earlier := change.earlier):
            del self._by_day[earlier.day][earlier.address]
            del self._by_figures[earlier.figures][earlier.address]
        return change or Change(game)

    def _nearest_that_day(self, game: Dated) -> tuple[int, Earlier | None]:
        """With how many totals it shares. Those go without names, which may be what was edited."""
        totals = _known_totals(game.figures)
        that_day = islice(self._by_day[game.day].values(), MOST_COMPARED)
        shares = (((totals & _known_totals(each.figures)).total(), each) for each in that_day)
        return max(shares, key=itemgetter(0), default=(0, None))

    def _on_its_day(self, game: Dated, continued: set[str]) -> Change | None:
        shared, earlier = self._nearest_that_day(game)
        half = max(_known_totals(game.figures).total(), 1) / 2
        # Its row has gone from the spreadsheet, and this one has come.
        replaced = earlier is not None and earlier.import_id in continued
        if replaced or shared >= half:
            return Change(game, earlier, likely=shared > half or (replaced and shared > 0))
        return None

    def _on_another_day(self, game: Dated, continued: set[str]) -> Change | None:
        """Two totals often come again by chance."""
        known = _known_totals(game.figures).total()
        for earlier in islice(self._by_figures[game.figures].values(), MOST_COMPARED):
            replaced = earlier.import_id in continued
            if known > (1 if replaced else 2):
                return Change(game, earlier, likely=replaced)
        return None


def _known_totals(figures: Figures) -> Counter[int]:
    return Counter(total for _name, total in figures if total is not None)

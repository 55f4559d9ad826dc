"""Each person's color in a book, and keeping its games in step with that."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from scorekeeper.store.models import BookGameRow, MemberRow, db

from ..core.colors import at_one_table, in_order_of_choice, stored_colors
from ..core.game import Game, Role
from ..core.writing import recolor
from .listing import names_and_colors
from .people import People, people_of


class Company(NamedTuple):
    """Who played in a game, and its stored colors. These sort in a palette's order of arrival."""

    visiting: bool
    game: int
    names: Sequence[str]
    colors: str | None


class Palette:
    """People keep the color of the first game that the book has of them, and its own come first.

    When two of one color meet, whoever came later takes another for good.
    """

    def __init__(self, games: Iterable[Company], people: People) -> None:
        self._people = people
        self._colors: dict[str, int] = {}
        had, met = self._read(games)
        self._arrival = {person: place for place, person in enumerate(met)}
        for person in filter(had.__contains__, met):
            if had[person] not in map(self._colors.get, met[person]):
                self._colors[person] = had[person]
        used = Counter(self._colors.values())
        for person in met:
            if person not in self._colors:
                taken = set(map(self._colors.get, met[person]))
                choice = in_order_of_choice(person)
                free = [color for color in choice if color not in taken]
                color = min(free, key=used.__getitem__, default=had.get(person, choice[0]))
                self._colors[person] = color
                used[color] += 1

    def _read(self, games: Iterable[Company]) -> tuple[dict[str, int], dict[str, set[str]]]:
        """The color that each has had, and whom each has met, in their order of arrival."""
        had: dict[str, int] = {}
        met: dict[str, set[str]] = defaultdict(set)
        tables, colored = set(), set[str]()
        for _visiting, _game, names, colors in sorted(games):
            if (table := frozenset(names)) not in tables:
                tables.add(table)
                persons = [self._people[name] for name in names]
                for person in persons:
                    met[person].update(persons)
            if not table <= colored:
                for name, color in stored_colors(colors).items():
                    if name in table:
                        colored.add(name)
                        had.setdefault(self._people[name], color)
        return had, met

    def of(self, name: str) -> int:
        person = self._people[name]
        return self._colors[person] if person in self._colors else in_order_of_choice(person)[0]

    def at_table(self, names: Sequence[str]) -> dict[str, int]:
        """Only in a book of more people than colors can someone have to give way for a game."""
        in_turn = sorted(names, key=lambda name: self._arrival.get(self._people[name], 0))
        return at_one_table(in_turn, {name: self.of(name) for name in names})


def palette_of(listed: Sequence[Any], people: People) -> Palette:
    games = (Company(g.role < Role.HOST, g.id, g.summary["names"], g.colors) for g in listed)
    return Palette(games, people)


def keep_colors(device: str) -> dict[int, dict[str, Any]]:
    """Give the games that this device's book hosts its colors. Returns them by the game's id."""
    # The same people play again and again, so games that are alike are worked out once.
    alike, unfinished = defaultdict(list), set()
    for game, role, is_unfinished, names, colors in names_and_colors(device):
        alike[role < Role.HOST, names, colors].append(game)
        if is_unfinished:
            unfinished.add(game)
    companies = [
        (Company(visiting, min(games), json.loads(names), colors), games)
        for (visiting, names, colors), games in alike.items()
    ]
    palette = Palette((company for company, _games in companies), people_of(device))
    kept: dict[int, dict[str, Any]] = {}
    changed, on_screen = [], set()
    for company, games in companies:
        if not company.visiting:
            settled = {"kept": palette.at_table(company.names)}
            kept |= dict.fromkeys(games, settled)
            if json.loads(company.colors or "{}") != settled:
                changed += games
                if _changes(stored_colors(company.colors), settled["kept"]):
                    on_screen |= unfinished.intersection(games)
    _store({game: kept[game] for game in changed}, sorted(on_screen))
    return kept


def _changes(before: Any, after: dict[str, int]) -> bool:
    return any(before.get(name, color) != color for name, color in after.items())


def _store(colors: dict[int, dict[str, Any]], on_screen: Sequence[int] = ()) -> None:
    # A page has to open even on a full disk. The same colors are worked out next time.
    with suppress(OperationalError):
        if colors:
            recolor(colors, on_screen)


def in_color(game: Game) -> Game:
    """With a settled color for every player, which takes a query only when one is new."""
    kept = (game.colors or {}).get("kept", ())
    if all(player.name in kept for player in game.sheet.players):
        return game
    host = db.session.scalar(
        select(MemberRow.device)
        .join(BookGameRow, BookGameRow.book_id == MemberRow.book_id)
        .where(BookGameRow.game_id == game.id, BookGameRow.role == Role.HOST, BookGameRow.listed)
        .order_by(MemberRow.id)
        .limit(1)
    )
    colors = keep_colors(host).get(game.id) if host else None
    if colors is None:
        colors = {"kept": game.colors_by_name}
        _store({game.id: colors})
    return replace(game, colors=colors)

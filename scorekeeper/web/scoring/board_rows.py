"""What the board says of each player. static/js/scoring/board-view.js forecasts the same."""

from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from flask_babel import gettext as _
from markupsafe import Markup

from scorekeeper.games.core.game import Game
from scorekeeper.rules.standings import Standing, Standings, Status
from scorekeeper.web.text.numbers_dates import signed

from ..text.hues import book_hue, token


class LastHand(NamedTuple):
    points: int
    made: bool
    went_out: bool


class Row(NamedTuple):
    standing: Standing
    hue: str
    # Its own, since a row is cached by these facts and initials depend on the other names.
    token: Markup
    duty: str
    leads: bool
    last: LastHand | None
    moved_on: bool


def board_rows(game: Game, first: int | None) -> list[Row]:
    """In seat order from `first` during play, and by rank afterwards."""
    rows = _in_seat_order(game)
    if game.standings.status is not Status.PLAYING:
        return sorted(rows, key=lambda row: row.standing.rank)
    start = next((place for place, row in enumerate(rows) if row.standing.player == first), 0)
    return [*rows[start:], *rows[:start]]


# Every phone at a table asks for this at the same moment.
@cached(LRUCache(64), key=lambda game: (game.address, game.seq, str(game.colors)), lock=Lock())
def _in_seat_order(game: Game) -> list[Row]:
    standings, colors = game.standings, game.colors_by_name
    anyone_behind = any(each.rank > 1 and each.in_game for each in standings.players)
    return [
        Row(
            each,
            book_hue(colors[each.name]),
            token(each.name, book_hue(colors[each.name]), colors),
            duty(game, each.player),
            each.rank == 1 and anyone_behind,
            last_hand(standings, each.player),
            moved_on(standings, each.player),
        )
        for each in standings.players
    ]


def last_hand(standings: Standings, player: int) -> LastHand | None:
    """Nothing for someone whom it passed by."""
    line = standings.lines[-1].get(player) if standings.lines else None
    if line is None or (line.entry.sat_out and not line.points):
        return None
    return LastHand(line.points, line.entry.made, line.entry.went_out)


def last_mark(last: LastHand | None, count_points: bool) -> str:
    if last is None:
        return ""
    if not count_points:
        return "✓" if last.made else "✗"
    return _("out") if last.went_out and not last.points else signed(last.points, plus=True)


def duty(game: Game, player: int) -> str:
    standings, sheet = game.standings, game.sheet
    if player in (standings.dealer, standings.starter):
        return "deals" if player == standings.dealer else "starts"
    playing = standings.status is Status.PLAYING
    who = sheet.players[player]
    return "away" if playing and who.left is None and not who.plays(sheet.open_hand) else ""


def moved_on(standings: Standings, player: int) -> bool:
    """They are on this phase because the last hand was one miss too many."""
    if standings.status is not Status.PLAYING or not standings.lines:
        return False
    line = standings.lines[-1].get(player)
    return bool(line and line.let_through and line.completed == standings.of(player).completed)

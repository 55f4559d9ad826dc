"""Downloading one game's sheet for a spreadsheet, with a row for each entry."""

import csv
import io
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from babel import Locale
from babel.numbers import get_decimal_symbol
from flask import Blueprint, Response
from flask_babel import gettext as _

from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.files.spreadsheets.formulas import guarded, guarded_json

from ..scoring.sheet_grid import agreed_rows
from ..text.language import region_locale
from .downloads import download

blueprint = Blueprint("sheet_csv", __name__)


@blueprint.get("/g/<token:address>/sheet.csv")
def spreadsheet(game: Game, phone: Phone) -> Response:
    text = io.StringIO()
    rows = csv.writer(text, delimiter=_separator(region_locale()))
    headings = _("Hand"), _("Player"), _("Phase"), _("Made the phase"), _("Points"), _("Total")
    rows.writerow([*headings, _("Game")])
    first, *others = [*_paper_rows(game), *_rows(game)] or [[""] * len(headings)]
    rows.writerows([[*first, _rest(game)], *([*row, ""] for row in others)])
    # Without the byte-order mark, Excel misreads accents.
    return download(game, "csv", text.getvalue().encode("utf-8-sig"), "text/csv")


def _separator(locale: Locale) -> str:
    """Excel goes by the region: a semicolon where decimals have a comma, and for the Swiss."""
    semicolon = get_decimal_symbol(locale) == "," or locale.territory in ("CH", "LI")
    return ";" if semicolon else ","


def _paper_rows(game: Game) -> Iterator[list[object]]:
    if paper := game.sheet.paper:
        for player in game.sheet.seats:
            step, total = paper.last_steps[player], paper.totals[player]
            phase = "" if step is None else game.sheet.variant.number(step)
            yield ["", guarded(game.name(player)), phase, "", total, total]


def _rows(game: Game) -> Iterator[list[object]]:
    sheet, lines, agreed = game.sheet, game.standings.lines, agreed_rows(game.sheet)
    for hand, entries in enumerate([*sheet.hands, {}], 1):
        for row in agreed.get(hand, ()):
            label = _("start") if row.start else _("adjusted")
            for player, cell in row.cells.items():
                before = hand if row.start else cell.hand
                name = guarded(game.name(player))
                yield [before, name, cell.phase, label, cell.points, cell.total]
        counted = lines[hand - 1] if hand <= len(lines) else {}
        for player in sheet.seats:
            line = counted.get(player)
            if entry := line.entry if line else entries.get(player):
                made = _("sat out") if entry.sat_out else _("yes") if entry.made else _("no")
                if line and line.let_through:
                    made = _("%(entry)s, moves on", entry=made)
                step = line.step if line else entry.step
                phase = "" if step is None else sheet.variant.number(step)
                score = (line.points, line.total) if line else (entry.points, "")
                figures = score if sheet.variant.count_points else ("", "")
                yield [hand, guarded(game.name(player)), phase, made, *figures]


def _rest(game: Game) -> str:
    """All of the game that the other columns do not tell, as a game file has it."""
    from scorekeeper.games.files.file_sheet import computers_of, file_of

    file = file_of(replace(game.sheet, hands=(), adjustments={}))
    file.id, file.started = game.uid, datetime.fromtimestamp(int(game.created_at), UTC)
    file.computers = computers_of(game.sheet, game.seat_plan)
    return guarded_json(file.model_dump_json(exclude_defaults=True))

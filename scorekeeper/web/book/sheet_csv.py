"""Downloading one game's sheet for a spreadsheet, with a row for each entry."""

import csv
import io
from collections.abc import Iterator

from babel import Locale
from babel.numbers import get_decimal_symbol
from flask import Blueprint, Response
from flask_babel import gettext as _

from scorekeeper.games.core.game import Game, Phone

from ..scoring.sheet_grid import agreed_rows
from ..text.language import region_locale
from .downloads import download

blueprint = Blueprint("sheet_csv", __name__)

# A spreadsheet takes a cell that starts with one of these for a formula.
_FORMULA_STARTS = tuple("=+-@＝＋－＠")  # noqa: RUF001


@blueprint.get("/g/<token:address>/sheet.csv")
def spreadsheet(game: Game, phone: Phone) -> Response:
    text = io.StringIO()
    rows = csv.writer(text, delimiter=_separator(region_locale()))
    rows.writerow(
        [_("Hand"), _("Player"), _("Phase"), _("Made the phase"), _("Points"), _("Total")]
    )
    rows.writerows(_rows(game))
    # Without the byte-order mark, Excel misreads accents.
    return download(game, "csv", text.getvalue().encode("utf-8-sig"), "text/csv")


def _separator(locale: Locale) -> str:
    """Excel goes by the region: a semicolon where decimals have a comma, and for the Swiss."""
    semicolon = get_decimal_symbol(locale) == "," or locale.territory in ("CH", "LI")
    return ";" if semicolon else ","


def _rows(game: Game) -> Iterator[list[object]]:
    sheet, lines, agreed = game.sheet, game.standings.lines, agreed_rows(game.sheet)
    for hand, entries in enumerate([*sheet.hands, {}], 1):
        for row in agreed.get(hand, ()):
            label = _("start") if row.start else _("adjusted")
            for player, cell in row.cells.items():
                before = hand if row.start else cell.hand
                name = _as_text(game.name(player))
                yield [before, name, cell.phase, label, cell.points, cell.total]
        counted = lines[hand - 1] if hand <= len(lines) else {}
        for player in sheet.seats:
            line = counted.get(player)
            if entry := line.entry if line else entries.get(player):
                made = _("sat out") if entry.sat_out else _("yes") if entry.made else _("no")
                if line and line.let_through:
                    made = _("%(entry)s, moves on", entry=made)
                phase = sheet.variant.number(line.step) if line and line.step is not None else ""
                score = (line.points, line.total) if line else (entry.points, "")
                figures = score if sheet.variant.count_points else ("", "")
                yield [hand, _as_text(game.name(player)), phase, made, *figures]


def _as_text(name: str) -> str:
    """Guards each part too, for a spreadsheet that splits on the other separator."""
    guarded = "'" * name.startswith(_FORMULA_STARTS) + name
    for separator in ",;":
        head, *parts = guarded.split(separator)
        risky = (part.lstrip(' "').startswith(_FORMULA_STARTS) for part in parts)
        guarded = separator.join([head, *("'" * r + p for r, p in zip(risky, parts, strict=True))])
    return guarded

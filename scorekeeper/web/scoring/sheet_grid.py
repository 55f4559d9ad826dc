"""The score sheet laid out as the familiar paper grid."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from flask_babel import gettext as _

from scorekeeper.games.core.game import Game
from scorekeeper.rules.sheet import Entry, Sheet
from scorekeeper.rules.standings import Status, standings

from ..text.nouns import entry_mark, entry_words
from ..text.numbers_dates import signed


class GridCell(NamedTuple):
    player: int
    name: str
    made: str
    mark: str
    note: str
    look: str


class GridRow(NamedTuple):
    hand: int
    cells: list[GridCell | None]
    counted: bool
    first_uncounted: bool


class Agreed(NamedTuple):
    """A start or an adjustment. What it or the game does not have is None.

    `hand` is the one that it comes before.
    """

    hand: int
    phase: int | None
    points: int | None
    total: int | None


class AgreedRow(NamedTuple):
    start: bool
    counted: bool
    cells: dict[int, Agreed]


def agreed_rows(sheet: Sheet) -> dict[int, list[AgreedRow]]:
    """The lines between hands, in order, by the hand that they stand above."""
    rows = {hand: [AgreedRow(True, True, cells)] for hand, cells in _starts(sheet).items()}
    variant, adjusted = sheet.variant, standings(sheet).adjusted
    for hand, adjustments in sorted(sheet.adjustments.items()):
        cells = {}
        for player in filter(adjustments.__contains__, sheet.seats):
            each, counted = adjustments[player], variant.count_points and hand in adjusted
            phase = None if each.step is None else variant.number(each.step)
            points = each.points if variant.count_points else None
            if phase or points:
                total = adjusted[hand][player].total if counted else None
                cells[player] = Agreed(hand, phase, points, total)
        if cells:
            above = min(hand, len(sheet.hands) + 1)
            rows.setdefault(above, []).append(AgreedRow(False, hand in adjusted, cells))
    return dict(sorted(rows.items()))


def _starts(sheet: Sheet) -> dict[int, dict[int, Agreed]]:
    """Each stands above its player's first hand, or the next to count."""
    variant, rows = sheet.variant, defaultdict[int, dict[int, Agreed]](dict)
    for player in sheet.seats:
        if (who := sheet.players[player]).has_start:
            phase = None if variant.advance.together else variant.number(who.start_step)
            points = who.start_points if variant.count_points else None
            hand = min(who.joined, standings(sheet).hands_counted + 1)
            rows[hand][player] = Agreed(who.joined, phase, points, points)
    return rows


def sheet_rows(game: Game) -> Iterator[GridRow]:
    sheet, standings = game.sheet, game.standings
    playing, scored = standings.status is Status.PLAYING, sheet.variant.count_points
    # Otherwise the header's phase and the ticks above say it, and the figures get the room.
    names_phases = sheet.variant.advance.any_order or not scored
    # A long sheet says the same few things thousands of times.
    naming = _("%(name)s, hand %(hand)s: %(entry)s")
    phases = [_("Phase %(number)s", number=sheet.variant.number(s)) for s in sheet.variant.steps]

    @cache
    def wording(entry: Entry | None) -> tuple[str, str, str]:
        look = "open" if entry is None else "made" if entry.made else ""
        return entry_words(entry, scored), entry_mark(entry, scored) if entry else "+", look

    def cell(hand: int, player: int) -> GridCell | None:
        line = standings.lines[hand - 1].get(player) if hand <= standings.hands_counted else None
        entry = line.entry if line else sheet.entry(hand, player)
        if entry is None and not (playing and sheet.players[player].plays(hand)):
            return None
        words, mark, look = wording(entry)
        if line and line.entry.sat_out and line.points:
            words = _("sat out, takes %(points)s points", points=line.points)
            mark = f"({line.points})"
        elif line and line.points < 0:
            words = _("went out, %(points)s points off", points=-line.points)
            mark = f"✓ {signed(line.points)}"
        elif line and line.let_through:
            words = _("%(entry)s, moves on", entry=words)
            mark = mark.replace("✗", "→")
        step = line.step if line and line.entry.made and names_phases else None
        made = "" if step is None else phases[step]
        note = f"= {signed(line.total)}" if line and scored else ""
        name = naming % {"name": game.name(player), "hand": hand, "entry": words}
        return GridCell(player, name, made, mark, note, look)

    last = sheet.open_hand if playing and not game.digital else len(sheet.hands)
    for hand in range(1, last + 1):
        counted = playing or hand <= standings.hands_counted
        cells = [cell(hand, player) for player in sheet.seats]
        yield GridRow(hand, cells, counted, not counted and hand == standings.hands_counted + 1)

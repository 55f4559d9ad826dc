"""The score sheet laid out as the familiar paper grid."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from flask_babel import gettext as _

from scorekeeper.games.core.game import Game
from scorekeeper.rules.sheet import Entry, Sheet
from scorekeeper.rules.sheet.unlikely import step_played
from scorekeeper.rules.standings import Status, standings

from ..text.nouns import entry_mark, entry_words


class GridCell(NamedTuple):
    player: int
    name: str
    mark: str
    note: str
    look: str


class GridRow(NamedTuple):
    hand: int
    cells: list[GridCell | None]
    counted: bool
    first_uncounted: bool


class Start(NamedTuple):
    """What a late joiner's column begins with. Where all move on together, it has no phase."""

    phase: int | None
    points: int


def start_rows(sheet: Sheet) -> dict[int, dict[int, Start]]:
    """By the hand that they stand above: their first, or the next to count."""
    variant, rows = sheet.variant, defaultdict[int, dict[int, Start]](dict)
    for player in sheet.seats:
        if (who := sheet.players[player]).has_start:
            phase = None if variant.advance.together else variant.number(who.start_step)
            hand = min(who.joined, standings(sheet).hands_counted + 1)
            rows[hand][player] = Start(phase, who.start_points)
    return dict(rows)


def sheet_rows(game: Game) -> Iterator[GridRow]:
    sheet, standings = game.sheet, game.standings
    playing = standings.status is Status.PLAYING
    # A long sheet says the same few things thousands of times.
    naming, noting = _("%(name)s, hand %(hand)s: %(entry)s"), _("P%(phase)s · %(total)s")

    @cache
    def wording(entry: Entry | None) -> tuple[str, str, str]:
        look = "open" if entry is None else "made" if entry.made else ""
        return entry_words(entry), entry_mark(entry) if entry else "+", look

    def cell(hand: int, player: int) -> GridCell | None:
        line = standings.lines[hand - 1].get(player) if hand <= standings.hands_counted else None
        entry = line.entry if line else sheet.entry(hand, player)
        if entry is None and not (playing and sheet.players[player].plays(hand)):
            return None
        words, mark, look = wording(entry)
        if line and line.entry.sat_out and line.points:
            words = _("sat out, takes %(points)s points", points=line.points)
            mark = f"({line.points})"
        step, note = step_played(standings, hand, player), ""
        if line and step is not None:
            note = noting % {"phase": sheet.variant.number(step), "total": line.total}
        elif line:
            note = str(line.total)
        name = naming % {"name": game.name(player), "hand": hand, "entry": words}
        return GridCell(player, name, mark, note, look)

    last = sheet.open_hand if playing and not game.digital else len(sheet.hands)
    for hand in range(1, last + 1):
        counted = playing or hand <= standings.hands_counted
        cells = [cell(hand, player) for player in sheet.seats]
        yield GridRow(hand, cells, counted, not counted and hand == standings.hands_counted + 1)

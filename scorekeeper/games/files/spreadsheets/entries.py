"""Reading the app's own CSV, which has a row for each entry of one game."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from scorekeeper.rules.entries import SAT_OUT
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import name_key, plain
from scorekeeper.rules.sheet import (
    MAX_HANDS,
    MAX_PLAYERS,
    Adjustment,
    Entry,
    Sheet,
    sheet_for_stored_names,
)
from scorekeeper.rules.sheet.scores import check_points
from scorekeeper.rules.standings import standings
from scorekeeper.rules.variants import Variant

from ..file_sheet import file_of, sheet_of
from ..game_file import GameFile, read
from .cells import TOP_ROWS, Row, RowError
from .formulas import unguarded
from .unstated_rules import possible_rules
from .words import figure_in

# Written out and not taken from the catalogs, so that a file outlives a change of wording.
_HEADINGS = {
    "hand": ("hand", "runde", "mano"),
    "player": ("player", "name", "nombre"),
    "phase": ("phase", "fase"),
    "mark": ("made the phase", "phase geschafft", "completo la fase"),
    "points": ("points", "punkte", "puntos"),
    "total": ("total", "gesamt"),
    "game": ("game", "spiel", "partida"),
}
_MARKS = {
    "yes": ("yes", "ja", "si"),
    "no": ("no", "nein"),
    "moves on": ("no, moves on", "nein, ruckt vor", "no, avanza"),
    "sat out": ("sat out", "pausiert", "no jugo"),
    "start": ("start", "inicio"),
    "adjusted": ("adjusted", "angepasst", "ajuste"),
}
_MARK_OF = {word: mark for mark, words in _MARKS.items() for word in words}


class Line(NamedTuple):
    row: int
    hand: int
    name: str
    phase: int | None
    mark: str
    points: int | None
    total: int | None

    @property
    def is_entry(self) -> bool:
        return self.mark not in ("start", "adjusted")


def entry_headings(rows: list[Row]) -> tuple[int, dict[str, int]] | None:
    """Which row has them, and each one's column."""
    for at, row in enumerate(rows[:TOP_ROWS]):
        cells = [plain(row.cell(column)) for column in range(len(row.cells))]
        found = {
            key: cells.index(w) for key, words in _HEADINGS.items() for w in words if w in cells
        }
        if found.keys() >= _HEADINGS.keys() - {"game"}:
            return at, found
    return None


def game_in(rows: list[Row], columns: dict[str, int]) -> GameFile:
    """From the rows under the headings."""
    stated, lines = None, []
    for row in rows:
        with _at(row.number):
            if row.cell(columns.get("game")):
                if stated:
                    raise RuleError("A second game starts here. Give each its own file.")
                stated = read(row.cells[columns["game"]].encode())
            # A result from paper is in the cell above, and a line of sums names nobody.
            if not (stated and stated.paper) and row.cell(columns["player"]):
                lines.append(_line(row, columns))
    if stated is None:
        return file_of(_by_the_rows_alone(lines))
    file = file_of(_filled_in(sheet_of(stated), lines))
    file.id, file.started, file.computers = stated.id, stated.started, stated.computers
    return file


@contextmanager
def _at(row: int) -> Iterator[None]:
    try:
        yield
    except RuleError as cause:
        raise RowError(row, cause) from None


def _line(row: Row, columns: dict[str, int]) -> Line:
    cell = {key: row.cell(column) for key, column in columns.items()}
    if plain(cell["mark"]) not in _MARK_OF:
        raise RuleError(
            "“%(text)s” does not say whether the phase was made.", text=cell["mark"][:20]
        )
    if not cell["hand"] or not 1 <= (hand := figure_in(cell["hand"])) <= MAX_HANDS + 2:
        raise RuleError("A hand has a number from 1 to %(most)s.", most=MAX_HANDS)
    phase, points, total = (
        figure_in(cell[key]) if cell[key] else None for key in ("phase", "points", "total")
    )
    mark = _MARK_OF[plain(cell["mark"])]
    return Line(row.number, hand, unguarded(cell["player"]), phase, mark, points, total)


def _by_the_rows_alone(lines: list[Line]) -> Sheet:
    """Under the most usual rules that lead to these phases and totals."""
    table = _table(lines)
    faults = []
    for variant in possible_rules({line.phase for line in lines if line.phase is not None}):
        try:
            return _filled_in(replace(table, variant=variant), lines, phases_too=True)
        except RuleError as fault:
            faults.append(fault)
    # The rules that held for longest are the likeliest, so their fault is the real one.
    raise max(faults, key=lambda fault: getattr(fault, "row", 0))


def _table(lines: list[Line]) -> Sheet:
    """Who sat where, and when they came and went."""
    first: dict[str, Line] = {}
    entries = sorted((line for line in lines if line.is_entry), key=lambda line: line.hand)
    for line in (*entries, *lines):
        first.setdefault(name_key(line.name), line)
    if len(first) > MAX_PLAYERS:
        raise RuleError("A game needs 2 to 12 players.")
    seats: list[str] = []
    for _, hand in groupby(entries, lambda line: line.hand):
        seat = 0
        for key in (name_key(line.name) for line in hand):
            if key not in seats:
                seats.insert(seat, key)
            seat = seats.index(key) + 1
    last = {name_key(line.name): line.hand for line in entries}
    seats += [key for key in first if key not in last]
    counted = max((line.hand for line in entries if line.total is not None), default=0)
    sheet = sheet_for_stored_names([first[key].name for key in seats], None)
    players = []
    for key, player in zip(seats, sheet.players, strict=True):
        left = last[key] + 1 if last.get(key, counted) < counted else None
        players.append(replace(player, joined=first[key].hand, left=left))
    return replace(sheet, players=tuple(players))


def _filled_in(sheet: Sheet, lines: list[Line], phases_too: bool = False) -> Sheet:
    variant, players = sheet.variant, list(sheet.players)
    ids = {name_key(player.name): at for at, player in enumerate(players)}
    steps = {variant.number(step): step for step in variant.steps}
    hands = defaultdict[int, dict[int, Entry]](dict)
    adjustments = defaultdict[int, dict[int, Adjustment]](dict)
    seen = set()
    for line in lines:
        with _at(line.row):
            if (player := ids.get(name_key(line.name))) is None:
                raise RuleError("%(name)s is not one of the players.", name=line.name[:40])
            if (cell := (line.hand, player, line.is_entry or line.mark)) in seen:
                raise RuleError("%(name)s is in this hand twice.", name=line.name)
            seen.add(cell)
            if line.phase is not None and line.phase not in steps:
                raise RuleError("That phase is not in this game.")
            step, who = steps.get(line.phase or 0), players[player]
            if line.mark == "start":
                start = who.start_points if line.points is None else line.points
                first = who.start_step if step is None else step
                players[player] = replace(who, start_step=first, start_points=start)
            elif line.mark == "adjusted":
                adjustments[line.hand][player] = Adjustment(line.points or 0, step)
            elif line.mark != "sat out":
                hands[line.hand][player] = _entry(line, step, variant)
            elif not who.away(line.hand):
                hands[line.hand][player] = SAT_OUT
    sheet = replace(
        sheet,
        players=tuple(players),
        hands=tuple(hands[hand] for hand in range(1, max(hands, default=0) + 1)),
        adjustments=dict(adjustments),
    )
    sheet.check()
    for line in lines:
        if line.is_entry:
            with _at(line.row):
                _compare(line, sheet, ids[name_key(line.name)], phases_too)
    return sheet


def _entry(line: Line, step: int | None, variant: Variant) -> Entry:
    made = line.mark == "yes"
    if line.points is None and variant.count_points:
        raise RuleError("Type the points. A blank does not count as 0.")
    points = 0 if made and line.points == -variant.out_bonus else line.points or 0
    check_points(points)
    return Entry(points, made, step if made and variant.advance.any_order else None)


def _compare(line: Line, sheet: Sheet, player: int, phases_too: bool) -> None:
    counted = standings(sheet).lines
    right = counted[line.hand - 1].get(player) if line.hand <= len(counted) else None
    if right and line.total not in (None, right.total):
        raise RuleError(
            "The points of %(name)s add up to %(sum)s here, but the total says %(total)s.",
            name=line.name,
            sum=right.total,
            total=line.total,
        )
    step = right.step if right else None
    phase = None if step is None else sheet.variant.number(step)
    as_written = phase == line.phase or (right is None and line.total is None)
    if phases_too and not as_written:
        raise RuleError("This phase does not follow from the hands before it.")

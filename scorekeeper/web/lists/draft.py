"""A list of phases while it is being edited."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from scorekeeper.rules import CLASSIC, Group, Phase, RuleError, parse_phase
from scorekeeper.rules.phase_lists import list_lines, parse_line
from scorekeeper.rules.variants import MAX_PHASES, Variant

# Lines that cannot be read travel in the page's address, which a proxy keeps short.
MAX_TYPED_LIST = 3000
_BLANK = "?"


@dataclass(frozen=True)
class Unread:
    """A line that is not a phase. It keeps its place until it is fixed or removed."""

    text: str
    reason: RuleError

    def __str__(self) -> str:
        return self.text


DraftPhase = int | Phase | Unread | None
"""A classic phase's number, any other phase, a line to fix, or a phase with no group yet."""


def phase_of(row: DraftPhase) -> Phase | None:
    if isinstance(row, Unread):
        return None
    return CLASSIC[row - 1] if isinstance(row, int) else row


@dataclass
class Draft:
    """`at` is the row that is open. `erased` is the list as it was before a tap erased from it."""

    rows: list[DraftPhase] = field(default_factory=list)
    at: int | None = None
    erased: str = ""
    refusal: RuleError | None = None

    def __str__(self) -> str:
        return ";".join(str(row or _BLANK) for row in self.rows)

    @property
    def phases(self) -> tuple[int | Phase, ...]:
        return tuple(row for row in self.rows if isinstance(row, int | Phase))

    @property
    def unread(self) -> dict[int, Unread]:
        return {place: row for place, row in enumerate(self.rows) if isinstance(row, Unread)}

    @property
    def numbers(self) -> dict[int, int]:
        """By place, the number that each row will have in a game. A blank row has none."""
        places = [place for place, row in enumerate(self.rows) if row]
        variant = Variant(self.phases) if self.phases and not self.unread else None
        return {
            place: variant.number(step) if variant else step + 1
            for step, place in enumerate(places)
        }

    def fix(self, lines: Mapping[int, str]) -> None:
        """Reads again the lines at these places. One that was emptied is removed."""
        for place in reversed(self.unread):
            if place in lines:
                fixed = _rows_in(lines[place])
                self._put(fixed, slice(place, place + 1))
                self.at = self.at if len(fixed) == 1 else None
        self._renumber()

    def add(self, text: str) -> None:
        """Adds a typed list at the end, whole or not at all."""
        if rows := _rows_in(text):
            self._put(rows, slice(len(self.rows), None))
            self.tap("close", "")

    def tap(self, verb: str, text: str) -> None:
        """A tap that is refused leaves the list as it was."""
        try:
            match verb:
                case "list":
                    self._replace(text)
                case "new":
                    self._put([None], slice(len(self.rows), None))
                    self.at = len(self.rows) - 1
                case "open":
                    self.at = {str(place): place for place in range(len(self.rows))}.get(text)
                case "close":
                    self.rows, self.at = [row for row in self.rows if row], None
                case _:
                    if self.at is not None:
                        self._change(self.at, verb, text)
        except RuleError as error:
            self.refusal = error
        self._renumber()

    def _replace(self, text: str) -> None:
        lines = list_lines(text)
        self.erased, self.at = str(self), None
        self.rows = [_row(line.text) for line in lines[:MAX_PHASES]]
        _check_length(len(lines))

    def _put(self, rows: list[DraftPhase], places: slice) -> None:
        _check_length(len(self.rows) - len(self.rows[places]) + len(rows))
        self.rows[places] = rows

    def _change(self, at: int, verb: str, text: str) -> None:
        phase = phase_of(self.rows[at])
        groups: tuple[Group, ...] = phase.groups if phase else ()
        self.erased = ""
        match verb:
            case "group":
                self.rows[at] = Phase(groups + parse_phase(text).groups)
            case "back" if phase:
                self.rows[at] = Phase(groups[:-1]) if groups[:-1] else None
            case "up" | "down":
                self.at = max(0, at - 1) if verb == "up" else min(at + 1, len(self.rows) - 1)
                self.rows.insert(self.at, self.rows.pop(at))
            case "remove":
                self.erased, self.at = str(self) if self.rows[at] else "", None
                del self.rows[at]
            case _:
                pass  # A tap that this page does not know changes nothing.

    def _renumber(self) -> None:
        """Printed numbers would clash with places, except in a rising pick of classic phases."""
        numbers = {row for row in self.rows if isinstance(row, int)}
        if list(self.phases) != sorted(numbers):
            self.rows = [phase_of(row) or row for row in self.rows]


def _rows_in(typed: str) -> list[DraftPhase]:
    if len(typed) > MAX_TYPED_LIST:
        raise RuleError("A typed list has at most %(most)s characters.", most=MAX_TYPED_LIST)
    return [_row(line.text) for line in list_lines(typed)]


def _row(text: str) -> DraftPhase:
    try:
        return None if text == _BLANK else parse_line(text)
    except RuleError as error:
        return Unread(text, error)


def _check_length(rows: int) -> None:
    if rows > MAX_PHASES:
        raise RuleError("A list has at most %(most)s phases.", most=MAX_PHASES)

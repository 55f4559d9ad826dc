"""A list of phases while it is being edited."""

from dataclasses import dataclass, field

from scorekeeper.rules import CLASSIC, Group, Phase, RuleError, parse_phase
from scorekeeper.rules.phase_lists import parse_list
from scorekeeper.rules.variants import MAX_PHASES

_BLANK = "?"

DraftPhase = int | Phase | None
"""A classic phase's number, any other phase, or a phase with no group yet."""


def phase_of(row: DraftPhase) -> Phase | None:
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
        return tuple(row for row in self.rows if row)

    def tap(self, verb: str, text: str) -> None:
        """A tap that is refused leaves the list as it was."""
        try:
            match verb:
                case "list":
                    self._replace(text)
                case "new":
                    self._append(None)
                    self.at = len(self.rows) - 1
                case "open":
                    self.at = {str(place): place for place in range(len(self.rows))}.get(text)
                case "close":
                    self.rows, self.at = list(self.phases), None
                case _:
                    if self.at is not None:
                        self._change(self.at, verb, text)
        except RuleError as error:
            self.refusal = error
        self._renumber()

    def _replace(self, text: str) -> None:
        self.erased, self.rows, self.at = str(self), [], None
        for part in text.replace("\n", ";").split(";"):
            try:
                if part.strip():
                    self._append(None if part == _BLANK else parse_list(part)[0])
            except RuleError as error:
                self.refusal = error

    def _append(self, row: DraftPhase) -> None:
        if len(self.rows) == MAX_PHASES:
            raise RuleError("A list has at most %(most)s phases.", most=MAX_PHASES)
        self.rows.append(row)

    def _change(self, at: int, verb: str, text: str) -> None:
        phase = phase_of(self.rows[at])
        groups: tuple[Group, ...] = phase.groups if phase else ()
        self.erased = ""
        match verb:
            case "group":
                self.rows[at] = Phase(groups + parse_phase(text).groups)
            case "back":
                self.rows[at] = Phase(groups[:-1]) if groups[:-1] else None
            case "up" | "down":
                self.at = max(0, at - 1) if verb == "up" else min(at + 1, len(self.rows) - 1)
                self.rows.insert(self.at, self.rows.pop(at))
            case "remove":
                self.erased, self.at = str(self) if phase else "", None
                del self.rows[at]
            case _:
                pass  # A tap that this page does not know changes nothing.

    def _renumber(self) -> None:
        """Printed numbers would clash with places, except in a rising pick of classic phases."""
        numbers = {row for row in self.rows if isinstance(row, int)}
        if list(self.phases) != sorted(numbers):
            self.rows = [phase_of(row) for row in self.rows]

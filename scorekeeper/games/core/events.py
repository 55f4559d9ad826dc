"""The score sheet's events, and how they are stored. Released rows must stay readable."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

from scorekeeper.rules.sheet import Adjustment, Entry, PaperResult, Player
from scorekeeper.rules.sheet.changes import Cell, Change
from scorekeeper.rules.variants import Variant

Entries = Mapping[int, Entry | None]


class Edit(StrEnum):
    """What a person would say happened. Replay needs only the changes."""

    START = "start"
    ENTRY = "entry"
    HAND = "hand"
    CORRECTION = "correction"
    TAKE_BACK = "take_back"
    # One phone took back its own part of a hand, and the rest stayed.
    WITHDRAWAL = "withdrawal"
    DELETE_HAND = "delete_hand"
    INSERT_HAND = "insert_hand"
    START_FROM = "start_from"
    ADJUST = "adjust"
    RENAME = "rename"
    RESEAT = "reseat"
    DEALER = "dealer"
    JOIN = "join"
    SIT_OUT = "sit_out"
    COME_BACK = "come_back"
    LEAVE = "leave"
    VARIANT = "variant"
    HEADING = "heading"
    PAPER = "paper"
    TIE_BREAK = "tie_break"
    END = "end"
    PLAY_ON = "play_on"
    # Made what a file has, or put back as it was before that.
    FROM_FILE = "from_file"
    BEFORE_FILE = "before_file"
    UNDO = "undo"
    REDO = "redo"


class Shift(NamedTuple):
    """This hand was deleted (`by` is -1) or inserted (+1), and the later ones moved with it."""

    hand: int
    by: int


class Said(NamedTuple):
    """What a phone entered, even where the sheet had it already. None takes its own entry back.

    The hand was `guessed` unless a person named it, and the keys were opened `at` this time. With a
    deletion, these are the entries that went.
    """

    hand: int
    entries: Entries
    guessed: bool = False
    at: float | None = None


class TableWas(NamedTuple):
    """A digital table before an edit replaced its deals. `due` if it was about to act alone."""

    seq: int
    deal: int
    due: bool
    computers: list[int]


@dataclass(frozen=True, slots=True)
class SheetEvent:
    """`phone` did it, and `by` is the player whose phone that was, where it had said."""

    seq: int
    kind: Edit
    changes: tuple[Change, ...]
    by: int | None
    phone: int | None = None
    shift: Shift | None = None
    said: Said | None = None
    table: TableWas | None = None

    @property
    def of_a_file(self) -> bool:
        return self.kind in (Edit.FROM_FILE, Edit.BEFORE_FILE)

    @property
    def renumbers_from(self) -> int | None:
        """The first hand that may be another now. A file does not say which of its hands moved."""
        if self.of_a_file:
            changed = (c.cell for c in self.changes if c.before is not None)
            return min((cell.hand for cell in changed if cell.field == "entry"), default=None)
        return self.shift.hand if self.shift else None

    @property
    def hand(self) -> int | None:
        if self.of_a_file:
            return None
        if self.shift:
            return self.shift.hand
        return next((c.cell.hand for c in self.changes if c.cell.field == "entry"), None)

    @property
    def enters_a_hand(self) -> bool:
        """Whether it is part of entering the latest hand, or of putting that back."""
        if self.kind is Edit.REDO and not self.shift:
            return any(c.cell.field == "entry" and c.before is None for c in self.changes)
        return self.kind in (Edit.ENTRY, Edit.HAND)

    @property
    def takes_back(self) -> bool:
        return self.kind in (Edit.UNDO, Edit.TAKE_BACK, Edit.WITHDRAWAL)

    def stored(self) -> dict[str, Any]:
        changes = [[*cell, _stored(old), _stored(new)] for cell, old, new in self.changes]
        data: dict[str, Any] = {"changes": changes, "by": self.by, "phone": self.phone}
        if self.shift:
            data["shift"] = self.shift._asdict()
        if self.said:
            entries = {player: _stored(entry) for player, entry in self.said.entries.items()}
            data["said"] = self.said._asdict() | {"entries": entries}
        if self.table:
            data["table"] = self.table._asdict()
        return data

    @classmethod
    def restored(cls, seq: int, kind: str, data: dict[str, Any]) -> "SheetEvent":
        changes = tuple(
            Change(Cell(field, hand, player), _restored(field, old), _restored(field, new))
            for field, hand, player, old, new in data["changes"]
        )
        shift, said = data.get("shift"), data.get("said")
        if said:
            entries = {int(p): _restored("entry", entry) for p, entry in said["entries"].items()}
            said = Said(**said | {"entries": entries})
        shift = shift and Shift(**shift)
        table = TableWas(**data["table"]) if "table" in data else None
        return cls(seq, Edit(kind), changes, data["by"], data.get("phone"), shift, said, table)


_DEFAULTS = {
    kind: {field.name: field.default for field in fields(kind) if field.init}
    for kind in (Entry, Player, Adjustment, PaperResult)
}


def _stored(value: Any) -> Any:
    """By key, so that a field can be added. One with its default is left out."""
    if isinstance(value, Variant):
        return value.keyed()
    if isinstance(value, date):
        return value.isoformat()
    if type(value) in _DEFAULTS:
        usual = _DEFAULTS[type(value)].items()
        return {name: held for name, default in usual if (held := getattr(value, name)) != default}
    return value


def _restored(field: str, value: Any) -> Any:
    match field, value:
        case _, None:
            return None
        case "entry", _:
            return Entry(**value)
        case "player", _:
            return Player(**value | {"breaks": tuple(map(tuple, value.get("breaks", ())))})
        case "adjustment", _:
            return Adjustment(**value)
        case "variant", _:
            return Variant.from_keyed(value)
        case "day", _:
            return date.fromisoformat(value)
        case "paper", _:
            totals, steps = tuple(value["totals"]), tuple(value["last_steps"])
            return PaperResult(totals, steps, value.get("winner"))
        case "seats" | "computers", _:
            return tuple(value)
        case _:
            return value

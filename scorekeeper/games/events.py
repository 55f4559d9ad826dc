"""The score sheet's events, and how they are stored. Released rows must stay readable."""

from dataclasses import astuple, dataclass
from enum import StrEnum
from typing import Any

from ..rules.changes import Cell, Change
from ..rules.phases import parse_phase
from ..rules.sheet import Entry, Player
from ..rules.variants import Advance, Variant


class Kind(StrEnum):
    """What a person would say happened. Replay needs only the changes."""

    START = "start"
    ENTRY = "entry"
    HAND = "hand"
    CORRECTION = "correction"
    TAKE_BACK = "take_back"
    RENAME = "rename"
    RESEAT = "reseat"
    DEALER = "dealer"
    JOIN = "join"
    SIT_OUT = "sit_out"
    COME_BACK = "come_back"
    LEAVE = "leave"
    VARIANT = "variant"
    TIE_BREAK = "tie_break"
    END = "end"
    PLAY_ON = "play_on"
    UNDO = "undo"
    REDO = "redo"


@dataclass(frozen=True, slots=True)
class Event:
    """`by` is the player whose phone did it, where the phone has said."""

    seq: int
    kind: Kind
    changes: tuple[Change, ...]
    by: int | None

    @property
    def hand(self) -> int | None:
        return next((c.cell.hand for c in self.changes if c.cell.field == "entry"), None)

    def stored(self) -> dict[str, Any]:
        changes = [[*cell, _stored(old), _stored(new)] for cell, old, new in self.changes]
        return {"changes": changes, "by": self.by}

    @classmethod
    def restored(cls, seq: int, kind: str, data: dict[str, Any]) -> "Event":
        changes = tuple(
            Change(Cell(field, hand, player), _restored(field, old), _restored(field, new))
            for field, hand, player, old, new in data["changes"]
        )
        return cls(seq, Kind(kind), changes, data["by"])


def _stored(value: Any) -> Any:
    match value:
        case Variant(phases, advance, wild_points, must_discard):
            listed = [phase if isinstance(phase, int) else str(phase) for phase in phases]
            return [listed, advance, wild_points, must_discard]
        case Entry(points, made, step, sat_out):
            return [points, made, step, sat_out]
        case Player():
            return astuple(value)
    return value


def _restored(field: str, value: Any) -> Any:
    match field, value:
        case "entry", [*entry]:
            return Entry(*entry)
        case "player", [name, joined, start_step, start_points, left, breaks]:
            return Player(name, joined, start_step, start_points, left, tuple(map(tuple, breaks)))
        case "variant", [listed, advance, wild_points, must_discard]:
            phases = tuple(p if isinstance(p, int) else parse_phase(p) for p in listed)
            return Variant(phases, Advance(advance), wild_points, must_discard)
        case "seats", [*seats]:
            return tuple(seats)
    return value

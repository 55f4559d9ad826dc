"""What a table agrees before the first deal: a list of phases, a way to advance, house rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, Self, get_args

from .cards import WILD_POINTS, Card, penalty
from .entries import Entry
from .errors import RuleError
from .phases import CLASSIC, Phase, parse_phase

MAX_PHASES = 30
WILD_VALUES = (25, 20)


class Advance(StrEnum):
    """Each way states how it differs from the printed game, and code asks about that alone."""

    together: bool  # Everyone moves on after each hand, made or not.
    by_points: bool  # Phases do not count towards a player's rank.
    any_order: bool  # A player picks a phase, so an entry has to name it.

    WHEN_MADE = "when_made"
    EVERY_HAND = "every_hand", {"together", "by_points"}
    ANY_ORDER = "any_order", {"any_order"}

    def __new__(cls, text: str, differs: Iterable[str] = ()) -> Self:
        way = str.__new__(cls, text)
        way._value_ = text
        way.together = "together" in differs
        way.by_points = "by_points" in differs
        way.any_order = "any_order" in differs
        return way

    def behind(self, completed: int) -> int:
        """What phases count for in a ranking, where less is better and points come next."""
        return 0 if self.by_points else -completed


@dataclass(frozen=True, slots=True)
class Variant:
    """A *step* is a place in the list, from 0. A number in the list is that classic phase.

    Every field after `advance` is a house rule, whose default is the printed rule.
    """

    phases: tuple[int | Phase, ...] = tuple(range(1, 11))
    advance: Advance = Advance.WHEN_MADE
    wild_points: int = WILD_POINTS
    must_discard: bool = False

    def __post_init__(self) -> None:
        if not 1 <= len(self.phases) <= MAX_PHASES:
            raise RuleError("A game has 1 to %(most)s phases.", most=MAX_PHASES)
        for phase in self.phases:
            if isinstance(phase, int) and not 1 <= phase <= len(CLASSIC):
                raise RuleError("The classic phases are 1 to 10, not %(number)s.", number=phase)
        if self.wild_points not in WILD_VALUES:
            raise RuleError("A Wild costs 25 or 20 points.")

    @property
    def steps(self) -> range:
        return range(len(self.phases))

    def phase(self, step: int) -> Phase:
        listed = self.phases[step]
        return CLASSIC[listed - 1] if isinstance(listed, int) else listed

    def number(self, step: int) -> int:
        """A classic phase keeps its printed number; any other goes by its place in the list."""
        listed = self.phases[step]
        return listed if isinstance(listed, int) else step + 1

    def cost(self, cards: Iterable[Card]) -> int:
        """What these cards cost when they are left in hand."""
        return penalty(cards, self.wild_points)

    def points_for(self, entry: Entry, hand: Iterable[Entry] = ()) -> int:
        """What one of a hand's entries adds to its player's total."""
        if entry.sat_out and self.advance.by_points:
            return max((other.points for other in hand), default=0)
        return entry.points

    @property
    def house_rules(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in HOUSE_RULES}

    def keyed(self) -> dict[str, Any]:
        """The one form in which a variant is stored, as JSON."""
        phases = [phase if isinstance(phase, int) else str(phase) for phase in self.phases]
        return {"phases": phases, "advance": self.advance.value, **self.house_rules}

    @classmethod
    def from_keyed(cls, keyed: Mapping[str, Any]) -> Self:
        """A key that is missing, as one is from whatever was stored before it, has its default."""
        return cls(**{name: _read(name, value) for name, value in keyed.items()})


# By name, with each one's type and default.
HOUSE_RULES = {field.name: field for field in fields(Variant)[2:]}


def _read(name: str, value: Any) -> Any:
    # Types are compared exactly, since True is an instance of int.
    if name == "phases" and type(value) is list and {*map(type, value)} <= {int, str}:
        return tuple(parse_phase(phase) if isinstance(phase, str) else phase for phase in value)
    if name == "advance" and value in list(Advance):
        return Advance(value)
    if (rule := HOUSE_RULES.get(name)) and type(value) in (rule.type, *get_args(rule.type)):
        return value
    raise RuleError("This value is not allowed here.")


EVEN_PHASES = (2, 4, 6, 8, 10)
ODD_PHASES = (1, 3, 5, 7, 9)


def first_phases(count: int) -> tuple[int, ...]:
    return tuple(range(1, count + 1))

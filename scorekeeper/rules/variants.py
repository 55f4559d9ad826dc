"""What a table agrees before the first deal: a list of phases, a way to advance, house rules."""

from dataclasses import dataclass
from enum import StrEnum

from .errors import RuleError
from .phases import CLASSIC, Phase

MAX_PHASES = 30
WILD_VALUES = (25, 20)


class Advance(StrEnum):
    WHEN_MADE = "when_made"
    EVERY_HAND = "every_hand"
    ANY_ORDER = "any_order"


@dataclass(frozen=True, slots=True)
class Variant:
    """A *step* is a place in the list, from 0. A number in the list is that classic phase."""

    phases: tuple[int | Phase, ...] = tuple(range(1, 11))
    advance: Advance = Advance.WHEN_MADE
    wild_points: int = 25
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


EVEN_PHASES = (2, 4, 6, 8, 10)
ODD_PHASES = (1, 3, 5, 7, 9)


def first_phases(count: int) -> tuple[int, ...]:
    return tuple(range(1, count + 1))

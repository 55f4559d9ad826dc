"""What a table agrees before the first deal: a list of phases, a way to advance, house rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from enum import EnumType, StrEnum
from itertools import pairwise
from typing import Any, Self, get_args

from .cards import DECK, SKIP_POINTS, WILD_POINTS, Card, penalty
from .entries import Entry
from .errors import RuleError
from .names import MAX_NAME_LENGTH, tidy
from .phases import CLASSIC, ELEVEN_TO_TWENTY, Phase, parse_phase

MAX_PHASES = 30
CARD_VALUES = range(5, 55, 5)
MAX_BONUS = 500
MAX_MISSES = 20
MAX_RULINGS = 5
MAX_RULING_LENGTH = 200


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


class Skips(StrEnum):
    """Whom a discarded Skip hits."""

    CHOSEN = "chosen"
    NEXT = "next"
    ONCE_A_ROUND = "once_a_round"


class Box(StrEnum):
    """Which cards are on the table. The rules that come in each box are in `boxes.py`."""

    purple: bool  # In place of blue.
    own_deck: bool  # It has special cards of its own, so no score can be ruled out.
    two_skips: bool  # In place of four.
    real_only: bool  # The digital table lacks some of what it has.

    CLASSIC = "classic"
    GERMAN = "german", {"purple"}
    MASTER = "master", {"own_deck", "real_only"}
    MASTERS = "masters", {"two_skips", "real_only"}

    def __new__(cls, text: str, differs: Iterable[str] = ()) -> Self:
        box = str.__new__(cls, text)
        box._value_ = text
        box.purple = "purple" in differs
        box.own_deck = "own_deck" in differs
        box.two_skips = "two_skips" in differs
        box.real_only = "real_only" in differs
        return box


@dataclass(frozen=True, slots=True)
class Variant:
    """A *step* is a place in the list, from 0. A number in the list is that classic phase.

    Every field between `advance` and `name` is a house rule, whose default is the printed rule.
    """

    phases: tuple[int | Phase, ...] = tuple(range(1, 11))
    advance: Advance = Advance.WHEN_MADE
    wild_points: int = WILD_POINTS
    must_discard: bool = False
    skip_points: int = SKIP_POINTS
    out_bonus: int = 0
    move_on_after: int | None = None
    count_points: bool = True
    decks: int = 1
    skips: Skips = Skips.CHOSEN
    box: Box = Box.CLASSIC
    # In the table's own words. They are shown, and change nothing.
    rulings: tuple[str, ...] = ()
    # What the table calls these rules or this list.
    name: str = ""
    _numbers: tuple[int, ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not 1 <= len(self.phases) <= MAX_PHASES:
            raise RuleError("A game has 1 to %(most)s phases.", most=MAX_PHASES)
        for phase in self.phases:
            if isinstance(phase, int) and not 1 <= phase <= len(CLASSIC):
                raise RuleError("The classic phases are 1 to 10, not %(number)s.", number=phase)
        if len(self.name) > MAX_NAME_LENGTH:
            raise RuleError("A list's name has 1 to %(most)s characters.", most=MAX_NAME_LENGTH)
        self._check_house_rules()
        object.__setattr__(self, "_numbers", _numbers(self.phases))

    def _check_house_rules(self) -> None:
        if self.wild_points not in CARD_VALUES or self.skip_points not in CARD_VALUES:
            raise RuleError("A Wild or a Skip costs 5 to 50 points, in steps of 5.")
        if not 0 <= self.out_bonus <= MAX_BONUS:
            raise RuleError("The bonus for going out is 0 to %(most)s points.", most=MAX_BONUS)
        if self.move_on_after is not None and not 1 <= self.move_on_after <= MAX_MISSES:
            raise RuleError("A player can move on after 1 to %(most)s misses.", most=MAX_MISSES)
        if self.decks not in (1, 2):
            raise RuleError("A game has one deck or two.")
        if not self.count_points and self.advance.by_points:
            raise RuleError("When everyone moves on after each hand, only points find a winner.")
        if not self.count_points and self.out_bonus:
            raise RuleError("A bonus for going out needs points to be counted.")
        if len(self.rulings) > MAX_RULINGS or not all(
            0 < len(ruling) <= MAX_RULING_LENGTH for ruling in self.rulings
        ):
            raise RuleError(
                "A game has up to %(most)s rulings, of up to %(length)s characters each.",
                most=MAX_RULINGS,
                length=MAX_RULING_LENGTH,
            )

    @property
    def steps(self) -> range:
        return range(len(self.phases))

    def phase(self, step: int) -> Phase:
        listed = self.phases[step]
        return CLASSIC[listed - 1] if isinstance(listed, int) else listed

    def number(self, step: int) -> int:
        """What people call the phase at this step."""
        return self._numbers[step]

    @property
    def cards(self) -> tuple[Card, ...]:
        """All that are in play, as far as this app knows the box's cards."""
        # A deck ends with its four Skips.
        return (DECK[:-2] if self.box.two_skips else DECK) * self.decks

    def cost(self, cards: Iterable[Card]) -> int:
        """What these cards cost when they are left in hand."""
        return penalty(cards, self.wild_points, self.skip_points)

    def points_for(self, entry: Entry, hand: Iterable[Entry] = ()) -> int:
        """What one of a hand's entries adds to its player's total."""
        if not self.count_points:
            return 0
        if entry.sat_out and self.advance.by_points:
            return max((other.points for other in hand), default=0)
        return entry.points or -self.out_bonus * entry.made

    @property
    def misses_allowed(self) -> int | None:
        """`move_on_after`, where it has a meaning."""
        return None if self.advance.together or self.advance.any_order else self.move_on_after

    @property
    def house_rules(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in HOUSE_RULES}

    def keyed(self) -> dict[str, Any]:
        """The one form in which a variant is stored, as JSON."""
        phases = [phase if isinstance(phase, int) else str(phase) for phase in self.phases]
        rules = {
            name: _written(value)
            for name, each in _FIELDS.items()
            if (value := getattr(self, name)) != each.default or name in _ALWAYS_WRITTEN
        }
        return rules | {"phases": phases}

    @classmethod
    def from_keyed(cls, keyed: Mapping[str, Any]) -> Self:
        """A key that is missing, as one is from whatever was stored before it, has its default."""
        return cls(**{name: _read(name, value) for name, value in keyed.items()})


_FIELDS = {each.name: each for each in fields(Variant) if each.init}
# A seating's written form is documented with these. Any other is left out at its default.
_ALWAYS_WRITTEN = ("phases", "advance", "wild_points", "must_discard")
# By name, with each one's type and default.
HOUSE_RULES = {name: _FIELDS[name] for name in list(_FIELDS)[2:-1]}


def rulings_in(text: str) -> tuple[str, ...]:
    """One on each line that is not blank."""
    return tuple(filter(None, map(tidy, text.splitlines())))


def _numbers(phases: tuple[int | Phase, ...]) -> tuple[int, ...]:
    """By place, but a rising pick of classic phases and Phases 11 to 20 keep their own."""
    printed = tuple(phase for phase in phases if isinstance(phase, int))
    if printed == phases and all(earlier < later for earlier, later in pairwise(printed)):
        return printed
    first = 11 if phases == ELEVEN_TO_TWENTY else 1
    return tuple(range(first, first + len(phases)))


def _written(value: Any) -> Any:
    if isinstance(value, StrEnum):
        return value.value
    return list(value) if isinstance(value, tuple) else value


def _read(name: str, value: Any) -> Any:
    # Types are compared exactly, since True is an instance of int.
    if name == "phases" and type(value) is list and {*map(type, value)} <= {int, str}:
        return tuple(parse_phase(phase) if isinstance(phase, str) else phase for phase in value)
    if name == "rulings" and type(value) is list and {*map(type, value)} <= {str}:
        return tuple(value)
    if name in _FIELDS and name not in ("phases", "rulings"):
        kind: Any = _FIELDS[name].type
        if isinstance(kind, EnumType) and value in list(kind):
            return kind(value)
        if type(value) in (kind, *get_args(kind)):
            return value
    raise RuleError("This value is not allowed here.")


EVEN_PHASES = (2, 4, 6, 8, 10)
ODD_PHASES = (1, 3, 5, 7, 9)


def first_phases(count: int) -> tuple[int, ...]:
    return tuple(range(1, count + 1))

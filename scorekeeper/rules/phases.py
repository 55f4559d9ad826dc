"""What a phase asks for, and how it is written."""

import re
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Self

from .cards import HAND_SIZE
from .errors import RuleError
from .list_lines import unlabelled
from .names import MAX_TYPED

MAX_GROUPS = 5
MIN_GROUP_SIZE = 2


class Numbers(Enum):
    """What a kind of group asks of its numbers. These do not combine: a mix is a new member."""

    ANY = auto()
    SAME = auto()
    IN_A_ROW = auto()
    SAME_PARITY = auto()


class Colors(Enum):
    ANY = auto()
    SAME = auto()


class Kind(StrEnum):
    """How a kind of group is written, and what it asks. Any numbers go with any colors."""

    SET = "set", Numbers.SAME, Colors.ANY
    RUN = "run", Numbers.IN_A_ROW, Colors.ANY
    COLOR = "color", Numbers.ANY, Colors.SAME
    COLOR_RUN = "color run", Numbers.IN_A_ROW, Colors.SAME
    EVEN_ODD = "even-odd", Numbers.SAME_PARITY, Colors.ANY
    COLOR_EVEN_ODD = "color even-odd", Numbers.SAME_PARITY, Colors.SAME

    _value_: str

    def __new__(cls, text: str, *_: object) -> Self:
        kind = str.__new__(cls, text)
        kind._value_ = text
        return kind

    def __init__(self, text: str, numbers: Numbers, colors: Colors) -> None:
        self.numbers = numbers
        self.is_run = numbers is Numbers.IN_A_ROW
        self.one_number = numbers is Numbers.SAME
        self.one_parity = numbers is Numbers.SAME_PARITY
        self.one_color = colors is Colors.SAME


@dataclass(frozen=True, slots=True)
class Group:
    """One part of a phase: at least `size` cards of one kind."""

    kind: Kind
    size: int

    def __post_init__(self) -> None:
        if self.size < MIN_GROUP_SIZE:
            raise RuleError("A group needs at least %(least)s cards.", least=MIN_GROUP_SIZE)

    def __str__(self) -> str:
        return f"{self.kind} {self.size}"


@dataclass(frozen=True, slots=True, repr=False)
class Phase:
    """The groups that a player must lay down together. An impossible one cannot be built."""

    groups: tuple[Group, ...]
    size: int = field(init=False, compare=False)
    _text: str = field(init=False, compare=False)

    def __post_init__(self) -> None:
        size = sum(group.size for group in self.groups)
        if not 1 <= len(self.groups) <= MAX_GROUPS:
            raise RuleError("A phase has 1 to %(most)s groups.", most=MAX_GROUPS)
        if size > HAND_SIZE:
            raise RuleError(
                "A phase has at most %(most)s cards, and this one has %(size)s.",
                most=HAND_SIZE,
                size=size,
            )
        object.__setattr__(self, "groups", tuple(self.groups))
        object.__setattr__(self, "size", size)
        object.__setattr__(self, "_text", " + ".join(map(str, self.groups)))

    def __hash__(self) -> int:
        # The solver looks a phase up on every call, and a string remembers its hash.
        return hash(self._text)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Phase {self}>"


_GROUP = re.compile(r"(?:([1-9]) ?[x×*] ?)?([a-z][a-z /_-]*?[a-z])(?: of)? ?([0-9]{1,3})")
_KINDS = {re.sub("[^a-z]", "", kind): kind for kind in Kind}


def parse_phase(text: str) -> Phase:
    """Read a phase such as ``set 3 + run 4``, or the same in English, German or Spanish."""
    if len(text) > MAX_TYPED:
        raise _not_a_group(text)
    return Phase(_short_form(text) or _in_words(text))


def _short_form(text: str) -> tuple[Group, ...]:
    """The form that is stored, which is read without loading the grammar."""
    groups: list[Group] = []
    for part in text.split("+"):
        match = _GROUP.fullmatch(part.strip().lower())
        kind = match and _KINDS.get(re.sub("[^a-z]", "", match[2].replace("colour", "color")))
        if not match or not kind:
            return ()
        groups += [Group(kind, int(match[3]))] * int(match[1] or 1)
    return tuple(groups)


def _in_words(text: str) -> tuple[Group, ...]:
    from .grammar import parts_of, read_groups, without_count

    def read(part: str) -> tuple[Group, ...]:
        found = read_groups(part)
        return (Group(Kind[found[1]], found[2]),) * found[0] if found else ()

    groups: tuple[Group, ...] = ()
    parts = parts_of(unlabelled(text))
    for place, part in enumerate(parts, 1):
        if not (more := _short_form(part) or read(part)):
            # A count of cards in brackets has to be that of its group, or of the whole phase.
            rest, count = without_count(part)
            more = _short_form(rest) or read(rest)
            own, earlier = (sum(group.size for group in some) for some in (more, groups))
            if not more or count not in (own, own + earlier * (place == len(parts))):
                raise _not_a_group(part)
        groups += more
    return groups


def _not_a_group(token: str) -> RuleError:
    return RuleError("“%(token)s” is not a group such as “set 3” or “run 4”.", token=token[:40])


CLASSIC = tuple(
    parse_phase(text)
    for text in (
        "set 3 + set 3",
        "set 3 + run 4",
        "set 4 + run 4",
        "run 7",
        "run 8",
        "run 9",
        "set 4 + set 4",
        "color 7",
        "set 5 + set 2",
        "set 5 + set 3",
    )
)

MASTER = tuple(
    parse_phase(text)
    for text in (
        "4 x set 2",
        "color 6",
        "set 4 + run 4",
        "run 8",
        "color 7",
        "run 9",
        "2 x set 4",
        "color run 4 + set 3",
        "set 5 + set 3",
        "set 5 + color run 3",
    )
)

# A fan list, from pagat.com/invented/phase10_vars.html.
ELEVEN_TO_TWENTY = tuple(
    parse_phase(text)
    for text in (
        "4 x set 2",
        "set 4 + run 5",
        "set 5 + run 5",
        "run 4 + color 4",
        "run 5 + color 4",
        "run 10",
        "set 4 + set 5",
        "color 9",
        "set 6 + set 2",
        "set 6 + set 3",
    )
)

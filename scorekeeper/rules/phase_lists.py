"""Lists of phases to play instead of the classic ten."""

import re
from collections.abc import Iterable
from functools import lru_cache
from random import Random

from .cards import DECK, HAND_SIZE, Card
from .errors import RuleError
from .list_lines import Line, split_list
from .names import tidy
from .phases import ELEVEN_TO_TWENTY as ELEVEN_TO_TWENTY
from .phases import MASTER as MASTER
from .phases import Group, Kind, Phase, parse_phase
from .solver import cards_missing
from .variants import MAX_PHASES, Variant

# Shorter groups than these come free with any hand, and longer ones drag a hand out.
_SIZES = {
    Kind.SET: range(2, 6),
    Kind.RUN: range(3, 10),
    Kind.COLOR: range(4, 9),
    Kind.COLOR_RUN: range(3, 6),
    Kind.EVEN_ODD: range(5, 10),
    Kind.COLOR_EVEN_ODD: range(3, 7),
}


def format_list(phases: Iterable[int | Phase]) -> str:
    return ";".join(map(str, phases))


def parse_list(text: str) -> tuple[int | Phase, ...]:
    """Read phases separated by semicolons, lines or their own numbers. An error says where."""
    lines = list_lines(text)
    phases = []
    for place, line in enumerate(lines[: MAX_PHASES + 1], 1):
        try:
            phases.append(parse_line(line.text))
        except RuleError as error:
            if lines[-1].number > 1:
                raise RuleError(
                    "Line %(number)s: %(reason)s", number=line.number, reason=error
                ) from error
            if len(lines) > 1:
                raise RuleError(
                    "Phase %(number)s: %(reason)s", number=place, reason=error
                ) from error
            raise
    return Variant(tuple(phases)).phases


def list_lines(text: str) -> list[Line]:
    """The text of each phase in a list, whether or not it can be read."""
    return split_list(text, _reads)


def parse_line(text: str) -> int | Phase:
    """A bare number is that classic phase."""
    if re.fullmatch("[0-9]{1,3}", number := tidy(text).lstrip("•* ")):
        return Variant((int(number),)).phases[0]
    return parse_phase(text)


def _reads(text: str) -> bool:
    try:
        parse_phase(text)
    except RuleError:
        return False
    return True


def random_phases(seed: int, count: int = 10) -> tuple[Phase, ...]:
    """Different phases in order of `difficulty`. The same seed gives the same list."""
    if not 1 <= count <= MAX_PHASES:
        raise RuleError("A random list has 1 to %(most)s phases.", most=MAX_PHASES)
    rng = Random(seed)
    pool: dict[Phase, float] = {}
    while len(pool) < 2 * count:
        kinds = rng.choices(list(_SIZES), weights=(4, 3, 2, 1, 1, 1), k=rng.choice((1, 2, 2, 3)))
        groups = [Group(kind, rng.choice(_SIZES[kind])) for kind in kinds]
        if 6 <= sum(group.size for group in groups) <= HAND_SIZE:
            groups.sort(key=lambda group: (list(Kind).index(group.kind), -group.size))
            phase = Phase(tuple(groups))
            pool[phase] = difficulty(phase)
    # Every other phase of a larger pool climbs more evenly than a pool of the right size.
    return tuple(sorted(pool, key=pool.__getitem__)[1::2])


@lru_cache(maxsize=1024)
def difficulty(phase: Phase) -> float:
    """How many cards a deal is missing on average, over a fixed sample of deals."""
    return sum(cards_missing(hand, phase) for hand in _deals()) / len(_deals())


@lru_cache(maxsize=1)
def _deals() -> list[list[Card]]:
    rng = Random(0)
    return [rng.sample(DECK, HAND_SIZE) for _ in range(150)]

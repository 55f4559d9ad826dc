"""Lists of phases to play instead of the classic ten."""

from functools import lru_cache
from random import Random

from .cards import DECK, HAND_SIZE, Card
from .errors import RuleError
from .phases import Group, Kind, Phase, parse_phase
from .solver import cards_missing
from .variants import MAX_PHASES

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

# Shorter groups than these come free with any hand, and longer ones drag a hand out.
_SIZES = {
    Kind.SET: range(2, 6),
    Kind.RUN: range(3, 10),
    Kind.COLOR: range(4, 9),
    Kind.COLOR_RUN: range(3, 6),
    Kind.EVEN_ODD: range(5, 10),
    Kind.COLOR_EVEN_ODD: range(3, 7),
}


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

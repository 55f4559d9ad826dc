"""The things a group could become: a set of 7s, a run from 3 to 6, seven greens, and so on."""

from functools import lru_cache
from typing import NamedTuple, assert_never

from ..cards import HIGHEST, NUMBERS, Card, Color
from ..melds import faces
from ..phases import Group, Numbers


class Need(NamedTuple):
    """Places in a group that any of these faces can fill."""

    faces: frozenset[Card]
    places: int


Target = tuple[Need, ...]


@lru_cache(maxsize=64)
def targets(group: Group) -> tuple[Target, ...]:
    """Everything that the group could be. No card fits two needs of one target."""
    kind, size = group.kind, group.size
    colors = tuple(Color) if kind.one_color else (None,)
    match kind.numbers:
        case Numbers.IN_A_ROW:
            return tuple(
                tuple(Need(faces((number,), color, None), 1) for number in range(low, low + size))
                for low in range(1, HIGHEST - size + 2)
                for color in colors
            )
        case Numbers.SAME:
            alike = [faces((number,), color, None) for number in NUMBERS for color in colors]
        case Numbers.SAME_PARITY:
            alike = [faces(None, color, parity) for color in colors for parity in (0, 1)]
        case Numbers.ANY:
            alike = [faces(None, color, None) for color in colors]
        case _:
            assert_never(kind.numbers)
    return tuple((Need(cards, size),) for cards in alike)

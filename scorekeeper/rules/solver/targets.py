"""The things a group could become: a set of 7s, a run from 3 to 6, seven greens, and so on."""

from functools import lru_cache
from typing import NamedTuple

from ..cards import HIGHEST, NUMBERS, Card, Color
from ..melds import faces
from ..phases import Group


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
    if kind.is_run:
        return tuple(
            tuple(Need(faces((number,), color, None), 1) for number in range(low, low + size))
            for low in range(1, HIGHEST - size + 2)
            for color in colors
        )
    if kind.one_number:
        return tuple((Need(faces((number,), None, None), size),) for number in NUMBERS)
    parities = (0, 1) if kind.one_parity else (None,)
    return tuple(
        (Need(faces(None, color, parity), size),) for color in colors for parity in parities
    )

"""For each field of a variant, a game that differs from the printed one in that alone."""

import pytest

from scorekeeper.rules import parse_phase
from scorekeeper.rules.variants import Advance, Box, Skips, Variant

UNUSUAL = {
    "phases": (2, parse_phase("color run 4 + set 3")),
    "advance": Advance.ANY_ORDER,
    "wild_points": 20,
    "must_discard": True,
    "skip_points": 20,
    "out_bonus": 10,
    "move_on_after": 3,
    "count_points": False,
    "decks": 2,
    "skips": Skips.NEXT,
    "box": Box.GERMAN,
    "rulings": ("Grandma may <b>peek</b>; once & only once.", "Él baraja"),
    "name": "Sunday & <Monday>",
}

each_unusual_variant = pytest.mark.parametrize(
    "variant", [Variant(**{name: value}) for name, value in UNUSUAL.items()], ids=list(UNUSUAL)
)

"""The names that computer players go by. Each reads the same in English, German and Spanish."""

import re
from collections.abc import Iterable

from scorekeeper.rules.names import plain

# No two start alike, so that they differ wherever names are cut short.
_BY_LEVEL = {
    "easy": ("Mia", "Leo", "Eva"),
    "medium": ("Nico", "Ida", "Tom"),
    "hard": ("Vera", "Hugo", "Olga"),
}
CAST = tuple(name for names in _BY_LEVEL.values() for name in names)


def spoken(name: str) -> str:
    """Equal for names that the table would call out alike, such as "Mia" and "Mía B."."""
    bare = plain(name)
    return next(iter(re.findall(r"\w+", bare)), bare)


def computer_name(level: str, others: Iterable[str]) -> str:
    """One of the level's own, or once those are at the table, another level's."""
    taken = set(map(spoken, others))
    return next(name for name in (*_BY_LEVEL[level], *CAST) if spoken(name) not in taken)

"""The colors of one table's players. They are numbers here, and base.css says how each looks.

A game's row holds them by name, beside the log, since they are the book's to change: under "kept"
once the host's book has settled them, and until then under "wished" if a file brought some.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from zlib import crc32

from scorekeeper.rules.names import name_key
from scorekeeper.rules.sheet import MAX_PLAYERS

COLORS = MAX_PLAYERS


def in_order_of_choice(name: str) -> list[int]:
    """Every color, from one that goes by the name, so that separate books mostly agree."""
    first = crc32(name_key(name).encode()) % COLORS
    # Five shares no factor with twelve, so these steps reach every color.
    return [(first + 5 * step) % COLORS for step in range(COLORS)]


def at_one_table(names: Iterable[str], wanted: Mapping[str, int]) -> dict[str, int]:
    """A different color for each. Of two who want the same, the first has it."""
    names, holders = list(names), dict[int, str]()
    for name in names:
        if name in wanted:
            holders.setdefault(wanted[name], name)
    if len(holders) < len(names):
        for name in names:
            if name not in holders.values():
                holders[next(c for c in in_order_of_choice(name) if c not in holders)] = name
    return {name: color for color, name in holders.items()}


def stored_colors(column: Mapping[str, Any] | str | None) -> Mapping[str, int]:
    """A listed game has its column as text."""
    held = json.loads(column) if isinstance(column, str) else column
    return (held.get("kept") or held.get("wished") or {}) if held else {}


def for_a_file(names: Sequence[str], colors: Mapping[str, int]) -> dict[str, int]:
    """Counted from 1, and without those that follow from these names, which are in seat order."""
    if colors == at_one_table(names, {}):
        return {}
    unusual = (name for name in names if colors[name] != in_order_of_choice(name)[0])
    return {name: colors[name] + 1 for name in unusual}


def from_a_file(names: Iterable[str], written: Mapping[str, int]) -> dict[str, Any] | None:
    """For a game's row. A name that is no longer on the sheet is passed over."""
    by_key = {name_key(name): color - 1 for name, color in written.items()}
    wished = {name: by_key[name_key(name)] for name in names if name_key(name) in by_key}
    return {"wished": wished} if wished else None

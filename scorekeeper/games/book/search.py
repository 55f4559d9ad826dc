"""Finding a game among all that a device has played."""

import re
from collections.abc import Sequence
from typing import Any

from scorekeeper.rules.names import plain

from .people import People


def games_with(name: str, games: Sequence[Any], people: People) -> list[Any]:
    """This person's, under any of their names."""
    own = {other for other in _names_in(games) if people[other] == people[name]}
    return [game for game in games if not own.isdisjoint(game.summary["names"])]


def search(text: str, games: Sequence[Any], people: People) -> list[Any]:
    """Every word of `text` must be part of a player's name, the game's name or its note.

    A word that is somebody's name has to stand alone, so that "ana" does not find Diana.
    """
    words = set(re.findall(r"[^\s,]+", plain(text)))
    merged: dict[str, str] = {}
    for key in people.aliases:
        merged[people[key]] = f"{merged.get(people[key], '')} {key}"
    known_as = {n: plain(people[n] + merged.get(people[n], "")) for n in _names_in(games)}
    whole = words.intersection(" ".join(known_as.values()).split())
    alone = {word: re.compile(rf"(?<!\w){re.escape(word)}(?!\w)") for word in whole}

    def found_in(where: str) -> set[str]:
        return {w for w in words if w in where and (w not in alone or alone[w].search(where))}

    in_name = {name: found_in(known) for name, known in known_as.items()}

    def matches(summary: dict[str, Any]) -> bool:
        missing = words.difference(*map(in_name.__getitem__, summary["names"]))
        heading = f"{summary.get('title', '')} {summary.get('note', '')}"
        return not missing or (heading != " " and missing <= found_in(plain(heading)))

    return [game for game in games if matches(game.summary)]


def _names_in(games: Sequence[Any]) -> set[str]:
    return set().union(*(game.summary["names"] for game in games))

"""Finding a game among all that a device has played."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from scorekeeper.rules.names import name_key

from .people import People


def games_with(name: str, games: Sequence[Any], people: People) -> list[Any]:
    """This person's, under any of their names."""
    own = {other for other in _names_in(games) if people[other] == people[name]}
    return [game for game in games if not own.isdisjoint(game.summary["names"])]


def search(text: str, games: Sequence[Any], people: People) -> list[Any]:
    """Every word of `text` must be part of a player's name, the game's name or its note.

    A word that is somebody's name has to stand alone, so that "ana" does not find Diana.
    """
    words = set(re.findall(r"[^\s,]+", _plain(text)))
    merged: dict[str, str] = {}
    for key in people.aliases:
        merged[people[key]] = f"{merged.get(people[key], '')} {key}"
    known_as = {n: _plain(people[n] + merged.get(people[n], "")) for n in _names_in(games)}
    whole = words.intersection(" ".join(known_as.values()).split())
    alone = {word: re.compile(rf"(?<!\w){re.escape(word)}(?!\w)") for word in whole}

    def found_in(plain: str) -> set[str]:
        return {w for w in words if w in plain and (w not in alone or alone[w].search(plain))}

    in_name = {name: found_in(plain) for name, plain in known_as.items()}

    def matches(summary: dict[str, Any]) -> bool:
        missing = words.difference(*map(in_name.__getitem__, summary["names"]))
        heading = f"{summary.get('title', '')} {summary.get('note', '')}"
        return not missing or (heading != " " and missing <= found_in(_plain(heading)))

    return [game for game in games if matches(game.summary)]


def _names_in(games: Sequence[Any]) -> set[str]:
    return set().union(*(game.summary["names"] for game in games))


def _plain(text: str) -> str:
    """Without accents, so that "jose" finds José."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", name_key(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))

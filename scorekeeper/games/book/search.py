"""Finding a game among all that a device has played."""

import re
import unicodedata
from functools import cache
from typing import Any

from scorekeeper.rules.names import name_key

from .listing import games_of
from .people import people_of


def search(device: str, text: str = "") -> list[Any]:
    """The newest first. Every word of `text` must be part of some player's name."""
    games = sorted(games_of(device, limit=None), key=lambda game: -game.created_at)
    words = set(re.findall(r"[^\s,]+", _plain(text)))
    if not words:
        return games
    people = people_of(device)
    merged: dict[str, str] = {}
    for key in people.aliases:
        merged[people[key]] = f"{merged.get(people[key], '')} {key}"

    @cache
    def found_in(name: str) -> set[str]:
        known_as = _plain(people[name] + merged.get(people[name], ""))
        return {word for word in words if word in known_as}

    return [game for game in games if words == set().union(*map(found_in, game.summary["names"]))]


def _plain(text: str) -> str:
    """Without accents, so that "jose" finds José."""
    letters = unicodedata.normalize("NFD", name_key(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))

"""A player's color, as the class that sets `--hue` and `--on-hue`, and the token that wears it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from flask import g
from markupsafe import Markup

from scorekeeper.games.core.colors import at_one_table, stored_colors
from scorekeeper.games.core.game import Game

from .short_names import initials


def hue(game: Game, player: int) -> str:
    return f"hue-{game.colors_by_name[game.name(player)]}"


def listed_hue(game: Any, name: str) -> str:
    """For a game's row in a list."""
    return book_hue(at_one_table(game.summary["names"], stored_colors(game.colors))[name])


def book_hue(color: int) -> str:
    """For a color from a book's `Palette`."""
    return f"hue-{color}"


def token(name: str, hue: str, among: Iterable[str] | None = None) -> Markup:
    """Initials on a color. It goes beside the name, so screen readers pass over it.

    They differ from those of the names that it is `among`: on a game's page, its players.
    """
    if among is None:
        among = (who.name for who in g.game.sheet.players) if "game" in g else ()
    return _token(name, hue, tuple(among))


@lru_cache(maxsize=512)
def _token(name: str, hue: str, among: tuple[str, ...]) -> Markup:
    letters = initials(name, among)
    markup = Markup('<i class="token {}{}" data-initial="{}" aria-hidden="true"></i>')
    return markup.format(hue, " digraph" * (len(letters) > 1), letters)

"""A player's color, as the class that sets `--hue` and `--on-hue`, and the token that wears it."""

from functools import lru_cache
from typing import Any

from markupsafe import Markup

from scorekeeper.games.core.colors import at_one_table, stored_colors
from scorekeeper.games.core.game import Game


def hue(game: Game, player: int) -> str:
    return f"hue-{game.colors_by_name[game.name(player)]}"


def listed_hue(game: Any, name: str) -> str:
    """For a game's row in a list."""
    return book_hue(at_one_table(game.summary["names"], stored_colors(game.colors))[name])


def book_hue(color: int) -> str:
    """For a color from a book's `Palette`."""
    return f"hue-{color}"


@lru_cache(maxsize=512)
def token(name: str, hue: str) -> Markup:
    """An initial on a color. It goes beside the name, so screen readers pass over it."""
    initial = next((letter for letter in name if letter.isalnum()), name[:1]).upper()[:1]
    markup = Markup('<i class="token {}" data-initial="{}" aria-hidden="true"></i>')
    return markup.format(hue, initial)

"""Names for narrow places, where two that start alike would be cut to the same thing."""

from collections.abc import Iterable
from os.path import commonprefix
from unicodedata import east_asian_width

from markupsafe import Markup

from scorekeeper.games.core.game import Game

_NARROWEST = 7


def fitted_name(game: Game, player: int) -> Markup:
    """For one line: the whole name wherever it fits, and otherwise its short form."""
    markup = Markup('<span class="fit" data-short="{}"><span>{}</span></span>')
    return markup.format(short_name(game, player), game.name(player))


def short_name(game: Game, player: int, room: int = _NARROWEST) -> str:
    """It differs from the others within `room` characters, so a style may cut the rest."""
    name = game.name(player)
    others = (other.name for other in game.sheet.players if other.name != name)
    shared = max(len(commonprefix([name, other])) for other in others)  # noqa: RUF071
    if len(name) <= room:
        return name
    first = name.partition(" ")[0]
    if shared < min(len(first), room - 2):
        return first if len(first) > 2 else name
    if shared < room - 2:
        return name
    word = name.rfind(" ", 0, shared + 1) + 1
    rest = name[word if word and shared - word < 3 else min(shared, len(name) - 3) :]
    return f"{name[0]}…{rest}"


def cut_name(game: Game, player: int, room: int) -> str:
    name = short_name(game, player, room)
    return name if len(name) <= room else f"{name[: room - 1].rstrip()}…"


def initials(name: str, among: Iterable[str]) -> str:
    """The first letter. Where others share it, also the first in which the name is unlike them."""
    letters = _letters(name)
    first = letters[:1].upper()[:1]
    others = (_letters(other).lower() for other in among if other != name)
    shared = max((len(commonprefix([letters.lower(), other])) for other in others), default=0)  # noqa: RUF071
    second = letters[shared : shared + 1] if shared else ""
    # Two wide characters would not fit.
    return second if second and east_asian_width(first) == "W" else first + second


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name)) or name

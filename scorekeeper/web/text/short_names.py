"""Names for narrow places, where two that start alike would be cut to the same thing."""

from os.path import commonprefix

from scorekeeper.games.core.game import Game

_NARROWEST = 7


def short_name(game: Game, player: int, room: int = _NARROWEST) -> str:
    """It differs from the others within `room` characters, so a style may cut the rest."""
    name = game.name(player)
    others = (other.name for other in game.sheet.players if other.name != name)
    shared = max(len(commonprefix([name, other])) for other in others)  # noqa: RUF071
    if len(name) <= room or shared < room - 2:
        return name
    word = name.rfind(" ", 0, shared + 1) + 1
    rest = name[word if word and shared - word < 3 else min(shared, len(name) - 3) :]
    return f"{name[0]}…{rest}"


def cut_name(game: Game, player: int, room: int) -> str:
    name = short_name(game, player, room)
    return name if len(name) <= room else f"{name[: room - 1].rstrip()}…"

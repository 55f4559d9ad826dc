"""How a book's latest game ended, and which game its table would play again."""

import time
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from scorekeeper.rules.names import name_key
from scorekeeper.rules.standings import Status

from ..core.days import in_order_of_days
from ..core.errors import GoneError
from ..core.game import Game, Role, load, visit

GAMES_TALLIED = 10
# Families often stop without ending the game. After this long, it was last time's.
LEFT_SECONDS = 12 * 3600


class LastResult(NamedTuple):
    game: Any
    # Over the latest `games` between the same people, the most wins first.
    wins: list[tuple[str, int]]
    games: int


def last_result(listed: Sequence[Any]) -> LastResult | None:
    # As in the records, of a game and its copies the one changed last counts.
    played = in_order_of_days({g.uid: g for g in reversed(listed) if _has_result(g)}.values())
    if not played:
        return None
    table = _table(played[-1])
    same_people = (game for game in reversed(played) if _table(game).keys() == table.keys())
    theirs = list(islice(same_people, GAMES_TALLIED))[::-1]
    leaders = (game.summary["leaders"] for game in theirs)
    wins = Counter(table[name_key(names[0])] for names in leaders if len(names) == 1)
    return LastResult(played[-1], wins.most_common(), len(theirs))


def to_play_again(listed: Sequence[Any], device: str) -> Game | None:
    """The game whose rematch is "the same as last time", unless that is being played already."""
    over = in_order_of_days(filter(_can_be_repeated, listed))
    if not over or any(game.address == over[-1].rematch for game in listed if _unfinished(game)):
        return None
    try:
        if not over[-1].summary["digital"]:
            return load(over[-1].address)
        # A rematch keeps the seats, which may all be on the book's other phones.
        game, phone = visit(over[-1].address, device)
    except GoneError:
        return None
    return game if game.held_by(phone.id) else None


def _unfinished(game: Any) -> bool:
    return bool(game.summary["status"] != Status.FINISHED)


def _has_result(game: Any) -> bool:
    return not _unfinished(game) and bool(game.summary["hands"] or game.summary.get("paper"))


def _can_be_repeated(game: Any) -> bool:
    if game.summary.get("paper"):
        return False
    if not _unfinished(game):
        return bool(game.role >= Role.PLAYER)
    left = game.summary["hands"] and time.time() - game.updated_at > LEFT_SECONDS
    return bool(left and game.role == Role.HOST)


def _table(game: Any) -> dict[str, str]:
    return {name_key(name): name for name in game.summary["names"]}

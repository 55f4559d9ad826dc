"""The hall of fame: the best that has been done in some games, and who did it first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.rules.story.results import Fame

from .records import Played

SHORTEST_STREAK = 2


class Best(NamedTuple):
    """`names` are as that game's sheet has them. A streak's game is its last."""

    size: int
    names: list[str]
    game: Played


def hall_of_fame(games: Sequence[Played]) -> dict[Fame, Best]:
    """`games` come oldest first, since equalling a record does not take it."""
    held: dict[str, Best] = {}
    for kind, size, names, game in _claims(games):
        if kind not in held or _beats(kind, size, held[kind].size):
            held[kind] = Best(size, names, game)
    return {kind: held[kind] for kind in Fame if kind in held}


def broken_by(game: Played, games: Sequence[Played]) -> dict[Fame, tuple[Best, Best]]:
    """Each record that this one of the games took, with what it would be without that game."""
    before = hall_of_fame([other for other in games if other is not game])
    return {
        kind: (best, before[kind])
        for kind, best in hall_of_fame(games).items()
        if best.game is game and kind in before and _beats(kind, best.size, before[kind].size)
    }


def _beats(kind: str, size: int, record: int) -> bool:
    return size < record if kind in (Fame.LOWEST_TOTAL, Fame.QUICKEST) else size > record


def _claims(games: Sequence[Played]) -> Iterator[tuple[str, int, list[str], Played]]:
    streaks: dict[str, int] = {}
    for game in games:
        if "fame" not in game.summary:
            continue
        for kind, (size, *names) in game.summary["fame"].items():
            yield kind, size, names, game
        carried = {person: streaks.pop(person) for person in streaks.keys() & game.results.keys()}
        for person in [person for person, result in game.results.items() if result.won]:
            streaks[person] = carried.get(person, 0) + 1
            if streaks[person] >= SHORTEST_STREAK:
                yield Fame.WINNING_STREAK, streaks[person], [game.results[person].name], game

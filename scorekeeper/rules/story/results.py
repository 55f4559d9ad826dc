"""What one finished game adds to its players' records."""

from typing import NamedTuple

from ..sheet import Sheet
from ..standings import Standings
from .highlights import hands_played


class Result(NamedTuple):
    name: str
    rank: int
    won: bool
    hands: int
    points: int
    outs: int


def result_of(standings: Standings, player: int) -> Result:
    """Only hands that they played count, so a late joiner's starting total does not."""
    lines = [line for _, line in hands_played(standings, player)]
    standing = standings.of(player)
    return Result(
        standing.name,
        standing.rank,
        won=player == standings.winner,
        hands=len(lines),
        points=sum(line.points for line in lines),
        outs=sum(line.entry.went_out for line in lines),
    )


def attempts_of(sheet: Sheet, standings: Standings, player: int) -> list[list[int]]:
    """For each step of the game's list: the hands played on it, and those that made it."""
    attempts = [[0, 0] for _ in sheet.variant.steps]
    # In any order a miss names no phase, so every try on the sheet would be a success.
    if not sheet.variant.advance.any_order:
        for _, line in hands_played(standings, player):
            if line.step is not None:
                attempts[line.step][0] += 1
                attempts[line.step][1] += line.entry.made
    return attempts

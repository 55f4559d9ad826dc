"""What one finished game adds to its players' records."""

from typing import NamedTuple

from ..sheet import Sheet
from ..standings import Standings
from .highlights import hands_played


class Result(NamedTuple):
    """Unless the game was `scored`, its sheet has no points and does not say who went out.

    A game from paper has no `hands`, and so is not `scored`. Its `total` is None if not known.
    """

    name: str
    rank: int
    won: bool
    hands: int
    points: int
    outs: int
    scored: bool = True
    total: int | None = None


def result_of(sheet: Sheet, standings: Standings, player: int) -> Result:
    """Points are the cards left in their hands: no start, bonus or adjustment."""
    entries = [line.entry for _, line in hands_played(standings, player)]
    standing, scored = standings.of(player), sheet.variant.count_points
    total = standing.points if scored else None
    if sheet.paper:
        scored, total = False, sheet.paper.totals[player]
    return Result(
        standing.name,
        standing.rank,
        won=player == standings.winner,
        hands=len(entries),
        points=scored * sum(entry.points for entry in entries),
        outs=scored * sum(entry.went_out for entry in entries),
        scored=scored,
        total=total,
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

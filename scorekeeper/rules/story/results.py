"""What one finished game adds to its players' records."""

from collections.abc import Collection
from enum import StrEnum, auto
from typing import NamedTuple

from ..phases import CLASSIC
from ..sheet import Sheet
from ..standings import Standings
from ..variants import Advance
from .highlights import Highlight, all_feats, greatest, hands_played

# The least that any box charges for these cards.
CHEAPEST_WILD, CHEAPEST_SKIP = 20, 15


class Fame(StrEnum):
    """What the hall of fame has a place for. Summaries store these values."""

    LOWEST_TOTAL = auto()
    QUICKEST = auto()
    WINNING_STREAK = auto()
    COMEBACK = auto()
    STUCK = auto()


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


def fully_ranked(sheet: Sheet) -> bool:
    """Paper may say who won and too little to put the others in order."""
    if not (paper := sheet.paper):
        return True
    rest = [player for player in sheet.seats if player != paper.winner]
    phases = sheet.variant.advance.by_points or all(paper.last_steps[p] is not None for p in rest)
    return phases and all(paper.totals[player] is not None for player in rest)


def is_full_game(sheet: Sheet, standings: Standings) -> bool:
    """Won over the ten classic phases, with nothing to make it shorter or cheaper."""
    variant, winner = sheet.variant, standings.winner
    if winner is None or standings.ended_early:
        return False
    if sheet.paper and sheet.paper.last_steps[winner] not in (None, variant.steps[-1]):
        return False
    return (
        tuple(map(variant.phase, variant.steps)) == tuple(CLASSIC)
        and variant.advance is Advance.WHEN_MADE
        and variant.count_points
        and variant.wild_points >= CHEAPEST_WILD
        and variant.skip_points >= CHEAPEST_SKIP
        and not (variant.out_bonus or variant.move_on_after or standings.adjusted)
        and not any(player.has_start for player in sheet.players)
    )


def claims_to_fame(
    sheet: Sheet, standings: Standings, people: Collection[int]
) -> dict[Fame, tuple[int, list[int]]]:
    """The best that these players did in a full game, and who did it, as far as that is known."""
    claims = {}
    if (winner := standings.winner) is not None and winner in people:
        if (total := result_of(sheet, standings, winner).total) is not None:
            claims[Fame.LOWEST_TOTAL] = total, [winner]
        if standings.hands_counted:
            claims[Fame.QUICKEST] = standings.hands_counted, [winner]
    feats = all_feats(sheet, standings)
    for fame, kind in ((Fame.COMEBACK, Highlight.COMEBACK), (Fame.STUCK, Highlight.STUCK)):
        if best := greatest([feat for feat in feats[kind] if feat.player in people], kind):
            claims[fame] = best[0].size, [feat.player for feat in best]
    return claims

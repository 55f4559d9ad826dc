"""Why a finished game went to its winner."""

from enum import Enum, auto
from typing import NamedTuple

from ..sheet import Sheet
from ..standings import Standing, Standings


class Grounds(Enum):
    SHARED = auto()
    TIE_BREAK = auto()
    LOWEST_TOTAL = auto()
    MOST_PHASES = auto()
    FEWER_POINTS = auto()


class Verdict(NamedTuple):
    """`rivals` are those whom `reason` had to settle it against, and `margin` is in points."""

    reason: Grounds
    first: Standing
    rivals: tuple[Standing, ...] = ()
    margin: int = 0


def finishers(standings: Standings) -> list[Standing]:
    """Those who have not left, best first."""
    return sorted((s for s in standings.players if s.in_game), key=lambda standing: standing.rank)


def verdict(sheet: Sheet, standings: Standings) -> Verdict:
    first, *others = finishers(standings)
    by_points = sheet.variant.advance.by_points
    as_far = [other for other in others if by_points or other.completed == first.completed]
    if not as_far:
        return Verdict(Grounds.MOST_PHASES, first)
    rivals = tuple(other for other in as_far if other.points == as_far[0].points)
    if standings.winner is None:
        reason = Grounds.SHARED
    elif standings.by_tie_break:
        reason = Grounds.TIE_BREAK
    else:
        reason = Grounds.LOWEST_TOTAL if by_points else Grounds.FEWER_POINTS
    return Verdict(reason, first, rivals, rivals[0].points - first.points)

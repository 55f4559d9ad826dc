"""Why a finished game went to its winner."""

from enum import Enum, auto
from typing import NamedTuple

from ..sheet import Sheet
from ..standings import Standing, Standings
from ..variants import Advance


class Reason(Enum):
    SHARED = auto()
    TIE_BREAK = auto()
    LOWEST_TOTAL = auto()
    MOST_PHASES = auto()
    FEWER_POINTS = auto()


class Verdict(NamedTuple):
    """`rivals` are those whom `reason` had to settle it against, and `margin` is in points."""

    reason: Reason
    first: Standing
    rivals: tuple[Standing, ...] = ()
    margin: int = 0


def finishers(table: Standings) -> list[Standing]:
    """Those who have not left, best first."""
    return sorted((s for s in table.players if s.in_game), key=lambda standing: standing.rank)


def verdict(sheet: Sheet, table: Standings) -> Verdict:
    first, *others = finishers(table)
    by_points = sheet.variant.advance is Advance.EVERY_HAND
    as_far = [other for other in others if by_points or other.completed == first.completed]
    if not as_far:
        return Verdict(Reason.MOST_PHASES, first)
    rivals = tuple(other for other in as_far if other.points == as_far[0].points)
    if table.winner is None:
        reason = Reason.SHARED
    elif table.by_tie_break:
        reason = Reason.TIE_BREAK
    else:
        reason = Reason.LOWEST_TOTAL if by_points else Reason.FEWER_POINTS
    return Verdict(reason, first, rivals, rivals[0].points - first.points)

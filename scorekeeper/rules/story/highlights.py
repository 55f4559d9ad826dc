"""The things worth retelling about a game. Each is a fact on its score sheet."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from ..sheet import Sheet
from ..standings import Line, Standings
from ..variants import Advance

# What more players than this share is nobody's highlight.
MOST_SHARING = 2


class Kind(Enum):
    MOST_OUT = auto()
    COMEBACK = auto()
    STUCK = auto()
    STREAK = auto()
    HEAVIEST_HAND = auto()


class Feat(NamedTuple):
    """`size` counts hands, points or players overtaken. A comeback was from `rank` after `hand`."""

    player: int
    size: int
    hand: int = 0
    step: int | None = None
    rank: int = 0


_WORTH_TELLING = {
    Kind.MOST_OUT: 2,
    Kind.COMEBACK: 1,
    Kind.STUCK: 2,
    Kind.STREAK: 3,
    Kind.HEAVIEST_HAND: 100,
}


def hands_played(table: Standings, player: int) -> list[tuple[int, Line]]:
    """The hands that they were dealt, by number. Sitting out is neither a try nor a miss."""
    lines = ((number, hand.get(player)) for number, hand in enumerate(table.lines, 1))
    return [(number, line) for number, line in lines if line and not line.entry.sat_out]


def highlights(sheet: Sheet, table: Standings) -> dict[Kind, list[Feat]]:
    by_points = sheet.variant.advance is Advance.EVERY_HAND
    feats: dict[Kind, list[Feat]] = {kind: [] for kind in Kind}
    feats[Kind.COMEBACK] += _comebacks(table, by_points)
    for player in sheet.seats:
        played = hands_played(table, player)
        feats[Kind.MOST_OUT].append(Feat(player, sum(line.entry.went_out for _, line in played)))
        feats[Kind.HEAVIEST_HAND] += (Feat(player, line.points, hand) for hand, line in played)
        for made, same in groupby(played, key=lambda pair: pair[1].entry.made):
            spell = list(same)
            hand, line = spell[-1]
            if made:
                feats[Kind.STREAK].append(Feat(player, len(spell), hand))
            elif not by_points:
                feats[Kind.STUCK].append(Feat(player, len(spell), hand, line.step))
    best = {kind: _greatest(feats[kind], _WORTH_TELLING[kind]) for kind in Kind}
    return {kind: found for kind, found in best.items() if 0 < len(found) <= MOST_SHARING}


def _greatest(feats: list[Feat], at_least: int) -> list[Feat]:
    """The latest of each player who did it best."""
    size = max([at_least, *(feat.size for feat in feats)])
    return list({feat.player: feat for feat in feats if feat.size == size}.values())


def _comebacks(table: Standings, by_points: bool) -> Iterator[Feat]:
    """Only overtaking counts: a place gained because somebody left is no comeback."""
    final = {s.player: s.rank for s in table.players if s.in_game}
    # The order after one hand is the luck of one deal.
    for hand, lines in enumerate(table.lines[1:-1], 2):
        order = {p: (0 if by_points else -line.completed, line.total) for p, line in lines.items()}
        for player in filter(lines.__contains__, final):
            ahead = [other for other in order if order[other] < order[player]]
            overtaken = sum(final.get(other, 0) > final[player] for other in ahead)
            if final[player] <= len(ahead):
                yield Feat(player, overtaken, hand, rank=len(ahead) + 1)

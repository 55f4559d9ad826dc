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


class Highlight(Enum):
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
    Highlight.MOST_OUT: 2,
    Highlight.COMEBACK: 1,
    Highlight.STUCK: 2,
    Highlight.STREAK: 3,
    Highlight.HEAVIEST_HAND: 100,
}


def hands_played(standings: Standings, player: int) -> list[tuple[int, Line]]:
    """The hands that they were dealt, by number. Sitting out is neither a try nor a miss."""
    lines = ((number, hand.get(player)) for number, hand in enumerate(standings.lines, 1))
    return [(number, line) for number, line in lines if line and not line.entry.sat_out]


def highlights(sheet: Sheet, standings: Standings) -> dict[Highlight, list[Feat]]:
    advance = sheet.variant.advance
    feats: dict[Highlight, list[Feat]] = {kind: [] for kind in Highlight}
    feats[Highlight.COMEBACK] += _comebacks(standings, advance)
    for player in sheet.seats:
        played = hands_played(standings, player)
        feats[Highlight.MOST_OUT].append(
            Feat(player, sum(line.entry.went_out for _, line in played))
        )
        feats[Highlight.HEAVIEST_HAND] += (Feat(player, line.points, hand) for hand, line in played)
        for made, same in groupby(played, key=lambda pair: pair[1].entry.made):
            spell = list(same)
            hand, line = spell[-1]
            if made:
                feats[Highlight.STREAK].append(Feat(player, len(spell), hand))
            elif not advance.together:
                feats[Highlight.STUCK].append(Feat(player, len(spell), hand, line.step))
    best = {kind: _greatest(feats[kind], _WORTH_TELLING[kind]) for kind in Highlight}
    return {kind: found for kind, found in best.items() if 0 < len(found) <= MOST_SHARING}


def _greatest(feats: list[Feat], at_least: int) -> list[Feat]:
    """The latest of each player who did it best."""
    size = max([at_least, *(feat.size for feat in feats)])
    return list({feat.player: feat for feat in feats if feat.size == size}.values())


def _comebacks(standings: Standings, advance: Advance) -> Iterator[Feat]:
    """Only overtaking counts: a place gained because somebody left is no comeback."""
    final = {s.player: s.rank for s in standings.players if s.in_game}
    # The order after one hand is the luck of one deal.
    for hand, lines in enumerate(standings.lines[1:-1], 2):
        order = {p: (advance.behind(line.completed), line.total) for p, line in lines.items()}
        for player in filter(lines.__contains__, final):
            ahead = [other for other in order if order[other] < order[player]]
            overtaken = sum(final.get(other, 0) > final[player] for other in ahead)
            if final[player] <= len(ahead):
                yield Feat(player, overtaken, hand, rank=len(ahead) + 1)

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
    feats = all_feats(sheet, standings)
    best = {kind: greatest(feats[kind], kind) for kind in Highlight}
    return {kind: found for kind, found in best.items() if 0 < len(found) <= MOST_SHARING}


def all_feats(sheet: Sheet, standings: Standings) -> dict[Highlight, list[Feat]]:
    advance = sheet.variant.advance
    feats: dict[Highlight, list[Feat]] = {kind: [] for kind in Highlight}
    feats[Highlight.COMEBACK] += _comebacks(standings, advance)
    for player in sheet.seats:
        played = hands_played(standings, player)
        if sheet.variant.count_points:
            outs = sum(line.entry.went_out for _, line in played)
            feats[Highlight.MOST_OUT].append(Feat(player, outs))
        feats[Highlight.HEAVIEST_HAND] += (Feat(player, line.points, hand) for hand, line in played)
        for (made, _step), same in groupby(played, key=_spell):
            spell = list(same)
            hand, line = spell[-1]
            if made:
                feats[Highlight.STREAK].append(Feat(player, len(spell), hand))
            elif not advance.together:
                feats[Highlight.STUCK].append(Feat(player, len(spell), hand, line.step))
    return feats


def _spell(played: tuple[int, Line]) -> tuple[bool, int | None]:
    """Being moved to another phase ends being stuck."""
    line = played[1]
    return line.entry.made, None if line.entry.made else line.step


def greatest(feats: list[Feat], kind: Highlight) -> list[Feat]:
    """The latest of each player who did it best, if that is worth telling."""
    size = max([_WORTH_TELLING[kind], *(feat.size for feat in feats)])
    return list({feat.player: feat for feat in feats if feat.size == size}.values())


def _comebacks(standings: Standings, advance: Advance) -> Iterator[Feat]:
    """Only overtaking counts: a place gained by a leaving or an adjustment is no comeback."""
    adjusted_at = {p: hand for hand, players in standings.adjusted.items() for p in players}
    final = {s.player: s.rank for s in standings.players if s.in_game}
    # The order after one hand is the luck of one deal.
    for hand, lines in enumerate(standings.lines[1:-1], 2):
        order = {p: (advance.behind(line.completed), line.total) for p, line in lines.items()}
        for player in filter(lines.__contains__, final):
            ahead = [other for other in order if order[other] < order[player]]
            by_play = (other for other in ahead if adjusted_at.get(other, 0) <= hand)
            overtaken = sum(final.get(other, 0) > final[player] for other in by_play)
            if final[player] <= len(ahead) and adjusted_at.get(player, 0) <= hand:
                yield Feat(player, overtaken, hand, rank=len(ahead) + 1)

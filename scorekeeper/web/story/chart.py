"""The geometry of a line chart with one line for each player."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import NamedTuple

from scorekeeper.games.core.game import Game
from scorekeeper.rules.standings import Adjusted, Line

from ..text.short_names import cut_name

WIDTH, LEFT, RIGHT, TOP = 340, 36, 250, 12
_LABEL_HEIGHT, _LABEL_ROOM, _MOST_MARKS = 16, 8, 12

# Each is drawn from its center. With the dashes, they tell the lines apart without color.
_SHAPES = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-3.5-3.5h7v7h-7z",
    "m0-4.5l4.5 8h-9z",
    "m0-5l5 5l-5 5l-5-5z",
    "m0 4.5l4.5-8h-9z",
    "m-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z",
)

Figures = list[tuple[int, int]]


class Trace(NamedTuple):
    place: int
    name: str
    line: str
    marks: str
    leader: str
    label_y: float


class Chart(NamedTuple):
    height: int
    bottom: int
    levels: list[tuple[int, float]]
    hands: list[tuple[int, float]]
    traces: list[Trace]


def mark(place: int, x: float, y: float) -> str:
    return f"M{x:g} {y:g}{_SHAPES[place % len(_SHAPES)]}"


def race_chart(game: Game) -> Chart:
    starts = {player: game.sheet.start_of(player)[0] for player in game.sheet.seats}
    figures = _figures(game, starts, lambda line: line.completed)
    top = len(game.sheet.variant.phases)
    # Players are often on the same phase, so each keeps to a lane of their own.
    return _chart(game, figures, range(0, top + 1, _round_step(top, 6)), top, 10 / len(figures))


def points_chart(game: Game) -> Chart:
    starts = {player: game.sheet.start_of(player)[1] for player in game.sheet.seats}
    figures = _figures(game, starts, lambda line: line.total)
    totals = [0, 5, *(total for own in figures for _hand, total in own)]
    least, most = min(totals), max(totals)
    step = _round_step(most - least, 6)
    top = most + -most % step
    return _chart(game, figures, range(least - least % step, top + 1, step), top, lane=0)


def _figures(
    game: Game, starts: Mapping[int, int], figure: Callable[[Line | Adjusted], int]
) -> list[Figures]:
    """In seat order, each player's (hand, figure), from where they started.

    An adjustment is a second figure for the hand before it, so its line goes straight up or down.
    """
    standings, found = game.standings, []
    for player in game.sheet.seats:
        own: Figures = []
        for hand, lines in enumerate([*standings.lines, {}], 1):
            if adjusted := standings.adjusted.get(hand, {}).get(player):
                own.append((hand - 1, figure(adjusted)))
            if player in lines:
                own.append((hand, figure(lines[player])))
        start = game.sheet.players[player].joined - 1, starts[player]
        found.append([start, *own] if own else [])
    return found


def _chart(game: Game, figures: list[Figures], levels: range, top: int, lane: float) -> Chart:
    hands = game.standings.hands_counted
    bottom = TOP + max(190, _LABEL_HEIGHT * len(figures))
    names = [cut_name(game, player, _LABEL_ROOM) for player in game.sheet.seats]

    def x(hand: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * hand / hands, 1)

    def y(figure: int, shift: float = 0) -> float:
        height = (figure - levels.start) / (top - levels.start)
        return round(bottom - (bottom - TOP) * height + shift, 1)

    middle = (len(figures) - 1) / 2
    paths = {
        place: [(x(hand), y(figure, (place - middle) * lane)) for hand, figure in own]
        for place, own in enumerate(figures)
        if own
    }
    labels = _spread({place: path[-1][1] for place, path in paths.items()}, bottom)
    stride = max(-(-hands // _MOST_MARKS), len(paths) // 2)
    traces = [
        Trace(
            place,
            names[place],
            line="M" + "L".join(f"{a:g} {b:g}" for a, b in path),
            # Staggered, so that marks on lines that run together do not hide each other.
            marks="".join(mark(place, *at) for at in path[1 + place % stride :: stride])
            + mark(place, RIGHT + 15, labels[place]),
            leader=f"M{path[-1][0]:g} {path[-1][1]:g}H{RIGHT}L{RIGHT + 12} {labels[place]:g}",
            label_y=labels[place],
        )
        for place, path in paths.items()
    ]
    every = _round_step(hands, 8)
    return Chart(
        height=bottom + 26,
        bottom=bottom,
        levels=[(level, y(level)) for level in levels],
        hands=[(hand, x(hand)) for hand in range(every, hands + 1, every)],
        traces=traces,
    )


def _round_step(span: int, most_steps: int) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * most_steps))


def _spread(wanted: dict[int, float], bottom: int) -> dict[int, float]:
    """Move labels apart, keeping their order and staying above the axis."""
    order = sorted(wanted, key=wanted.__getitem__)
    placed, free = {}, 0.0
    for below, place in zip(range(len(order) - 1, -1, -1), order, strict=True):
        placed[place] = round(min(max(wanted[place], free), bottom - below * _LABEL_HEIGHT), 1)
        free = placed[place] + _LABEL_HEIGHT
    return placed

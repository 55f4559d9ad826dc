"""Fit the weights with which `hard` reads the next player: `python -m benchmarks.fit`."""

from collections import defaultdict
from collections.abc import Sequence
from math import log
from operator import mul
from random import Random
from typing import NamedTuple

import click

from scorekeeper.bots import LEVELS, hint
from scorekeeper.bots.arena import Results, play_games
from scorekeeper.bots.reading import WEIGHTS, Clues, Reading, Weights, chance
from scorekeeper.rules import cards_missing
from scorekeeper.rules.cards import NUMBER_CARDS
from scorekeeper.rules.moves import Discard, Move
from scorekeeper.rules.seat_view import SeatView

ZEROS = Clues(*[0.0] * len(Clues._fields))
STARTS = {"plain": dict.fromkeys(WEIGHTS, ZEROS), "current": WEIGHTS}

_RIDGE = 1.0  # keeps a weight finite when its clue is never wrong
_MOST_STEPS = 25


class Case(NamedTuple):
    clues: Clues
    wanted: bool


Cases = dict[str, list[Case]]  # by row of weights


class Match:
    """`hard` against `easy`, noting at each discard what `hard` could tell, and what was true."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.cases: Cases = defaultdict(list)
        self._discarding: SeatView | None = None

    def play(self, games: int, seed: int) -> Results:
        return play_games([self._hard, self._easy], games, seed)

    def _hard(self, view: SeatView, rng: Random) -> Move:
        move = hint(view, self.weights).move
        if isinstance(move, Discard):
            self._discarding = view
        return move

    def _easy(self, view: SeatView, rng: Random) -> Move:
        # The discard may have ended a hand, and this be the first turn of the next.
        if self._discarding and self._discarding.seating is view.seating:
            self._note(Reading(self._discarding), view)
        self._discarding = None
        return LEVELS["easy"](view, rng)

    def _note(self, reading: Reading, truth: SeatView) -> None:
        # A classic phase asks for one trait.
        for [(trait, row)] in reading.models:
            phase = truth.seating.variant.phase(truth.me.steps[0])
            missing = cards_missing(truth.hand, phase)
            a_card_of = {trait(card): card for card in NUMBER_CARDS}
            for value, clues in reading.clues(trait).items():
                closer = cards_missing((*truth.hand, a_card_of[value]), phase) < missing
                self.cases[row].append(Case(clues, closer))


def fit(cases: Sequence[Case]) -> Clues:
    """Logistic regression by Newton's method. A clue that never varies is left to `base`."""
    columns = [
        column if place == 0 or len(set(column)) > 1 else [0] * len(cases)
        for place, column in enumerate(zip(*(case.clues for case in cases), strict=True))
    ]
    weights = list(ZEROS)
    for _ in range(_MOST_STEPS):
        chances = [chance(weights, case.clues) for case in cases]
        errors = [case.wanted - guess for case, guess in zip(cases, chances, strict=True)]
        spreads = [guess * (1 - guess) for guess in chances]
        equations = []
        for place, column in enumerate(columns):
            scaled = list(map(mul, column, spreads))
            curvature = [_dot(scaled, other) for other in columns]
            curvature[place] += _RIDGE
            equations.append([*curvature, _dot(column, errors) - _RIDGE * weights[place]])
        step = _solve(equations)
        weights = [weight + change for weight, change in zip(weights, step, strict=True)]
        if max(map(abs, step)) < 0.001:
            return Clues(*(round(weight, 2) for weight in weights))
    raise click.ClickException("The fit did not settle. Try more games.")


def _dot(left: Sequence[float], right: Sequence[float]) -> float:
    return sum(map(mul, left, right))


def _solve(rows: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination, which needs no pivoting as the matrix is positive definite."""
    for place in range(len(rows)):
        unit = [value / rows[place][place] for value in rows[place]]
        rows = [[a - row[place] * b for a, b in zip(row, unit, strict=True)] for row in rows]
        rows[place] = unit
    return [row[-1] for row in rows]


def log_loss(weights: Weights, cases: Cases) -> float:
    """Lower is better, and knowing nothing gives 0.693."""
    losses = [
        -log(chance(weights[row], clues) if wanted else 1 - chance(weights[row], clues))
        for row, own in cases.items()
        for clues, wanted in own
    ]
    return sum(losses) / len(losses)


@click.command(context_settings={"show_default": True})
@click.option("--games", type=click.IntRange(1), default=300, help="Games to learn from.")
@click.option("--trials", type=click.IntRange(1), default=400, help="Games to judge each table on.")
@click.option("--seed", default=1, help="The trials use the next seed.")
@click.option(
    "--start",
    type=click.Choice(list(STARTS)),
    default="current",
    help="The weights that play the games to learn from. Plain ones are all 0.",
)
def main(games: int, trials: int, seed: int, start: str) -> None:
    """Fit WEIGHTS of scorekeeper/bots/reading.py on classic games, and judge them on others."""
    lessons = Match(STARTS[start])
    lessons.play(games, seed)
    if unseen := [row for row in WEIGHTS if row not in lessons.cases]:
        raise click.ClickException(f"No hand was played for {', '.join(unseen)}. Try more games.")
    fitted = {row: fit(lessons.cases[row]) for row in WEIGHTS}
    click.echo("WEIGHTS: Weights = {")
    for row, weights in fitted.items():
        click.echo(f'    "{row}": Clues{tuple(weights)},')
    click.echo("}")

    # Every table plays the same deals, and is asked about the cases that the first one met.
    held_out = None
    for name, table in {"current": WEIGHTS, start: STARTS[start], "fitted": fitted}.items():
        trial = Match(table)
        results = trial.play(trials, seed + 1)
        held_out = held_out or trial.cases
        low, high = results.interval(0)
        click.echo(
            f"{name}: log loss {log_loss(table, held_out):.3f}, "
            f"beats easy in {results.win_rate(0):.1%} ({low:.1%} to {high:.1%}) of {trials}"
        )


if __name__ == "__main__":
    main()

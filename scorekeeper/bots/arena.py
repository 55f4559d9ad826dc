"""Whole games between computer players, on the real table and score sheet."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import sqrt
from multiprocessing import get_context
from random import Random
from signal import SIG_IGN, SIGINT, signal
from time import perf_counter

from scorekeeper.rules.deal import shuffled_deal
from scorekeeper.rules.digital import next_seating, sheet_after
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.moves import Discard
from scorekeeper.rules.sheet import new_sheet
from scorekeeper.rules.standings import standings
from scorekeeper.rules.table import Table, deal_table
from scorekeeper.rules.variants import Variant

from . import Bot

MAX_MOVES = 10_000  # in one hand; a hand that runs the draw pile out takes about 600
_BATCH = 10  # games sent to a worker at a time
_Z_95 = 1.96


@dataclass(slots=True)
class Results:
    """Lists follow the order in which the players were given."""

    wins: list[int]
    turn_times: list[Counter[int]]  # how many turns took each number of microseconds
    games: int = 0
    hands: int = 0

    @classmethod
    def empty(cls, players: int) -> "Results":
        return cls([0] * players, [Counter() for _ in range(players)])

    def add(self, other: "Results") -> None:
        self.games += other.games
        self.hands += other.hands
        for player, times in enumerate(other.turn_times):
            self.wins[player] += other.wins[player]
            self.turn_times[player].update(times)

    @property
    def hands_per_game(self) -> float:
        return self.hands / self.games

    @property
    def turns_per_hand(self) -> float:
        """Turns lost to a Skip are not counted."""
        return sum(times.total() for times in self.turn_times) / self.hands

    def win_rate(self, player: int) -> float:
        return self.wins[player] / self.games

    def interval(self, player: int) -> tuple[float, float]:
        """The 95% Wilson interval of the win rate."""
        rate, pull = self.win_rate(player), _Z_95**2 / self.games
        middle, half = rate + pull / 2, sqrt(pull * rate * (1 - rate) + pull**2 / 4)
        return max(0, (middle - half) / (1 + pull)), min(1, (middle + half) / (1 + pull))

    def turn_ms(self, player: int, quantile: float = 0.99) -> float:
        """The time within which that share of the player's turns were decided."""
        times = self.turn_times[player]
        allowed_slower = times.total() * (1 - quantile)
        for microseconds in sorted(times, reverse=True):
            allowed_slower -= times[microseconds]
            if allowed_slower < 0:
                return microseconds / 1000
        return 0


def play_games(
    bots: Sequence[Bot],
    games: int,
    seed: int = 0,
    variant: Variant | None = None,
    workers: int = 1,
    progress: Callable[[int], object] | None = None,
    clock: Callable[[], float] = perf_counter,
) -> Results:
    """Play games, moving everyone one seat along after each. `progress` gets each batch's size.

    The seed decides everything but the times, whatever the number of workers.
    """
    if games < 1:
        raise ValueError("Play at least one game.")
    play = partial(_play_batch, tuple(bots), seed, variant, clock)
    batches = [range(first, min(first + _BATCH, games)) for first in range(0, games, _BATCH)]
    results = Results.empty(len(bots))
    for batch in _run(play, batches, min(workers, len(batches))):
        results.add(batch)
        if progress:
            progress(batch.games)
    return results


def _run(play: Callable[[range], Results], batches: list[range], workers: int) -> Iterator[Results]:
    if workers <= 1:
        yield from map(play, batches)
        return
    # Spawned, because forking a process that has threads can deadlock. Ctrl-C is the parent's job.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), signal, (SIGINT, SIG_IGN))
    try:
        yield from pool.map(play, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _play_batch(
    bots: Sequence[Bot],
    seed: int,
    variant: Variant | None,
    clock: Callable[[], float],
    numbers: range,
) -> Results:
    count = len(bots)
    results = Results.empty(count)
    for number in numbers:
        # The players' dice are kept apart from the shuffles, so they tell nothing of the cards.
        shuffles, dice = Random(f"deals {seed} {number}"), Random(f"players {seed} {number}")
        order = [(seat + number) % count for seat in range(count)]
        seated = [(bots[index], results.turn_times[index]) for index in order]
        sheet = new_sheet([f"Player {index + 1}" for index in order], variant)
        while seating := next_seating(sheet):
            table = _play_hand(deal_table(seating, shuffled_deal(shuffles)), seated, dice, clock)
            sheet = sheet_after(sheet, table)
            results.hands += 1
        winner = standings(sheet).winner
        assert winner is not None
        results.wins[order[winner]] += 1
        results.games += 1
    return results


def _play_hand(
    table: Table, seated: list[tuple[Bot, Counter[int]]], dice: Random, clock: Callable[[], float]
) -> Table:
    thinking = 0.0
    for _ in range(MAX_MOVES):
        player = table.turn
        if player is None:
            return table
        bot, times = seated[player]
        view = table.view(player)
        start = clock()
        move = bot(view, dice)
        thinking += clock() - start
        table = table.play(player, move)
        if isinstance(move, Discard) or table.over:
            times[round(thinking * 1e6)] += 1
            thinking = 0.0
    raise RuleError("The hand has not ended after %(moves)s moves.", moves=MAX_MOVES)

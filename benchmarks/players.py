"""How well and how fast the computer players play."""

import os
import time
from random import Random

from scorekeeper.bots import LEVELS
from scorekeeper.bots.arena import Results, play_games
from scorekeeper.rules import Group, Kind, Phase, parse_phase
from scorekeeper.rules.phase_lists import ELEVEN_TO_TWENTY, MASTER
from scorekeeper.rules.variants import MAX_PHASES, Advance, Variant

SEED = 2027

# Many small groups give the most plans, lay-downs and places to hit.
AWKWARD = tuple(
    parse_phase(text)
    for text in (
        "5 x color run 2",
        "run 2",
        "5 x run 2",
        "color even-odd 2 + set 2 + even-odd 3 + color 3",
        "2 x run 2",
        "run 10",
        "color run 7",
    )
)


def match(levels: str, games: int, variant: Variant | None = None) -> Results:
    """Turns are timed by the processor's clock, so that other programs do not count."""
    bots = [LEVELS[level] for level in levels.split()]
    return play_games(bots, games, SEED, variant, clock=time.process_time)


def arena_speed(games: int, workers: int) -> None:
    start = time.perf_counter()
    results = play_games([LEVELS["easy"]] * 2, games, SEED, workers=workers)
    print(
        f"easy easy, {workers} worker(s): {games / (time.perf_counter() - start):.0f} games/s, "
        f"{results.hands_per_game:.2f} hands a game, {results.turns_per_hand:.2f} turns a hand"
    )


def strength(name: str, levels: str, games: int, variant: Variant | None = None) -> None:
    results = match(levels, games, variant)
    low, high = results.interval(0)
    print(
        f"{name}, {levels}: wins {results.win_rate(0):.1%} ({low:.1%} to {high:.1%}) of {games}, "
        f"turn p99 {results.turn_ms(0):.1f} ms, slowest {results.turn_ms(0, 1):.1f} ms"
    )


def slowest_turn(name: str, players: int, games: int, variant: Variant) -> None:
    results = match("hard " * players, games, variant)
    slowest = max(results.turn_ms(player, 1) for player in range(players))
    print(f"{name}, {players} x hard: slowest turn {slowest:.1f} ms")


def intricate_phases(rng: Random) -> tuple[Phase, ...]:
    shapes = rng.choices([(2, 2, 2, 2, 2), (2, 2, 3, 3), (2, 2, 2, 4)], k=MAX_PHASES)
    return tuple(Phase(tuple(Group(rng.choice(list(Kind)), n) for n in sizes)) for sizes in shapes)


def main() -> None:
    arena_speed(400, 1)
    arena_speed(1000, os.cpu_count() or 1)
    strength("classic", "medium easy", 300)
    strength("classic", "hard easy", 100)
    strength("classic", "hard easy easy easy", 50)
    strength("ten hands", "hard easy", 30, Variant(advance=Advance.EVERY_HAND))
    strength("any order", "hard easy", 30, Variant(advance=Advance.ANY_ORDER))
    strength("Master", "hard easy", 30, Variant(MASTER, must_discard=True))
    strength("11 to 20", "hard easy", 30, Variant(ELEVEN_TO_TWENTY))
    slowest_turn("awkward phases", 6, 3, Variant(AWKWARD))
    any_of_thirty = Variant(intricate_phases(Random(SEED)), Advance.ANY_ORDER)
    slowest_turn("30 intricate phases in any order", 3, 2, any_of_thirty)

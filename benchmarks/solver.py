"""How fast the solver is."""

import gc
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from itertools import product, starmap
from random import Random
from tempfile import TemporaryDirectory
from types import ModuleType

from scorekeeper import rules
from scorekeeper.rules import CLASSIC, DECK, Card, Group, Kind, Phase, cards_missing, format_cards
from scorekeeper.rules.odds import count_deals
from scorekeeper.rules.solver.search import clear_caches

FIRST_RELEASE = "a139f81"
CALLS, TURN = (2000, 20_000, 200_000), 1000
CLIMBS, STEPS = 40, 150


def seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


@contextmanager
def first_release() -> Iterator[ModuleType]:
    """Its `rules`, out of this repository's history."""
    with TemporaryDirectory() as folder:
        archive = ["git", "archive", "--format=zip", "--prefix=first_rules/", "-o", f"{folder}/zip"]
        subprocess.run([*archive, f"{FIRST_RELEASE}:scorekeeper/rules"], check=True)
        sys.path.append(f"{folder}/zip")
        yield import_module("first_rules")


def classic_speed(first: ModuleType, rng: Random, calls: int) -> None:
    """Every call gets a new hand, and the caches start empty. The two solvers take turns."""
    dealt = [rng.sample(range(len(DECK)), 11) for _ in range(calls)]
    jobs = {
        version: [
            ([version.DECK[card] for card in hand], version.CLASSIC[call % len(CLASSIC)])
            for call, hand in enumerate(dealt)
        ]
        for version in (rules, first)
    }
    # Or whichever met a full collection would pay for all of these hands.
    gc.freeze()
    clear_caches()
    first.search.clear_caches()
    taken = dict.fromkeys(jobs, 0.0)
    for start, version in product(range(0, calls, TURN), jobs):
        turn = starmap(version.cards_missing, jobs[version][start : start + TURN])
        taken[version] += seconds(partial(list, turn))
    print(
        f"{calls:>7,} new hands: {calls / taken[rules]:>7,.0f} cards_missing calls/s, "
        f"{taken[first] / taken[rules]:.2f} times 0.1.0's"
    )


def cold_seconds(hand: list[Card], phase: Phase) -> float:
    def once() -> float:
        clear_caches()
        return seconds(lambda: cards_missing(hand, phase))

    return min(once(), once())  # one slow reading may be a garbage collection


def hardest_phase(rng: Random) -> None:
    """Climb toward the slowest case, changing one card or one group at a time."""
    worst = []
    for _ in range(CLIMBS):
        sizes = rng.choice([(2, 2, 2, 2, 2), (2, 2, 3, 3), (2, 2, 2, 4), (3, 3, 4)])
        groups = [Group(rng.choice(list(Kind)), size) for size in sizes]
        hand, slowest = rng.sample(DECK, 11), 0.0
        for _ in range(STEPS):
            new_hand, new_groups = hand.copy(), groups.copy()
            if rng.random() < 0.7:
                card = rng.choice(DECK)
                if hand.count(card) < card.copies:
                    new_hand[rng.randrange(len(hand))] = card
            else:
                index = rng.randrange(len(sizes))
                new_groups[index] = Group(rng.choice(list(Kind)), sizes[index])
            if (taken := cold_seconds(new_hand, Phase(tuple(new_groups)))) > slowest:
                hand, groups, slowest = new_hand, new_groups, taken
        worst.append((slowest, str(Phase(tuple(groups))), format_cards(sorted(hand))))
    slowest, phase, cards = max(worst)
    print(f"slowest case found, caches empty: {slowest * 1000:.1f} ms for {phase} on {cards}")


def main() -> None:
    with first_release() as first:
        for calls in CALLS:
            classic_speed(first, Random(calls), calls)
    odds = seconds(lambda: [count_deals(phase) for phase in CLASSIC])
    print(f"exact odds of the ten classic phases: {odds * 1000:.0f} ms")
    hardest_phase(Random(3))

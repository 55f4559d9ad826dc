"""How fast the solver is."""

import time
from collections import Counter
from collections.abc import Callable
from random import Random

from scorekeeper.rules import CLASSIC, DECK, Card, Group, Kind, Phase, cards_missing, format_cards
from scorekeeper.rules.odds import count_deals
from scorekeeper.rules.solver.search import clear_caches

CALLS = 200_000
CLIMBS, STEPS = 40, 150


def seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def classic_speed(rng: Random, calls: int) -> None:
    """Every call gets a new hand, and the caches start empty."""
    jobs = [(rng.sample(DECK, 11), CLASSIC[call % len(CLASSIC)]) for call in range(calls)]
    clear_caches()
    solver = seconds(lambda: [cards_missing(hand, phase) for hand, phase in jobs])
    baseline = seconds(lambda: [sorted(Counter(hand).values()) for hand, _ in jobs])
    print(
        f"{calls:>7,} new hands: {calls / solver:>7,.0f} cards_missing calls/s, "
        f"baseline {calls / baseline:,.0f}/s, ratio {baseline / solver:.2f}"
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
    classic_speed(Random(1), CALLS // 20)
    classic_speed(Random(2), CALLS)
    odds = seconds(lambda: [count_deals(phase) for phase in CLASSIC])
    print(f"exact odds of the ten classic phases: {odds * 1000:.0f} ms")
    hardest_phase(Random(3))

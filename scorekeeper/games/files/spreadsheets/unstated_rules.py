"""The rules that a game may have had, where its CSV does not say: 0.1.0 wrote none."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.phases import CLASSIC, ELEVEN_TO_TWENTY, Phase
from scorekeeper.rules.variants import EVEN_PHASES, MAX_PHASES, ODD_PHASES, Advance, Variant


def possible_rules(numbers: set[int]) -> Iterator[Variant]:
    """From the numbers of the phases that were played. The most usual come first."""
    last, classic = min(max(numbers, default=1), MAX_PHASES), len(CLASSIC)
    # Only their numbers are known, so the classic phases stand in for a longer list's.
    by_place = tuple(place % classic + 1 for place in range(last))
    played = tuple(sorted(numbers))
    lists: list[tuple[int | Phase, ...]] = [Variant().phases, EVEN_PHASES, ODD_PHASES]
    lists += ELEVEN_TO_TWENTY, (*played, *range(last + 1, classic + 1)), played, by_place
    # Any order fits nearly every game, so it is tried after all else.
    in_order = product(lists, (Advance.WHEN_MADE, Advance.EVERY_HAND))
    for phases, advance in dict.fromkeys([*in_order, *product(lists, [Advance.ANY_ORDER])]):
        with suppress(RuleError):
            yield Variant(phases, advance)

"""Cards that show what a phase means, and cards that just miss it."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from .cards import DECK, NUMBER_CARDS, WILD, Card
from .errors import RuleError
from .melds import LayDown, lay_down
from .phases import Phase
from .solver import cards_missing
from .solver.targets import targets


class NearMiss(NamedTuple):
    groups: LayDown
    card: Card  # the one that spoils it: the last card of the last group
    error: RuleError


@lru_cache(maxsize=256)
def example(phase: Phase) -> LayDown:
    """A lay-down from one deck, with a Wild only where the deck runs short."""
    stock = Counter(DECK)
    groups = []
    for index, group in enumerate(phase.groups):
        choices = targets(group)
        # A stride of 5 gives each group a different target, as far as there are enough.
        target = choices[(len(choices) // 4 + 5 * index) % len(choices)]
        cards: list[Card] = []
        for faces, places in target:
            for _ in range(places):
                card = _most_unlike(cards, [face for face in sorted(faces) if stock[face]])
                stock[card] -= 1
                cards.append(card)
        groups.append(tuple(cards if group.kind.is_run else sorted(cards)))
    return tuple(groups)


def _most_unlike(chosen: list[Card], faces: list[Card]) -> Card:
    """Vary whatever may vary, so that an example does not suggest a rule that is not there."""

    def likeness(face: Card) -> int:
        return sum(
            (face.color == card.color) + max(0, 2 - abs(face.number - card.number))
            for card in chosen
        )

    return min(faces, key=lambda face: (likeness(face), face.number * 5 % 13), default=WILD)


def near_miss(phase: Phase) -> NearMiss:
    """The example with one card changed so that it fails, and the rule that it breaks."""
    # Prefer a miss that no rearranging would mend.
    return max(_misses(phase), key=lambda miss: cards_missing(chain(*miss.groups), phase))


def _misses(phase: Phase) -> Iterator[NearMiss]:
    *others, (*kept, replaced) = example(phase)
    used = Counter(chain(*others, kept))

    def distance(card: Card) -> tuple[bool, int, bool]:
        return card in kept, abs(card.number - replaced.number - 1), card.color != replaced.color

    for card in sorted(NUMBER_CARDS, key=distance):
        if used[card] < card.copies:
            groups = (*others, (*kept, card))
            try:
                lay_down(groups, phase)
            except RuleError as error:
                yield NearMiss(groups, card, error.with_traceback(None))

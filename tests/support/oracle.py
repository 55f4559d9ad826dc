"""A slow, plain solver that shares no code with the real one, and hands to try them both on."""

from collections import Counter
from functools import cache
from itertools import combinations

from scorekeeper.rules import DECK, SKIP, WILD, Group, Kind, Phase


def _one_number(cards, length):
    return len({card.number for card in cards}) <= 1


def _one_color(cards, length):
    return len({card.color for card in cards}) <= 1


def _even_or_odd(cards, length):
    return len({card.number % 2 for card in cards}) <= 1


def _in_a_row(cards, length):
    numbers = {card.number for card in cards}
    spread = max(numbers, default=0) - min(numbers, default=0)
    return len(numbers) == len(cards) and spread < length <= 12


# Written out for each kind, so that a mistake in the traits that it declares is not repeated here.
RULES = {
    Kind.SET: [_one_number],
    Kind.RUN: [_in_a_row],
    Kind.COLOR: [_one_color],
    Kind.COLOR_RUN: [_one_color, _in_a_row],
    Kind.EVEN_ODD: [_even_or_odd],
    Kind.COLOR_EVEN_ODD: [_one_color, _even_or_odd],
}


def can_grow_into(naturals, group, length):
    """Whether these number cards could all be in such a group of this length."""
    return len(naturals) <= length and all(rule(naturals, length) for rule in RULES[group.kind])


def outcomes(cards, phase):
    """Every (number cards used, groups with none) that some sharing of the cards gives."""

    @cache
    def share(left, groups):
        if not groups:
            return {(0, 0)}
        group = groups[0]
        found = set()
        for count in range(group.size + 1):
            for chosen in set(combinations(left, count)):
                if can_grow_into(chosen, group, group.size):
                    rest = tuple(sorted((Counter(left) - Counter(chosen)).elements()))
                    found |= {
                        (n + count, bare + (not count)) for n, bare in share(rest, groups[1:])
                    }
        return found

    return share(tuple(sorted(card for card in cards if card not in (WILD, SKIP))), phase.groups)


def brute_force(cards, phase):
    """The cards missing, and the fewest Wilds in a lay-down (None if there is none)."""
    wilds = cards.count(WILD)
    found = outcomes(cards, phase)
    missing = min(max(phase.size - used - wilds, bare) for used, bare in found)
    fewest = min((phase.size - used for used, bare in found if not bare), default=None)
    return missing, None if missing else fewest


def random_phase(rng):
    count = rng.choice((1, 2, 2, 2, 3, 3, 4, 5))
    sizes = [2] * count
    for _ in range(rng.randint(0, 10 - 2 * count)):
        sizes[rng.randrange(count)] += 1
    return Phase(tuple(Group(rng.choice(list(Kind)), size) for size in sizes))


def plain_hand(rng, size=11):
    return rng.sample(DECK, size)


def wild_heavy_hand(rng, size=11):
    wilds = rng.randint(min(2, size), min(8, size))
    return [WILD] * wilds + rng.sample([card for card in DECK if card != WILD], size - wilds)


def clustered_hand(rng, size=11):
    """Few numbers and few colors, so that groups compete for the same cards."""
    low = rng.randint(1, 9)
    colors = {card.color for card in rng.sample(DECK[:96], 2)}
    close = [c for c in DECK if low <= c.number <= low + 2 + 3 // len(colors) and c.color in colors]
    return rng.sample([*close, WILD, WILD, SKIP], size)


HANDS = (plain_hand, wild_heavy_hand, clustered_hand)

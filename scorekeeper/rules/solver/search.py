"""The one search behind the solver: how many places of a phase can these number cards fill?

Faces that a phase cannot tell apart share a *pile* (12 piles for sets and runs, 4 for colors, 48
for a mix), and a *tally* is an integer with one byte of count for each pile, so that taking cards
out of a hand is a subtraction. The search gives each group in turn as many cards as one of its
targets can hold. Taking fewer never helps: a card passed on fills at most one place later.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..cards import Card
from ..phases import Group, Kind
from .targets import Target, targets

Piles = tuple[tuple[Card, ...], ...]

_EMPTY = b"\0"


class _PiledTarget:
    """A target, with each need as a mask over the tally."""

    __slots__ = ("mask", "needs")

    def __init__(self, target: Target, piles: Piles) -> None:
        self.needs = tuple(
            (sum(0xFF << 8 * i for i, pile in enumerate(piles) if pile[0] in faces), places)
            for faces, places in target
        )
        self.mask = sum(mask for mask, _ in self.needs)


class _Aims:
    """All that one group could become."""

    def __init__(self, group: Group, piles: Piles) -> None:
        self.targets = tuple(_PiledTarget(target, piles) for target in targets(group))
        self.masks = tuple(target.mask for target in self.targets)
        self.cap = _cap([group])
        # When each need is one pile, a capped tally holds nothing that a target cannot take.
        self.takes_all = all(
            mask.bit_count() == 8 for target in self.targets for mask, _ in target.needs
        )


class Search:
    """Fills the first of some groups, and hands the cards left to the search for the rest."""

    def __init__(self, groups: Sequence[Group], piles: Piles) -> None:
        self.width = len(piles)
        self.aims = _aims(groups[0], piles)
        self.rest = Search(groups[1:], piles) if groups[1:] else None
        self.cap = _cap(groups)
        # When every target is one whole pile, it does not matter which pile is which.
        self.symmetric: bool = (self.rest is None or self.rest.symmetric) and all(
            mask.bit_count() == 8 for mask in self.aims.masks
        )
        # A run and then a set: such hands seldom recur, and are as quick to search as to remember.
        quick = self.aims.takes_all and self.rest and self.rest.symmetric and not self.rest.rest
        self._filled = _filled if quick else _remembered

    def filled(self, tally: int) -> int:
        """The most places that these cards can fill."""
        # Dropping what cannot matter makes most new hands look like one solved before.
        if not self.symmetric:
            return self._filled(self, tally.to_bytes(self.width).translate(self.cap))
        counts = tally.to_bytes(self.width).translate(self.cap, _EMPTY) or _EMPTY
        # A lone group of that kind takes the tallest pile.
        return _remembered(self, bytes(sorted(counts))) if self.rest else max(counts)

    def shares(self, tally: int, least: int) -> Iterator[tuple[int, ...]]:
        """Ways to share cards among the groups, as a tally each, that fill `least` places."""
        seen = set()
        ceiling = self.rest.filled(tally) if self.rest else 0
        counts = tally.to_bytes(self.width).translate(self.aims.cap)
        for gain, held, aim in _options(self.aims, counts):
            if gain + ceiling < least:
                return
            for take in _ways_to_take(self.aims.targets[aim].needs, held):
                if take in seen:
                    continue
                seen.add(take)
                if self.rest is None:
                    yield (take,)
                elif gain + self.rest.filled(tally - take) >= least:
                    for others in self.rest.shares(tally - take, least - gain):
                        yield (take, *others)


_aims = lru_cache(maxsize=256)(_Aims)


def _cap(groups: Sequence[Group]) -> bytes:
    """A translation table that cuts each count to the most these groups can use of one pile."""
    most = sum(1 if group.kind.is_run else group.size for group in groups)
    return bytes(range(most)).ljust(256, bytes([most]))


def narrow_first(group: Group) -> tuple[int, int]:
    """The order to search in. Broad groups have the most ways to choose, and the last has none."""
    order = (Kind.COLOR_RUN, Kind.RUN, Kind.SET, Kind.COLOR_EVEN_ODD)
    return order.index(group.kind) if group.kind in order else len(order), group.size


def _filled(search: Search, counts: bytes) -> int:
    tally, aims, rest = int.from_bytes(counts), search.aims, search.rest
    if rest is None:
        if aims.takes_all:
            return max([(tally & mask) % 0xFF for mask in aims.masks])
        return max([_gain(aim, tally & aim.mask) for aim in aims.targets])
    best = ceiling = rest.filled(tally)
    cards = tally % 0xFF
    for gain, held, aim in _options(aims, counts.translate(aims.cap)):
        for take in (held,) if aims.takes_all else _takes(aims.targets[aim], held):
            if gain + ceiling <= best or best == cards:
                return best
            if (filled := gain + rest.filled(tally - take)) > best:
                best = filled
    return best


_remembered = lru_cache(maxsize=1 << 16)(_filled)


@lru_cache(maxsize=1 << 13)
def _options(aims: _Aims, counts: bytes) -> tuple[tuple[int, int, int], ...]:
    """The gain, the cards held and the index of each of the first group's aims, the fullest first.

    Plain integers, because a cache full of objects makes the garbage collector pause a turn.
    """
    tally = int.from_bytes(counts)
    by_held = {tally & mask: index for index, mask in enumerate(aims.masks)}
    options = [
        (held % 0xFF if aims.takes_all else _gain(aims.targets[aim], held), held, aim)
        for held, aim in by_held.items()
    ]
    return tuple(sorted(options, reverse=True))


@lru_cache(maxsize=1 << 14)
def _gain(aim: _PiledTarget, held: int) -> int:
    # Modulo 255 adds up the bytes of a tally.
    return sum([min(places, (held & mask) % 0xFF) for mask, places in aim.needs])


@lru_cache(maxsize=1 << 12)
def _takes(aim: _PiledTarget, held: int) -> tuple[int, ...]:
    return tuple(_ways_to_take(aim.needs, held))


def _ways_to_take(needs: Sequence[tuple[int, int]], held: int) -> Iterator[int]:
    """Every way to fill as many places as possible. Lazy, because a long hand has millions."""
    if not needs:
        yield 0
        return
    mask, places = needs[0]
    for others in _ways_to_take(needs[1:], held):
        for pick in _picks(held & mask, places):
            yield pick + others


def _picks(held: int, places: int) -> Iterator[int]:
    if held % 0xFF <= places:
        yield held
        return
    shift = (held.bit_length() - 1) & ~7
    top, others = held >> shift, held & ((1 << shift) - 1)
    for count in range(min(top, places), max(0, places - others % 0xFF) - 1, -1):
        for pick in _picks(others, places - count) if count < places else (0,):
            yield (count << shift) + pick


def clear_caches() -> None:
    """Forget every hand seen so far, so that a benchmark can start cold."""
    for cache in (_remembered, _options, _gain, _takes):
        cache.cache_clear()

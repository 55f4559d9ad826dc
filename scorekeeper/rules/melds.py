"""Groups on the table: what may be laid down, and what may be hit on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import assert_never

from .cards import HIGHEST, NUMBER_CARDS, SKIP, WILD, Card, Color
from .errors import RuleError
from .phases import Group, Numbers, Phase

LayDown = tuple[tuple[Card, ...], ...]
"""The cards of each group, in the phase's order, with runs low to high."""


class End(StrEnum):
    LOW = "low"
    HIGH = "high"


@lru_cache(maxsize=1024)
def faces(
    numbers: tuple[int, ...] | None, color: Color | None, parity: int | None
) -> frozenset[Card]:
    """The number cards that match; None matches anything."""
    return frozenset(
        card
        for card in NUMBER_CARDS
        if (numbers is None or card.number in numbers)
        and color in (None, card.color)
        and parity in (None, card.number % 2)
    )


@dataclass(frozen=True, slots=True)
class Meld:
    """A group that has been laid down. What it stands for is fixed, and so are its Wilds."""

    group: Group
    cards: tuple[Card, ...]
    number: int | None  # a set's number, or the lowest of a run
    color: Color | None
    parity: int | None  # 0 for even, 1 for odd
    # The number cards that can be hit here now.
    fits: frozenset[Card] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.number is None:
            fits = faces(None, self.color, self.parity)
        elif self.group.kind.is_run:
            fits = faces((self.number - 1, self.number + len(self.cards)), self.color, None)
        else:
            fits = faces((self.number,), self.color, None)
        object.__setattr__(self, "fits", fits)

    @property
    def values(self) -> tuple[int | None, ...]:
        """The number that each card stands for; None for a Wild that needs no number."""
        if self.number is None:
            return tuple(card.number or None for card in self.cards)
        step = self.group.kind.is_run
        return tuple(self.number + step * place for place in range(len(self.cards)))

    @property
    def open_ends(self) -> dict[End, int]:
        """The number that would go on each end of a run. Other kinds have no ends."""
        if self.number is None or not self.group.kind.is_run:
            return {}
        ends = {}
        if self.number > 1:
            ends[End.LOW] = self.number - 1
        if (above := self.number + len(self.cards)) <= HIGHEST:
            ends[End.HIGH] = above
        return ends

    def accepts(self, card: Card) -> bool:
        """Whether the card can be hit on this group."""
        return bool(self.fits) if card.is_wild else card in self.fits

    def ends_for(self, card: Card) -> tuple[End | None, ...]:
        """Where the card can go: one or both ends of a run, None on other kinds, or nowhere."""
        if not self.accepts(card):
            return ()
        ends = self.open_ends.items()
        return tuple(end for end, number in ends if card.number in (0, number)) or (None,)

    def hit(self, card: Card, end: End | None = None) -> "Meld":
        """This group with one more card. Only a Wild that fits both ends of a run needs `end`."""
        ends = self.ends_for(card)
        if not ends:
            raise self._refusal(card)
        if end is None:
            if len(ends) > 1:
                raise RuleError("Choose the end of the run that the Wild goes on.")
            end = ends[0]
        elif end not in ends:
            raise RuleError("%(card)s does not go on that end.", card=card)
        match end:
            case End.LOW:
                return Meld(self.group, (card, *self.cards), self.open_ends[end], self.color, None)
            case End.HIGH | None:
                return Meld(self.group, (*self.cards, card), self.number, self.color, self.parity)
        assert_never(end)

    def _refusal(self, card: Card) -> RuleError:
        if card.is_skip:
            return RuleError("A Skip is never part of a group.")
        if not self.fits:
            return RuleError("A run of 12 takes nothing more.")
        return RuleError("%(card)s does not fit that group.", card=card)


def lay_down(groups: Sequence[Sequence[Card]], phase: Phase) -> tuple[Meld, ...]:
    """Turn cards into the phase's melds, or raise a RuleError that says which rule they break.

    Give the groups in the phase's order, and each run low to high.
    """
    if len(groups) != len(phase.groups):
        raise RuleError(
            "Lay down one group for each part of %(phase)s, no more and no fewer.", phase=phase
        )
    return tuple(map(make_meld, groups, phase.groups))


def make_meld(cards: Sequence[Card], group: Group) -> Meld:
    """Turn cards into one meld, or raise a RuleError that says which rule they break."""
    if SKIP in cards:
        raise RuleError("A Skip is never part of a group.")
    if len(cards) < group.size:
        raise RuleError(
            "Too few cards for %(group)s: it needs %(size)s.", group=group, size=group.size
        )
    naturals = [card for card in cards if not card.is_wild]
    if not naturals:
        raise RuleError("Each group needs one card that is not a Wild.")
    kind, first = group.kind, naturals[0]
    for card in naturals[1:]:
        if kind.one_number and card.number != first.number:
            raise RuleError("%(card)s is not the same number as %(first)s.", card=card, first=first)
        if kind.one_color and card.color != first.color:
            raise RuleError("%(card)s is not the same color as %(first)s.", card=card, first=first)
        if kind.one_parity and (card.number - first.number) % 2:
            raise RuleError(
                "%(first)s and %(card)s are not both even or both odd.", card=card, first=first
            )
    number = parity = None
    match kind.numbers:
        case Numbers.SAME:
            number = first.number
        case Numbers.IN_A_ROW:
            number = _lowest(cards, first)
        case Numbers.SAME_PARITY:
            parity = first.number % 2
        case Numbers.ANY:
            pass
        case _:
            assert_never(kind.numbers)
    return Meld(group, tuple(cards), number, first.color if kind.one_color else None, parity)


def _lowest(run: Sequence[Card], first: Card) -> int:
    lowest = first.number - run.index(first)
    for number, card in enumerate(run, start=lowest):
        if not 1 <= number <= HIGHEST:
            raise RuleError("A run stays within 1 to 12 and never wraps round.")
        if not card.is_wild and card.number != number:
            raise RuleError(
                "The run needs the number %(number)s where %(card)s is.", number=number, card=card
            )
    return lowest


def arrangements(naturals: Sequence[Card], wilds: int, group: Group) -> list[tuple[Card, ...]]:
    """The ways to make the group from exactly these number cards and this many Wilds.

    There is one for each set of values that the Wilds can take, and none if the cards do not fit.
    """
    length = len(naturals) + wilds
    if group.kind.is_run and naturals:
        by_number = {card.number: card for card in naturals}
        if len(by_number) < len(naturals):
            return []
        lows = range(max(1, max(by_number) - length + 1), min(*by_number, HIGHEST - length + 1) + 1)
        ways = [tuple(by_number.get(low + step, WILD) for step in range(length)) for low in lows]
    else:
        ways = [(*sorted(naturals), *[WILD] * wilds)]
    try:
        return [make_meld(way, group).cards for way in ways]
    except RuleError:
        return []

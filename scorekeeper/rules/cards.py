"""The 108 cards, how they are written, and what they cost."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Self

from .errors import RuleError

HAND_SIZE = 10
HIGHEST = 12
NUMBERS = range(1, HIGHEST + 1)
SKIP_POINTS = 15
WILD_POINTS = 25


class Color(StrEnum):
    RED = "red"
    BLUE = "blue"
    YELLOW = "yellow"
    GREEN = "green"

    @property
    def letter(self) -> str:
        return self.name[0]


class Card(int):
    """One of the 50 faces. Cards sort by number, then color, with Wilds and Skips last.

    A card is a small integer underneath, so that it hashes, sorts and indexes tables at C speed.
    Get cards from `parse_cards`, `number_card` or `DECK`: each face exists once.
    """

    number: int  # 0 for a Wild or a Skip
    color: Color | None
    is_wild: bool
    is_skip: bool
    points: int
    copies: int  # in one deck
    _text: str

    def __new__(cls, index: int, text: str, number: int = 0, color: Color | None = None) -> Self:
        card = super().__new__(cls, index)
        card._text, card.number, card.color = text, number, color
        card.is_wild, card.is_skip = text == "W", text == "S"
        if card.is_wild:
            card.points, card.copies = WILD_POINTS, 8
        elif card.is_skip:
            card.points, card.copies = SKIP_POINTS, 4
        else:
            card.points, card.copies = (5 if number < 10 else 10), 2
        return card

    def __repr__(self) -> str:
        return self._text

    __str__ = __repr__

    def __reduce__(self) -> tuple[object, ...]:
        return parse_card, (self._text,)


# Numbered from 1, so that no card is falsy.
NUMBER_CARDS = tuple(
    Card(index, f"{color.letter}{number}", number, color)
    for index, (number, color) in enumerate(((n, c) for n in NUMBERS for c in Color), start=1)
)
WILD = Card(len(NUMBER_CARDS) + 1, "W")
SKIP = Card(len(NUMBER_CARDS) + 2, "S")
FACES = (*NUMBER_CARDS, WILD, SKIP)
DECK = tuple(card for card in FACES for _ in range(card.copies))

_BY_TEXT = {str(card): card for card in FACES} | {"WILD": WILD, "SKIP": SKIP}
# The German box's purple cards are the blue ones under another name.
_BY_TEXT |= {f"P{number}": _BY_TEXT[f"B{number}"] for number in NUMBERS}


def number_card(color: Color, number: int) -> Card:
    return _BY_TEXT[f"{color.letter}{number}"]


def parse_card(token: str) -> Card:
    """Read one card, such as ``R7``, ``b12``, ``W`` or ``skip``. Purple ``P7`` is ``B7``."""
    card = _BY_TEXT.get(token.upper()) if token.isascii() else None
    if card is None:
        raise RuleError("“%(token)s” is not a card.", token=token[:40])
    return card


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards separated by spaces or commas, keeping their order."""
    return tuple(parse_card(token) for token in re.findall(r"[^\s,;]+", text))


def format_cards(cards: Iterable[Card]) -> str:
    """Write cards the way `parse_cards` reads them."""
    return " ".join(map(str, cards))


def penalty(
    cards: Iterable[Card], wild_points: int = WILD_POINTS, skip_points: int = SKIP_POINTS
) -> int:
    """What these cards cost when they are left in hand."""
    return sum(
        wild_points if card.is_wild else skip_points if card.is_skip else card.points
        for card in cards
    )


def check_copies(cards: Iterable[Card], deck: Sequence[Card] = DECK) -> None:
    """Refuse cards that the deck could not supply."""
    for card, held in Counter(cards).items():
        if held > (copies := deck.count(card)):
            raise RuleError(
                "The deck has only %(copies)s copies of %(card)s.", copies=copies, card=card
            )

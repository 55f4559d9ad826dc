"""The cards that someone has tapped in, and how they stand against a phase."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from scorekeeper.rules import (
    DECK,
    HAND_SIZE,
    WILD,
    Card,
    Color,
    Meld,
    Phase,
    RuleError,
    cards_missing,
    check_copies,
    find_lay_down,
    helpful_cards,
    lay_down,
)
from scorekeeper.rules.cards import FACES, NUMBER_CARDS, NUMBERS, parse_card
from scorekeeper.rules.variants import Variant

MAX_CARDS = HAND_SIZE + 1


def deck_of(variant: Variant) -> Sequence[Card]:
    """Where a box's deck is not known, no card is ruled out."""
    return FACES * (MAX_CARDS + 1) if variant.box.own_deck else variant.cards


@dataclass
class TappedCards:
    """A card that is refused leaves the others as they are."""

    deck: Sequence[Card]
    cards: list[Card] = field(default_factory=list)
    cleared: list[Card] = field(default_factory=list)
    refusal: RuleError | None = None

    def tap(self, verb: str, text: str) -> None:
        if verb == "clear":
            self.cards, self.cleared = [], self.cards or self.cleared
            return
        for token in text.replace(",", " ").split():
            try:
                card = parse_card(token)
                if verb == "add":
                    self._add(card)
                elif verb == "remove" and card in self.cards:
                    self.cards.remove(card)
            except RuleError as error:
                self.refusal = error

    def _add(self, card: Card) -> None:
        check_copies([*self.cards, card], self.deck)
        if len(self.cards) == MAX_CARDS:
            raise RuleError("A hand has at most %(most)s cards, after drawing.", most=MAX_CARDS)
        self.cards.append(card)
        self.cleared = []


class Help(NamedTuple):
    """The cards that would help, in few words: whole numbers and colors before single cards."""

    any_number: bool
    numbers: list[int]
    colors: list[Color]
    cards: list[Card]


class Assessment(NamedTuple):
    missing: int
    melds: tuple[Meld, ...]
    left: list[Card]  # in hand after laying down
    help: Help


def verdict(cards: Sequence[Card], phase: Phase, deck: Sequence[Card] = DECK) -> Assessment:
    groups = find_lay_down(cards, phase)
    melds = lay_down(groups, phase) if groups else ()
    left = Counter(cards) - Counter(chain(*groups or ()))
    return Assessment(
        cards_missing(cards, phase), melds, list(left.elements()), _help(cards, phase, deck)
    )


def _help(cards: Sequence[Card], phase: Phase, deck: Sequence[Card]) -> Help:
    helpful = helpful_cards(cards, phase, deck)
    drawable = [card for card in NUMBER_CARDS if cards.count(card) < deck.count(card)]

    def all_help(faces: Iterable[Card]) -> bool:
        return {card in helpful for card in faces} == {True}

    if all_help(drawable):
        return Help(True, [], [], [WILD] if WILD in helpful else [])
    numbers = [n for n in NUMBERS if all_help(card for card in drawable if card.number == n)]
    colors = [c for c in Color if all_help(card for card in drawable if card.color is c)]
    rest = [card for card in helpful if card.number not in numbers and card.color not in colors]
    return Help(False, numbers, colors, rest)

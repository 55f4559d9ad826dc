"""The shuffled deck of one hand, and the fingerprint that commits to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from random import Random

from .cards import DECK, Card, format_cards, parse_card
from .errors import RuleError

_SALT = re.compile("[0-9a-f]{32}")


@dataclass(frozen=True, slots=True, repr=False)
class Deal:
    """All the chance in one hand. It is a secret until the hand is over, so it has no repr."""

    salt: str
    cards: tuple[Card, ...]  # the top card first

    def __post_init__(self) -> None:
        if not _SALT.fullmatch(self.salt):
            raise RuleError("A deal starts with a salt of 32 hexadecimal digits.")
        if tuple(sorted(self.cards)) != DECK:
            raise RuleError("A deal holds each of the 108 cards exactly once.")

    @property
    def line(self) -> str:
        """The salt and then the cards, as `parse_deal` reads them."""
        return f"{self.salt} {format_cards(self.cards)}"

    @property
    def fingerprint(self) -> str:
        """What ``echo LINE | sha256sum`` prints."""
        return sha256(f"{self.line}\n".encode()).hexdigest()

    def reshuffle(self, discards: Sequence[Card], refill: int) -> tuple[Card, ...]:
        """A new draw pile, top first. The salt decides it, so the fingerprint covers it too."""

        def lot(place: int) -> bytes:
            return sha256(f"{self.salt} {refill} {place}\n".encode()).digest()

        return tuple(discards[place] for place in sorted(range(len(discards)), key=lot))


def shuffled_deal(rng: Random) -> Deal:
    """Pass `random.SystemRandom()` for a real game."""
    cards = list(DECK)
    rng.shuffle(cards)
    return Deal(f"{rng.getrandbits(128):032x}", tuple(cards))


def parse_deal(line: str) -> Deal:
    salt, *cards = line.strip().split(" ", len(DECK) + 1)
    return Deal(salt, tuple(map(parse_card, cards)))

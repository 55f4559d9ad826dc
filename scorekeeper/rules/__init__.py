"""The rules of Phase 10, on the standard library alone.

The names here cover cards, phases and the solver. The score sheet and the table have modules of
their own; docs/library.md is the guide.
"""

from .cards import (
    DECK,
    HAND_SIZE,
    SKIP,
    WILD,
    Card,
    Color,
    check_copies,
    format_cards,
    parse_cards,
    penalty,
)
from .errors import RuleError
from .melds import End, Meld, lay_down
from .phases import CLASSIC, Group, Kind, Phase, parse_phase
from .solver import cards_missing, find_lay_down, helpful_cards

__all__ = [
    "CLASSIC",
    "DECK",
    "HAND_SIZE",
    "SKIP",
    "WILD",
    "Card",
    "Color",
    "End",
    "Group",
    "Kind",
    "Meld",
    "Phase",
    "RuleError",
    "cards_missing",
    "check_copies",
    "find_lay_down",
    "format_cards",
    "helpful_cards",
    "lay_down",
    "parse_cards",
    "parse_phase",
    "penalty",
]

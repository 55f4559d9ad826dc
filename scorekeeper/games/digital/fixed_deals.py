"""The cards and the computer play of the lesson, and of each day's deal."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from scorekeeper.bots import LEVELS
from scorekeeper.bots.lots import Lots
from scorekeeper.bots.teaching import gentle
from scorekeeper.rules.cards import DECK, SKIP, parse_cards
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.moves import Discard, Move

from ..core.seat_plan import LESSON
from .hands import DealtHand

# Four turns: draw and discard; take, lay down and hit; hit on the other's sets and Skip; a Wild.
_LEARNER = "R3 B3 G3 Y3 Y11 B11 R12 Y1 R2 G5"
_OPPONENT = "R1 B1 G1 B2 G2 G11 R4 Y6 R8 B9"
_PILE = "B6 B8 Y5 Y2 S W"


class Day(NamedTuple):
    phase: int
    levels: tuple[str, ...]


def day_on(day: date) -> Day:
    """Never `hard`, which weighs with floats, whose last digits differ from one host to another."""
    lots = Lots(f"table of {day}")
    phase, opponents = lots.choice(range(1, 11)), lots.choice((2, 3))
    return Day(phase, ("medium", *(lots.choice(("easy", "medium")) for _ in range(opponents - 1))))


def fixed_deal(fixed: str) -> Deal:
    lots = Lots(f"deck of {fixed}")
    salt = f"{lots.lot():032x}"
    if fixed != LESSON:
        return Deal(salt, tuple(lots.shuffled(DECK)))
    pairs = zip(parse_cards(_LEARNER), parse_cards(_OPPONENT), strict=True)
    top = (*sum(pairs, ()), *parse_cards(_PILE))
    rest = lots.shuffled(sorted((Counter(DECK) - Counter(top)).elements()))
    return Deal(salt, (*top, *sorted(rest, key=lambda card: card is SKIP)))


def fixed_move(fixed: str, level: str, hand: DealtHand) -> Move:
    """Its chance goes by the turn, so that a play which was taken back changes nothing."""
    turns = sum(isinstance(move, Discard) for move in hand.moves)
    lots = Lots(f"turn {turns} of {fixed}")
    return (gentle if fixed == LESSON else LEVELS[level])(hand.table.view(hand.table.turn), lots)

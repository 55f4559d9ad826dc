"""Which scores are possible with the cards in play, and which are refused."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from ..cards import HAND_SIZE
from ..errors import RuleError
from ..names import MAX_TYPED
from ..variants import Variant

MAX_POINTS = 500
_ANY_POINTS = frozenset(range(MAX_POINTS + 1))


def parse_points(text: str, most: int = MAX_POINTS) -> int:
    typed = unicodedata.normalize("NFKC", text[:MAX_TYPED]).strip()
    if not typed:
        raise RuleError("Type the points. A blank does not count as 0.")
    if re.fullmatch(r"[-−–]\s*\d[\d.,]*", typed):
        raise RuleError("Points cannot be negative.")
    if re.fullmatch(r"\d*[.,]\d+", typed):
        raise RuleError("Points are whole numbers.")
    if not re.fullmatch(r"\+?\d{1,20}", typed):
        raise RuleError("“%(text)s” is not a number.", text=typed[:20])
    check_points(int(typed), most)
    return int(typed)


def parse_signed_points(text: str, most: int, minus: bool = False) -> int:
    """Below zero if typed so, or if `minus` was chosen: a phone's number keys have no sign."""
    unsigned, signs = re.subn(r"^\s*[-−–－]\s*(?=\d)", "", text[:MAX_TYPED])  # noqa: RUF001
    return parse_points(unsigned, most) * (-1 if minus or signs else 1)


def check_points(points: int, most: int = MAX_POINTS) -> None:
    if points < 0:
        raise RuleError("Points cannot be negative.")
    if points > most:
        raise RuleError("%(points)s is too many: the limit is %(most)s.", points=points, most=most)


@lru_cache(maxsize=256)
def card_costs(variant: Variant) -> tuple[int, ...]:
    """Of every card in play, the dearest first."""
    return tuple(sorted((variant.cost([card]) for card in variant.cards), reverse=True))


@lru_cache(maxsize=32)
def _totals_by_cards_held(costs: tuple[int, ...]) -> tuple[frozenset[int], ...]:
    holdings = {(0, 0)}
    for value, copies in Counter(costs).items():
        holdings = {
            (held + taken, total + taken * value)
            for held, total in holdings
            for taken in range(min(copies, HAND_SIZE - held) + 1)
        }
    return tuple(
        frozenset(total for held, total in holdings if held == count)
        for count in range(HAND_SIZE + 1)
    )


def possible_points(cards_laid: int, variant: Variant) -> frozenset[int]:
    """What a player can be left holding after laying down that many cards, or none."""
    if variant.box.own_deck:
        return _ANY_POINTS
    totals = _totals_by_cards_held(card_costs(variant))
    if not cards_laid:
        return totals[HAND_SIZE]
    return frozenset().union(*totals[: HAND_SIZE - cards_laid + 1])

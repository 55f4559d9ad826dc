"""What a player can do at the table. `str(move)` is the line that `parse_move` reads."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import assert_never

from .cards import Card, format_cards, parse_card, parse_cards
from .errors import RuleError
from .melds import End, LayDown

_LONGEST_MOVE = 100


class Pile(StrEnum):
    DRAW = "draw"
    DISCARD = "discard"


@dataclass(frozen=True, slots=True)
class Draw:
    pile: Pile

    def __str__(self) -> str:
        match self.pile:
            case Pile.DRAW:
                return "draw"
            case Pile.DISCARD:
                return "take"
        assert_never(self.pile)


@dataclass(frozen=True, slots=True)
class Lay:
    """Lay down the phase at this step of the game's list."""

    step: int
    groups: LayDown

    @property
    def cards(self) -> tuple[Card, ...]:
        return sum(self.groups, ())

    def __str__(self) -> str:
        return f"lay {self.step} " + " / ".join(map(format_cards, self.groups))


@dataclass(frozen=True, slots=True)
class Hit:
    """Add a card to one of `owner`'s groups, counted from 0."""

    card: Card
    owner: int
    group: int
    end: End | None = None

    def __str__(self) -> str:
        return f"hit {self.card} {self.owner} {self.group} {self.end or ''}".rstrip()


@dataclass(frozen=True, slots=True)
class Discard:
    """`target` is the player whom a Skip costs a turn."""

    card: Card
    target: int | None = None

    def __str__(self) -> str:
        return f"discard {self.card}" + ("" if self.target is None else f" {self.target}")


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back this turn's latest lay-down or hit."""

    def __str__(self) -> str:
        return "undo"


Move = Draw | Lay | Hit | Discard | Undo

DRAW = Draw(Pile.DRAW)
TAKE = Draw(Pile.DISCARD)
UNDO = Undo()

_PLAIN: dict[str, Move] = {str(move): move for move in (DRAW, TAKE, UNDO)}
_LAY = re.compile(r"lay (\d\d?) (\w+(?: (?:/ )?\w+)*)", re.ASCII)
_HIT = re.compile(r"hit (\w+) (\d\d?) (\d)(?: (low|high))?", re.ASCII)
_DISCARD = re.compile(r"discard (\w+)(?: (\d\d?))?", re.ASCII)


def parse_move(text: str) -> Move:
    """Read a move. Whether it is legal is for the table to say."""
    if len(text) <= _LONGEST_MOVE:
        if text in _PLAIN:
            return _PLAIN[text]
        if match := _LAY.fullmatch(text):
            return Lay(int(match[1]), tuple(map(parse_cards, match[2].split("/"))))
        if match := _HIT.fullmatch(text):
            end = End(match[4]) if match[4] else None
            return Hit(parse_card(match[1]), int(match[2]), int(match[3]), end)
        if match := _DISCARD.fullmatch(text):
            return Discard(parse_card(match[1]), int(match[2]) if match[2] else None)
    raise RuleError("“%(text)s” is not a move.", text=text[:40])

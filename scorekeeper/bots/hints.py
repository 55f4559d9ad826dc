"""A move, and a true reason for it that a screen can put into words."""

from enum import StrEnum, auto
from typing import NamedTuple

from scorekeeper.rules.cards import Card
from scorekeeper.rules.moves import Move


class Reason(StrEnum):
    # Drawing. `card` is the top discard.
    WILD_ON_PILE = auto()
    SKIP_ON_PILE = auto()
    COMPLETES_PHASE = auto()
    CLOSER = auto()  # taking it leaves `number` cards missing, one fewer than now
    MORE_WAYS = auto()  # it is no closer, but improves the hand's chances
    PLAYABLE = auto()  # taking it lets one more card be laid down or hit
    BETTER_TO_DRAW = auto()

    # Laying down and hitting.
    GOES_OUT = auto()  # this move is part of going out in this turn
    PHASE_READY = auto()  # `number` more cards can be hit afterwards
    FITS = auto()  # `card` fits a group of `player`'s
    BRIDGES = auto()  # the Wild leads the run to `card`

    # Discarding.
    SKIP_LEADER = auto()  # `player` ranks best of those who can be chosen
    SKIP_CHASER = auto()  # `player` ranks best of those who can be chosen and have not laid down
    SKIP_NEXT = auto()  # under the `next` rule, it hits `player` and there is no choice
    WAIT = auto()  # the phase is held back: a Wild can still move, or `player` could hit on it
    LET_OUT = auto()  # `player` can go out on `card` before someone else lays down
    WOULD_HIT = auto()  # `card` is kept, because `player` is next and could hit it
    COLLECTS_NUMBER = auto()  # `card` is kept: `player` is next, and took one of that number
    COLLECTS_COLOR = auto()  # `card` is kept: `player` is next, and took one of that color
    REFUSED_NUMBER = auto()  # `player` is next, and has discarded or passed up `card`'s number
    NOT_NEEDED = auto()  # the phase is no further off without `card`
    FITS_NOWHERE = auto()  # no group on the table takes `card`


class Hint(NamedTuple):
    move: Move
    reason: Reason
    card: Card | None = None
    player: int | None = None
    number: int | None = None

"""What is settled before a hand is dealt: who plays, for which phases, and under which rules."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from .cards import HAND_SIZE
from .errors import RuleError
from .melds import Meld
from .sheet import MAX_HANDS, MAX_PLAYERS, MIN_PLAYERS
from .variants import Variant

MAX_SEATS = 6

_T = TypeVar("_T")


class Seat(NamedTuple):
    """What everyone can see of one player. The fields with defaults change during the hand."""

    player: int  # their id on the score sheet
    steps: tuple[int, ...]  # the phases they may lay down: one, or several under `any_order`
    rank: int  # on the score sheet, before this hand
    held: int = HAND_SIZE
    melds: tuple[Meld, ...] = ()
    made: int | None = None  # the step that they laid down
    skipped: bool = False  # waiting to lose a turn
    # Under `once_a_round`, who skipped them, until play comes back to that player.
    skipped_by: int | None = None


@dataclass(frozen=True, slots=True)
class Seating:
    """`seats` run clockwise. `str(seating)` is the JSON that `parse_seating` reads."""

    variant: Variant
    seats: tuple[Seat, ...]
    dealer: int
    hand: int = 1
    tie_break: bool = False

    def __post_init__(self) -> None:
        if not MIN_PLAYERS <= len(self.seats) <= MAX_SEATS:
            raise RuleError("One deck deals 2 to 6 players.")
        players = {seat.player for seat in self.seats}
        steps = set(self.variant.steps)
        most_steps = len(steps) if self.variant.advance.any_order else 1
        if not (
            len(players) == len(self.seats)
            and players.issubset(range(MAX_PLAYERS))
            and self.dealer in players
            and 1 <= self.hand <= MAX_HANDS + 1
            and all(
                1 <= len(seat.steps) == len(steps.intersection(seat.steps)) <= most_steps
                and 1 <= seat.rank <= MAX_PLAYERS
                for seat in self.seats
            )
        ):
            raise _malformed()

    def __str__(self) -> str:
        fields = {
            "hand": self.hand,
            "dealer": self.dealer,
            "seats": [(seat.player, seat.steps, seat.rank) for seat in self.seats],
            **self.variant.keyed(),
            "tie_break": self.tie_break,
        }
        return json.dumps(fields, separators=(",", ":"))


def parse_seating(text: str) -> Seating:
    try:
        return _take_seating(_exactly(dict, json.loads(text)))
    except RuleError:
        raise
    except (KeyError, RecursionError, TypeError, ValueError):
        raise _malformed() from None


def _take_seating(fields: dict[str, Any]) -> Seating:
    def take(key: str, kind: type[_T]) -> _T:
        return _exactly(kind, fields.pop(key))

    seats = tuple(
        Seat(_exactly(int, player), tuple(_exactly(int, s) for s in steps), _exactly(int, rank))
        for player, steps, rank in take("seats", list)
    )
    dealer, hand, tie_break = take("dealer", int), take("hand", int), take("tie_break", bool)
    return Seating(Variant.from_keyed(fields), seats, dealer, hand, tie_break)


def _exactly(kind: type[_T], value: object) -> _T:
    # Not isinstance, for which True is an int.
    if type(value) is not kind:
        raise _malformed()
    return value


def _malformed() -> RuleError:
    return RuleError("That is not the seating of a hand.")

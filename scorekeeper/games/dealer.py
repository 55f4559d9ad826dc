"""Runs a digital table inside one write: deals, records moves, and sets when it next acts alone."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import SystemRandom
from typing import Any

from ..rules.deal import shuffled_deal
from ..rules.digital import next_seating, sheet_after
from ..rules.errors import RuleError
from ..rules.moves import Move
from ..rules.standings import Status
from .events import Kind
from .hands import Hand, Happening, current_hand, dealt
from .runtime import runtime
from .seat_plan import SeatPlan
from .writing import Writer, writing

MAX_MOVES_A_HAND = 5000
# With only computers seated, nobody taps for the next hand.
SUMMARY_SECONDS = 6

chance = SystemRandom()


class Dealer:
    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.hand = current_hand(writer.game)

    @property
    def seating(self) -> SeatPlan:
        assert self.writer.game.seating is not None
        return self.writer.game.seating

    @property
    def game_over(self) -> bool:
        return self.writer.game.standings.status is Status.FINISHED

    def hand_in_play(self) -> Hand:
        if self.game_over:
            raise RuleError("This game is over.")
        if self.hand is None:
            raise RuleError("The cards have not been dealt yet.")
        return self.hand

    def record(self, kind: Happening, **data: Any) -> None:
        if self.hand:
            self.hand = self.hand.after(kind, data)
            self.writer.append(self.hand.number, kind, data)

    def deal(self) -> None:
        if seating := next_seating(self.writer.game.sheet):
            data = {"seating": str(seating), "deck": shuffled_deal(chance).line}
            self.hand = dealt(self.writer.game.deal + 1, data)
            self.writer.set(deal=self.hand.number)
            self.writer.append(self.hand.number, Happening.DEAL, data)

    def play(self, move: Move, **details: bool) -> None:
        """A hand that this ends goes on the score sheet in the same write."""
        if len(self.hand_in_play().moves) >= MAX_MOVES_A_HAND:
            raise RuleError("This game has reached its limit of changes. Start a new one.")
        self.record(Happening.MOVE, move=str(move), **details)
        if self.hand and (table := self.hand.table).over:
            kind = Kind.TIE_BREAK if table.seating.tie_break else Kind.HAND
            self.writer.write_sheet(kind, sheet_after(self.writer.game.sheet, table))

    def schedule(self, turn_goes_on: bool = False) -> None:
        """A turn timer runs for the whole turn, so a move within the turn does not restart it."""
        hand, seating = self.hand, self.seating
        if hand is None and not any(seat.open for seat in seating.seats):
            self.deal()
            hand = self.hand
        wait: float | None = None
        if hand is None or self.game_over:
            pass
        elif hand.table.turn is None:
            wait = SUMMARY_SECONDS if all(seat.level for seat in seating.seats) else None
        elif seating.seats[hand.table.turn].level:
            wait = seating.pace
        elif seating.shared(hand.table.turn) and not hand.looking:
            pass  # The timer starts once the phone has been passed.
        elif turn_goes_on and self.writer.game.due_at:
            return
        # When everyone has walked away, the game waits for them and does not play itself out.
        elif hand.timeouts < 2 * sum(not seat.level for seat in seating.seats):
            wait = seating.turn_seconds or None
        self.writer.set(due_at=wait and time.time() + wait)


@contextmanager
def dealing(address: str, command: str | None = None) -> Iterator[Dealer]:
    with writing(address, command) as writer:
        yield Dealer(writer)
    if writer.game.due_at:
        runtime().something_due.set()

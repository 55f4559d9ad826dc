"""Runs a digital table inside one write: deals, records moves, and sets when it next acts alone."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import SystemRandom
from typing import Any

from scorekeeper.rules.deal import shuffled_deal
from scorekeeper.rules.digital import next_seating, out_of_hands, sheet_after
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.moves import DRAW, TAKE, UNDO, Move
from scorekeeper.rules.sheet.edits import end_early
from scorekeeper.rules.standings import Status

from ..core.events import Edit
from ..core.host import host
from ..core.seat_plan import SeatPlan
from ..core.writing import Writer, writing
from .fixed_deals import fixed_deal
from .hands import DealtHand, Happening, current_hand, dealt, replay_ahead

MAX_MOVES_A_HAND = 5000
# Only taking discards and taking plays back can keep a hand going. With neither, the draw pile has
# run out for the last time within this many moves.
CLOSING_MOVES = 700

chance = SystemRandom()


class Dealer:
    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.hand = current_hand(writer.game)

    @property
    def seat_plan(self) -> SeatPlan:
        assert self.writer.game.seat_plan is not None
        return self.writer.game.seat_plan

    @property
    def game_over(self) -> bool:
        return self.writer.game.standings.status is Status.FINISHED

    @property
    def at_a_limit(self) -> bool:
        """Whether no further move could lead to a score."""
        hand = self.hand
        endless = hand is not None and not hand.table.over and len(hand.moves) >= MAX_MOVES_A_HAND
        return endless or self.writer.full or out_of_hands(self.writer.game.sheet)

    @property
    def _everyone_is_ready(self) -> bool:
        if self.hand is None:
            return not any(seat.open for seat in self.seat_plan.seats)
        phones = self.seat_plan.phones
        return self.hand.table.over and bool(phones) and phones <= self.hand.ready

    def hand_in_play(self) -> DealtHand:
        if self.game_over:
            raise RuleError("This game is over.")
        if self.hand is None:
            raise RuleError("The cards have not been dealt yet.")
        return self.hand

    def record(self, kind: Happening, **data: Any) -> None:
        if self.hand:
            self.hand = self.hand.after(kind, data)
            self.writer.append(self.hand.number, kind, data)

    def cover_shared_phone(self) -> None:
        """After a change that the phone may have been passed for, in the middle of a turn."""
        turn = self.hand.table.turn if self.hand and self.hand.looking else None
        if turn is not None and self.seat_plan.shared(turn):
            self.writer.seat(self.seat_plan.covering({self.seat_plan.seats[turn].phone}))

    def deal(self) -> None:
        if not self.at_a_limit and (seating := next_seating(self.writer.game.sheet)):
            fixed = self.seat_plan.fixed
            deck = fixed_deal(fixed) if fixed else shuffled_deal(chance)
            data = {"seating": str(seating), "deck": deck.line}
            news = self.hand.fresh_notes if self.hand else []
            self.hand = dealt(self.writer.game.deal + 1, data)
            self.writer.set(deal=self.hand.number)
            self.writer.append(self.hand.number, Happening.DEAL, data)
            # A change of seats can itself bring the deal, before anyone has read of it.
            for note in news:
                self.record(Happening.NOTE, player=note.player, what=note.what)

    def play(self, move: Move, **details: bool) -> None:
        """A hand that this ends goes on the score sheet in the same write."""
        closing = len(self.hand_in_play().moves) >= MAX_MOVES_A_HAND - CLOSING_MOVES
        if self.at_a_limit:
            self._end()
            return
        if closing and move in (TAKE, UNDO):
            if "by_hand" in details:
                raise RuleError(
                    "This hand has gone on so long that the discard pile and Undo are closed."
                )
            move = DRAW
        self.record(Happening.MOVE, move=str(move), **details)
        if self.hand and (table := self.hand.table).over:
            kind = Edit.TIE_BREAK if table.seating.tie_break else Edit.HAND
            self.writer.write_sheet(kind, sheet_after(self.writer.game.sheet, table))
            # A fixed deal is one hand, even if the draw pile ran out and nobody won it.
            if self.seat_plan.fixed and not self.game_over:
                self._end()

    def _end(self) -> None:
        self.writer.write_sheet(Edit.END, end_early(self.writer.game.sheet))

    def schedule(self, turn_goes_on: bool = False) -> None:
        """A turn timer runs for the whole turn, so a move within the turn does not restart it."""
        if self.at_a_limit and not self.game_over:
            self._end()
        if self._everyone_is_ready and not self.game_over:
            self.deal()
        hand, seat_plan = self.hand, self.seat_plan
        wait: float | None = None
        if hand is None or hand.table.turn is None or self.game_over:
            pass
        elif seat_plan.seats[hand.table.turn].level:
            wait = seat_plan.pace
        elif seat_plan.shared(hand.table.turn) and not hand.shows(seat_plan, hand.table.turn):
            pass  # The timer starts once the phone has been passed.
        elif turn_goes_on and self.writer.game.due_at:
            return
        elif not hand.deserted(seat_plan):
            wait = seat_plan.turn_seconds or None
        self.act_in(wait)

    def act_in(self, seconds: float | None) -> None:
        self.writer.set(due_at=seconds and time.time() + seconds)


@contextmanager
def dealing(address: str, command: str | None = None) -> Iterator[Dealer]:
    replay_ahead(address)
    with writing(address, command) as writer:
        yield Dealer(writer)
    if writer.game.due_at:
        host().something_due()

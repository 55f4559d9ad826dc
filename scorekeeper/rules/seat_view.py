"""What one player, or a watcher, can see or remember of a hand. `Table.view` makes it."""

from enum import StrEnum
from typing import NamedTuple

from .cards import Card
from .errors import RuleError
from .seating import Seat, Seating
from .variants import Skips


class Action(StrEnum):
    TURNED_UP = "turned_up"  # the dealer started the discard pile
    DREW = "drew"  # from the draw pile, so the event has no card
    TOOK = "took"  # the top discard
    LAID = "laid"
    HIT = "hit"  # `target` owns the group
    TOOK_BACK = "took_back"  # undid their latest lay-down or hit
    DISCARDED = "discarded"  # `target` is the player skipped, if any
    LOST_TURN = "lost_turn"
    REFILLED = "refilled"  # after this player's turn
    WENT_OUT = "went_out"
    RAN_OUT = "ran_out"  # the draw pile, for the last time, after this player's turn


class Event(NamedTuple):
    """Something that the whole table saw."""

    action: Action
    player: int
    cards: tuple[Card, ...] = ()
    target: int | None = None
    group: int | None = None  # which of the target's groups was hit


class SeatView(NamedTuple):
    seating: Seating
    player: int | None  # None for a watcher
    hand: tuple[Card, ...]  # sorted
    drawn: Card | None  # the card that this player drew in the turn now being played
    seats: tuple[Seat, ...]
    turn: int | None  # None once the hand is over
    has_drawn: bool  # of the player whose turn it is
    can_undo: bool
    discards: tuple[Card, ...]  # the top card last
    draw_pile_size: int
    refills: int
    history: tuple[Event, ...]
    went_out: int | None
    shown: tuple[tuple[Card, ...], ...]  # each seat's cards once they are face up; until then, ()

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def my_turn(self) -> bool:
        return self.player is not None and self.turn == self.player

    @property
    def top_discard(self) -> Card | None:
        """None while the only discard is in the hand of the player who took it."""
        return self.discards[-1] if self.discards else None

    @property
    def me(self) -> Seat:
        return self.seats[place_of(self.seats, self.player)]

    @property
    def others(self) -> tuple[Seat, ...]:
        """The other seats, starting on this player's left. A watcher gets them all."""
        if self.player is None:
            return self.seats
        place = place_of(self.seats, self.player)
        return self.seats[place + 1 :] + self.seats[:place]

    @property
    def playable(self) -> int:
        """How many cards may be laid down or hit, once the house rules have kept a discard."""
        return len(self.hand) - self.seating.variant.must_discard

    @property
    def skippable(self) -> list[Seat]:
        """Whom this player's Skip could hit, from the left. On their turn there is always one."""
        free = [seat for seat in self.others if not seat.skipped and seat.skipped_by is None]
        return free[:1] if self.seating.variant.skips is Skips.NEXT else free

    def seat(self, player: int) -> Seat:
        return self.seats[place_of(self.seats, player)]

    def turns_begun(self, player: int) -> int:
        draws = (Action.DREW, Action.TOOK)
        return sum(event.player == player and event.action in draws for event in self.history)

    def taken(self, player: int) -> list[Card]:
        """The discards that a player took and has not been seen to play, the oldest first."""
        held: list[Card] = []
        before_plays: list[list[Card]] = []
        for event in self.history:
            if event.player != player:
                continue
            if event.action is Action.TOOK:
                held += event.cards
            elif event.action is Action.TOOK_BACK:
                held = before_plays.pop()
            elif event.action in (Action.LAID, Action.HIT, Action.DISCARDED):
                before_plays.append(held.copy())
                for card in event.cards:
                    if card in held:
                        held.remove(card)
        return held

    def skips_on(self, player: int) -> list[Event]:
        """The Skips that have hit a player since they last drew, a turned-up one included."""
        skips: list[Event] = []
        first = self.seats[(place_of(self.seats, self.seating.dealer) + 1) % len(self.seats)]
        for event in reversed(self.history):
            if event.player == player and event.action in (Action.DREW, Action.TOOK):
                break
            thrown = event.action is Action.DISCARDED and event.target == player
            turned_up = event.action is Action.TURNED_UP and first.player == player
            if (thrown or turned_up) and event.cards[0].is_skip:
                skips.insert(0, event)
        return skips


def place_of(seats: tuple[Seat, ...], player: int | None) -> int:
    for place, seat in enumerate(seats):
        if seat.player == player:
            return place
    raise RuleError("That player is not in this hand.")

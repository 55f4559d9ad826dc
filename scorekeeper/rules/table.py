"""One digital hand, from the deal until somebody goes out."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Never, TypeVar

from .cards import HAND_SIZE, Card
from .deal import Deal
from .errors import RuleError
from .melds import lay_down
from .moves import Discard, Draw, Hit, Lay, Move, Pile, Undo
from .seat_view import Action, Event, SeatView, place_of
from .seating import Seat, Seating
from .variants import Skips

MAX_REFILLS = 2

_T = TypeVar("_T")


@dataclass(slots=True, repr=False)
class Table:
    """Everything about a hand, secrets included. Start one with `deal_table`.

    A table never changes once it has been returned: `play` works on a copy, and every field is
    immutable, so tables share most of their parts and are safe to cache.
    """

    seating: Seating
    deal: Deal
    seats: tuple[Seat, ...]
    hands: tuple[tuple[Card, ...], ...]  # in the order of `seats`, each sorted
    draw_pile: tuple[Card, ...]  # the top card first
    discards: tuple[Card, ...]  # the top card last
    history: tuple[Event, ...]
    place: int  # of the seat that is playing, or that played last
    drawn: Card | None = None
    refills: int = 0
    over: bool = False
    went_out: int | None = None
    # The table before this turn's latest lay-down or hit, and the cards which that played.
    undo: "tuple[Table, tuple[Card, ...]] | None" = field(default=None, compare=False)

    @property
    def turn(self) -> int | None:
        """The player to move, or None once the hand is over."""
        return None if self.over else self.seats[self.place].player

    def view(self, player: int | None = None, face_up: bool = False) -> SeatView:
        """The one place where hidden cards are removed. Anyone not dealt in is a watcher.

        `face_up` shows every hand, for stepping through a hand that has finished.
        """
        turn = self.turn
        hand: tuple[Card, ...] = ()
        mine = player is not None and player == turn
        if mine:
            hand = self.hands[self.place]
        elif player is not None and any(seat.player == player for seat in self.seats):
            hand = self.hands[place_of(self.seats, player)]
        else:
            player = None
        # Calling the class would pack the keywords into a dict, which slows the arena by 4%.
        return SeatView.__new__(
            SeatView,
            seating=self.seating,
            player=player,
            hand=hand,
            drawn=self.drawn if mine else None,
            seats=self.seats,
            turn=turn,
            has_drawn=self.drawn is not None,
            can_undo=mine and self.undo is not None,
            discards=self.discards,
            draw_pile_size=len(self.draw_pile),
            refills=self.refills,
            history=self.history,
            went_out=self.went_out,
            shown=self.hands if face_up or self.over else (),
        )

    def play(self, player: int | None, move: Move) -> "Table":
        """The table after this move, or a RuleError that names the rule it breaks."""
        if self.over:
            raise RuleError("This hand is over.")
        seat = self.seats[self.place]
        if player != seat.player:
            raise RuleError("It is not your turn.")
        after = Table(*_FIELDS(self))
        if isinstance(move, Draw):
            after._draw(seat, move)
        elif self.drawn is None:
            raise RuleError("Draw a card first.")
        elif isinstance(move, Discard):
            after._discard(seat, move)
        elif isinstance(move, Hit):
            after.undo = self, (move.card,)
            after._hit(seat, move)
        elif isinstance(move, Lay):
            after.undo = self, move.cards
            after._lay(seat, move)
        elif isinstance(move, Undo):
            after = self._taken_back(seat)
        else:
            _refuse_unknown(move)
        return after

    def _taken_back(self, seat: Seat) -> "Table":
        if self.undo is None:
            raise RuleError("Only a lay-down or a hit from this turn can be taken back.")
        before, cards = self.undo
        after = Table(*_FIELDS(before))
        after.history = (*self.history, Event(Action.TOOK_BACK, seat.player, cards))
        return after

    def _draw(self, seat: Seat, move: Draw) -> None:
        if self.drawn is not None:
            raise RuleError("You have already drawn this turn.")
        match move.pile:
            case Pile.DRAW:
                card, self.draw_pile = self.draw_pile[0], self.draw_pile[1:]
                self.history += (Event(Action.DREW, seat.player),)
            case Pile.DISCARD:
                card, self.discards = self.discards[-1], self.discards[:-1]
                if card.is_skip:
                    raise RuleError("A Skip can never be taken from the discard pile.")
                self.history += (Event(Action.TOOK, seat.player, (card,)),)
            case _:
                _refuse_unknown(move.pile)
        self.drawn = card
        self._hold(sorted((*self.hands[self.place], card)))

    def _lay(self, seat: Seat, move: Lay) -> None:
        if seat.melds:
            raise RuleError("You have already laid down in this hand.")
        if move.step not in seat.steps:
            raise RuleError("That is not a phase that you can lay down now.")
        self._give_up(move.cards)
        melds = lay_down(move.groups, self.seating.variant.phase(move.step))
        laid = self.seats[self.place]._replace(melds=melds, made=move.step)
        self.seats = _with(self.seats, self.place, laid)
        self._played(Event(Action.LAID, seat.player, move.cards))

    def _hit(self, seat: Seat, move: Hit) -> None:
        if not seat.melds:
            raise RuleError("Lay down your phase before you hit.")
        self._give_up((move.card,))
        place = place_of(self.seats, move.owner)
        owner = self.seats[place]
        if not 0 <= move.group < len(owner.melds):
            raise RuleError("That group is not on the table.")
        melds = _with(owner.melds, move.group, owner.melds[move.group].hit(move.card, move.end))
        self.seats = _with(self.seats, place, owner._replace(melds=melds))
        self._played(Event(Action.HIT, seat.player, (move.card,), move.owner, move.group))

    def _played(self, event: Event) -> None:
        self.history += (event,)
        if not self.hands[self.place]:
            if self.seating.variant.must_discard:
                raise RuleError("At this table you must discard to go out, so keep one card.")
            self._end(Action.WENT_OUT)

    def _discard(self, seat: Seat, move: Discard) -> None:
        card, target = move.card, move.target
        self._give_up((card,))
        going_out = not self.hands[self.place]
        if target is not None and not card.is_skip:
            raise RuleError("Only a Skip costs another player a turn.")
        if going_out:
            target = None
        elif card.is_skip:
            target = self._target(seat, target)
            self._skip(place_of(self.seats, target), seat.player)
        self.discards += (card,)
        self.history += (Event(Action.DISCARDED, seat.player, (card,), target),)
        self.drawn = self.undo = None
        if going_out:
            self._end(Action.WENT_OUT)
        elif self.draw_pile:
            self._pass_turn()
        elif self.refills == MAX_REFILLS:
            self._end(Action.RAN_OUT)
        else:
            self.refills += 1
            self.draw_pile = self.deal.reshuffle(self.discards[:-1], self.refills)
            self.discards = (card,)
            self.history += (Event(Action.REFILLED, seat.player),)
            self._pass_turn()

    def _target(self, seat: Seat, target: int | None) -> int:
        if self.seating.variant.skips is Skips.NEXT:
            # Every Skip costs its turn at once, so the neighbor is never still waiting.
            neighbor = self.seats[(self.place + 1) % len(self.seats)].player
            if target not in (None, neighbor):
                raise RuleError("At this table a Skip always hits the next player.")
            return neighbor
        # Someone can always be chosen: since this player's last turn, there have been too few
        # turns to skip all of the others.
        if target is None:
            raise RuleError("Choose the player who loses a turn.")
        if target == seat.player:
            raise RuleError("You cannot skip yourself.")
        chosen = self.seats[place_of(self.seats, target)]
        if chosen.skipped:
            raise RuleError("That player is already waiting to lose a turn.")
        if chosen.skipped_by is not None:
            raise RuleError("At this table a player can be skipped only once a round.")
        return target

    def _skip(self, place: int, player: int) -> None:
        by = player if self.seating.variant.skips is Skips.ONCE_A_ROUND else None
        skipped = self.seats[place]._replace(skipped=True, skipped_by=by)
        self.seats = _with(self.seats, place, skipped)

    def _pass_turn(self) -> None:
        while True:
            self.place = (self.place + 1) % len(self.seats)
            seat = self.seats[self.place]
            if self.seating.variant.skips is Skips.ONCE_A_ROUND:
                self._come_back_to(seat.player)
            if not seat.skipped:
                return
            self.seats = _with(self.seats, self.place, seat._replace(skipped=False))
            self.history += (Event(Action.LOST_TURN, seat.player),)

    def _come_back_to(self, player: int) -> None:
        """Whoever they skipped can be skipped again, even if they lose this turn themselves."""
        self.seats = tuple(
            seat._replace(skipped_by=None) if seat.skipped_by == player else seat
            for seat in self.seats
        )

    def _end(self, how: Action) -> None:
        player = self.seats[self.place].player
        self.history += (Event(how, player),)
        self.over, self.drawn, self.undo = True, None, None
        self.went_out = player if how is Action.WENT_OUT else None

    def _give_up(self, cards: Iterable[Card]) -> None:
        self._hold(without(self.hands[self.place], cards))

    def _hold(self, cards: list[Card]) -> None:
        place = self.place
        player, steps, rank, _, melds, made, skipped, skipped_by = self.seats[place]
        seat = Seat(player, steps, rank, len(cards), melds, made, skipped, skipped_by)
        self.seats = _with(self.seats, place, seat)
        self.hands = _with(self.hands, place, tuple(cards))


_FIELDS = attrgetter(*(part.name for part in fields(Table)))


def _refuse_unknown(choice: Never) -> Never:
    """As `assert_never` to mypy, and an illegal move to someone's own computer player."""
    raise RuleError("“%(text)s” is not a move.", text=repr(choice)[:40])


def _with(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def without(hand: Iterable[Card], cards: Iterable[Card]) -> list[Card]:
    """What is left of a hand after playing these cards, which it must hold."""
    left = list(hand)
    for card in cards:
        try:
            left.remove(card)
        except ValueError:
            raise RuleError("You have no %(card)s left to play.", card=card) from None
    return left


def deal_table(seating: Seating, deal: Deal) -> Table:
    """Deal one card at a time, starting on the dealer's left, and turn up the next."""
    seats, cards = seating.seats, deal.cards
    count, dealer = len(seats), place_of(seats, seating.dealer)
    dealt = count * HAND_SIZE
    hands = tuple(
        tuple(sorted(cards[(place - dealer - 1) % count : dealt : count])) for place in range(count)
    )
    discards = (cards[dealt],)
    history = (Event(Action.TURNED_UP, seating.dealer, discards),)
    table = Table(seating, deal, seats, hands, cards[dealt + 1 :], discards, history, dealer)
    if cards[dealt].is_skip:
        table._skip((dealer + 1) % count, seating.dealer)
    table._pass_turn()
    return table


def step_through(seating: Seating, deal: Deal, moves: Iterable[Move]) -> Iterator[Table]:
    """The table as dealt, and then after each move."""
    table = deal_table(seating, deal)
    yield table
    for move in moves:
        table = table.play(table.turn, move)
        yield table


def replay(seating: Seating, deal: Deal, moves: Iterable[Move]) -> Table:
    """The table after all of these moves."""
    return deque(step_through(seating, deal, moves), maxlen=1)[0]

"""The `hard` level, which also gives the hints. It uses no chance, so a hint is its exact move."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple, assert_never

from scorekeeper.rules.cards import SKIP, WILD, Card
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.moves import DRAW, TAKE, Discard, Hit, Lay, Move
from scorekeeper.rules.phases import Group, Kind, Phase
from scorekeeper.rules.seat_view import Action, SeatView
from scorekeeper.rules.seating import Seat
from scorekeeper.rules.solver import cards_missing, solver_for
from scorekeeper.rules.variants import Skips

from .easy import table_fits
from .finishing import Finish, best_finish
from .hints import Hint, Reason
from .plans import worth_without
from .reading import COLOR, NUMBER, WEIGHTS, Reading, Weights


class _Style(NamedTuple):
    """Weights, on the scale of `worth_without`, tuned by play against `easy`."""

    own_hit: float  # for a card that will extend its own groups
    feeding: float  # against a card that the next player is sure to want
    feeding_a_hit: float  # against a card that they can hit, and more as their hand shrinks
    keenness: float  # what a discard must add to be worth more than a draw
    dearness: float  # for being rid of a card that costs 10; below 0, as others throw its like


# By (two players, somebody has laid down).
_STYLES = {
    (True, False): _Style(0.15, 0.53, 0, 0.27, -0.035),
    (True, True): _Style(0.03, 0.53, 0.8, 0.30, 0.035),
    (False, False): _Style(0.07, 0.34, 0, 0.27, -0.03),
    (False, True): _Style(0.02, 0.34, 0.5, 0.40, 0.035),
}
_TABLE_HIT = 0.025  # for a card that fits a group already on the table
_DEARNESS_FOR_POINTS = 0.08  # added when only points decide the game
_LATE = 4  # how much more feeding and points weigh once the phase is safe
_MOST_PLAYERS_TO_WAIT = 3
_STALEMATE = 60  # events with no card from the draw pile

_AMBITION = 0.8  # under `any_order`, the taste for a hard phase while the cards are good for it


def hard(view: SeatView, rng: Random) -> Move:
    return hint(view).move


def hint(view: SeatView, weights: Weights = WEIGHTS) -> Hint:
    """What `hard` would do next in this seat, and why."""
    if not view.my_turn:
        raise RuleError("It is not your turn.")
    turn = Turn(view, weights)
    return turn.play() if view.has_drawn else turn.draw()


class Turn:
    def __init__(self, view: SeatView, weights: Weights) -> None:
        self.view, self.me, self.variant = view, view.me, view.seating.variant
        self.reading = Reading(view, weights)
        self.any_laid = any(seat.melds for seat in view.others)
        self.for_points = self.variant.advance.by_points
        self.style = _STYLES[len(view.seats) == 2, self.any_laid]
        self.dearness = self.style.dearness + _DEARNESS_FOR_POINTS * self.for_points
        if not self.variant.count_points:
            self.dearness = min(0, self.dearness)  # what is below 0 is about supply, not cost

    @cached_property
    def fits(self) -> frozenset[Card]:
        return table_fits(self.view)

    def draw(self) -> Hint:
        top, recent = self.view.discards[-1], self.view.history[-_STALEMATE:]
        if top is SKIP:
            return Hint(DRAW, Reason.SKIP_ON_PILE, top)
        # Players who only ever swap discards would never finish the hand.
        stalled = len(recent) == _STALEMATE and all(e.action is not Action.DREW for e in recent)
        take = None if stalled else self._take(top)
        return take or Hint(DRAW, Reason.BETTER_TO_DRAW, top)

    def _take(self, top: Card) -> Hint | None:
        if top is WILD:
            return Hint(TAKE, Reason.WILD_ON_PILE, top)
        hand = self.view.hand
        fuller = tuple(sorted((*hand, top)))
        step, missing = self.aim(fuller)
        if not missing:
            step_now, missing_now = self.aim(hand)
            if missing_now:
                return Hint(TAKE, Reason.COMPLETES_PHASE, top)
            left = self.finish(fuller, step).left
            playable = top not in left and len(left) <= len(self.finish(hand, step_now).left)
            return Hint(TAKE, Reason.PLAYABLE, top) if playable else None
        assert step is not None
        phase = self.variant.phase(step)
        worth = self.worth_without(fuller, phase)
        worse = [card for card in hand if worth[card] - worth[top] > self.style.keenness]
        if not worse:
            return None  # most draws end here, without reading the next player
        if (SKIP if SKIP in hand else self._least_useful(fuller, phase, worth)) not in worse:
            return None
        closer = missing < cards_missing(hand, phase)
        return Hint(TAKE, Reason.CLOSER if closer else Reason.MORE_WAYS, top, number=missing)

    def play(self) -> Hint:
        hand = self.view.hand
        if len(hand) == 1:
            return Hint(Discard(hand[0]), Reason.GOES_OUT)
        step, missing = self.aim(hand)
        if not missing:
            return self._play_out(self.finish(hand, step))
        if SKIP in hand:
            return self._skip()
        assert step is not None
        phase = self.variant.phase(step)
        card = self._least_useful(hand, phase, self.worth_without(hand, phase))
        return self._discard(card, spare_cards(hand, phase), Reason.NOT_NEEDED)

    def _play_out(self, finish: Finish) -> Hint:
        if finish.moves and finish.goes_out:
            return Hint(finish.moves[0], Reason.GOES_OUT)
        if finish.moves and not self._waits():
            move, *later = finish.moves
            if isinstance(move, Lay):
                return Hint(move, Reason.PHASE_READY, number=len(later))
            return self._hit(move, [hit.card for hit in later if isinstance(hit, Hit)])
        if SKIP in finish.left:
            return self._skip()
        card = min(finish.left, key=lambda card: self.worth_keeping(card, finish))
        if finish.moves:
            laid = self.reading.next.player if self.any_laid else None
            return Hint(Discard(card), Reason.WAIT, card, laid)
        return self._discard(card, finish.left, Reason.FITS_NOWHERE)

    def _hit(self, move: Hit, later: list[Card]) -> Hint:
        if not later and self._lets_out():
            return Hint(Discard(move.card), Reason.LET_OUT, move.card, self.reading.next.player)
        # Wilds that are merely spare come last, so one with a number card after it is a bridge.
        if move.card is WILD and (beyond := [card for card in later if card.number]):
            return Hint(move, Reason.BRIDGES, beyond[0], move.owner)
        return Hint(move, Reason.FITS, move.card, move.owner)

    def _waits(self) -> bool:
        """A Wild in hand can still change places, and nobody can hit on a phase in hand."""
        view, others = self.view, self.view.others
        if self.me.melds or view.refills or len(view.seats) > _MOST_PLAYERS_TO_WAIT:
            return False
        if self._on_last_phase(self.me) and not any(map(self._on_last_phase, others)):
            return False  # laying down wins the game
        if others[1:]:
            return WILD in view.hand and not self.any_laid
        # Once the only other player has their phase, nothing but points is left to wait for.
        gains = self.variant.count_points if self.any_laid else WILD in view.hand
        return gains and self._cards_to_go(others[0]) > 1

    def _cards_to_go(self, seat: Seat) -> int:
        """What a player has to get rid of by hitting, now or once they have laid down."""
        if seat.melds:
            return seat.held
        return seat.held - min(self.variant.phase(step).size for step in seat.steps)

    def _on_last_phase(self, seat: Seat) -> bool:
        if self.variant.advance.any_order:
            return len(seat.steps) == 1
        return seat.steps[0] == self.variant.steps[-1]

    def _lets_out(self) -> bool:
        """With its phase made, it gains from any end to the hand that leaves others without."""
        following, others = self.reading.next, self.view.others
        if self.for_points or self.view.seating.tie_break or following.held > 1:
            return False
        return not self._on_last_phase(following) and not all(seat.melds for seat in others)

    def _skip(self) -> Hint:
        seats = self.view.skippable
        if self.variant.skips is Skips.NEXT:
            return Hint(Discard(SKIP, seats[0].player), Reason.SKIP_NEXT, SKIP, seats[0].player)
        target = min(seats, key=self.threat)
        leads = target.rank == min(seat.rank for seat in seats)
        reason = Reason.SKIP_LEADER if leads else Reason.SKIP_CHASER
        return Hint(Discard(SKIP, target.player), reason, SKIP, target.player)

    def threat(self, seat: Seat) -> tuple[bool, int]:
        """The lower, the better to skip."""
        return bool(seat.melds) and not self.for_points, seat.rank

    def _discard(self, card: Card, choices: Sequence[Card], plain: Reason) -> Hint:
        """The discard, with the most telling of the reasons that hold for it."""
        move, reading, player = Discard(card), self.reading, self.reading.next.player
        for kept in choices:
            if self._risk(kept) > self._risk(card):
                if reading.next.melds:
                    return Hint(move, Reason.WOULD_HIT, kept, player)
                if reading.collects(kept, NUMBER) and kept.number != card.number:
                    return Hint(move, Reason.COLLECTS_NUMBER, kept, player)
                if reading.collects(kept, COLOR) and kept.color != card.color:
                    return Hint(move, Reason.COLLECTS_COLOR, kept, player)
        if card.number and reading.refused(card):
            return Hint(move, Reason.REFUSED_NUMBER, card, player)
        return Hint(move, plain, card)

    def aim(self, hand: tuple[Card, ...]) -> tuple[int | None, int]:
        """The step to play for and the cards that it is missing; (None, 0) once laid down."""
        if self.me.melds:
            return None, 0

        def distance(aim: tuple[int, int]) -> tuple[bool, float]:
            step, missing = aim
            return missing > 0, missing - _AMBITION * _usually_missing(self.variant.phase(step))

        aims = [(step, cards_missing(hand, self.variant.phase(step))) for step in self.me.steps]
        return min(aims, key=distance) if aims[1:] else aims[0]

    def finish(self, hand: tuple[Card, ...], step: int | None) -> Finish:
        return best_finish(self.view, hand, step, self.reading.unseen)

    def worth_without(self, hand: tuple[Card, ...], phase: Phase) -> dict[Card, float]:
        worth = worth_without(hand, phase, self.reading.unseen, self.style.own_hit)
        return dict(zip(hand, worth, strict=True))

    def _least_useful(self, hand: tuple[Card, ...], phase: Phase, worth: dict[Card, float]) -> Card:
        return max(spare_cards(hand, phase), key=lambda card: self.gain(card, worth))

    def gain(self, card: Card, worth: dict[Card, float]) -> float:
        rid_of = self.dearness * (card.points > 5) - _TABLE_HIT * (card in self.fits)
        return worth[card] + rid_of - self._risk(card)

    def worth_keeping(self, card: Card, finish: Finish) -> float:
        if card is WILD:
            return float("inf")
        cost = max(0, self.dearness) * (card.points > 5)
        return finish.promise(card, self.reading.unseen) + _LATE * (2 * self._risk(card) - cost)

    def _risk(self, card: Card) -> float:
        """The harm in offering this card to the next player."""
        following = self.reading.next
        if following.melds:
            return (card in self.fits) * self.style.feeding_a_hit * (0.25 + 1 / following.held)
        return self.style.feeding * (self.reading.wants(card) if card.number else 1)


def spare_cards(hand: tuple[Card, ...], phase: Phase) -> list[Card]:
    solver = solver_for(phase)
    return [card for card in solver.spare(hand, solver.tally(hand)) if card.number] or [WILD]


def _usually_missing(phase: Phase) -> float:
    return sum(max(0, group.size - _usually_dealt(group)) for group in phase.groups)


def _usually_dealt(group: Group) -> float:
    """About how many places of a long group a deal fills."""
    match group.kind:
        case Kind.SET:
            return 2.1
        case Kind.RUN:
            return 0.7 * group.size
        case Kind.COLOR:
            return 3.7
        case Kind.COLOR_RUN:
            return 0.5 * group.size
        case Kind.EVEN_ODD:
            return 5.6
        case Kind.COLOR_EVEN_ODD:
            return 2.5
    assert_never(group.kind)

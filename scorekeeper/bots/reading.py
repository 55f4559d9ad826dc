"""Reading the table: which cards are still unseen, and what the next player is likely to want."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from math import exp
from operator import attrgetter, mul
from typing import NamedTuple, assert_never

from scorekeeper.rules.cards import FACES, HIGHEST, NUMBER_CARDS, Card
from scorekeeper.rules.phases import Kind, Phase
from scorekeeper.rules.seat_view import Action, SeatView
from scorekeeper.rules.seating import Seat


class Clues(NamedTuple):
    """What a player has shown about one number or color. A row of weights has the same shape."""

    base: float
    holds: float  # they took one and still have it
    holds_others: float  # how many other numbers or colors they took, up to 2
    refused: float  # they have discarded one, or passed one up
    refused_since_taking: float
    discarded_lately: float
    passed_lately: float
    plentiful: float  # more of it is unseen than of the rest
    near_an_end: float  # of 1 to 12
    dear_and_kept: float  # it costs 10, and they have been discarding cards that cost 5
    early: float  # in the hand


Weights = Mapping[str, Clues]  # a row for each thing that a phase can ask for

# Logistic regressions: would this card bring the player's phase closer? See benchmarks/fit.py.
WEIGHTS: Weights = {
    "sets": Clues(-0.88, 2.98, -0.78, -0.25, -1.74, -3.52, -1.83, 0.57, -0.11, -0.93, -0.04),
    "runs": Clues(0.33, -6.61, -0.06, -2.54, -0.12, -4.28, -1.29, -0.41, -3.13, -0.75, -0.27),
    "both": Clues(-1.18, 0.91, -0.57, 0.07, -0.80, -3.84, -1.77, 0.18, -0.29, -0.82, 0.34),
    "colors": Clues(1.97, 5.67, -2.88, -0.82, -3.80, -3.93, -1.43, 1.42, 0, 0, -2.91),
}

Trait = Callable[[Card], object]
NUMBER: Trait = attrgetter("number")
COLOR: Trait = attrgetter("color")


def _parity(card: Card) -> int:
    return card.number % 2


class Reading:
    """What an attentive player in this seat knows."""

    def __init__(self, view: SeatView, weights: Weights = WEIGHTS) -> None:
        self._variant, self._weights = view.seating.variant, weights
        self.next = next_player(view)
        # What the next player did, and in which of their turns.
        self._turns = 0
        self._took: list[tuple[Card, int]] = []
        self._passed: list[tuple[Card, int]] = []
        self._discarded: list[tuple[Card, int]] = []
        known = self._follow(view)
        self._holds = [card for card in known[self.next.player] if card.number]

        self.unseen = [0, *[face.copies for face in FACES]]  # by card
        laid = [meld.cards for seat in view.seats for meld in seat.melds]
        for cards in (view.hand, view.discards, *laid, *known.values()):
            for card in cards:
                self.unseen[card] -= 1

    def _follow(self, view: SeatView) -> dict[int, list[Card]]:
        """Go through the hand so far, and return the cards that the others are known to hold."""
        known: dict[int, list[Card]] = {seat.player: [] for seat in view.seats}
        top = view.history[0].cards[0]
        for action, player, cards, _, _ in view.history[1:]:
            is_next = player == self.next.player
            match action:
                case Action.DREW:
                    if is_next:
                        self._turns += 1
                        self._passed.append((top, self._turns))
                case Action.DISCARDED:
                    top = cards[0]
                    _forget(known[player], cards)
                    if is_next:
                        self._discarded.append((top, self._turns))
                case Action.TOOK:
                    known[player] += cards
                    if is_next:
                        self._turns += 1
                        self._took.append((top, self._turns))
                case Action.LAID | Action.HIT:
                    _forget(known[player], cards)
                case Action.TOOK_BACK:
                    known[player] += cards
                case Action.TURNED_UP | Action.LOST_TURN | Action.REFILLED:
                    pass
                case Action.WENT_OUT | Action.RAN_OUT:
                    break
                case _:
                    assert_never(action)
        del known[view.me.player]
        return known

    def wants(self, card: Card) -> float:
        """The chance that a number card would bring the next player's phase closer."""
        useless = 1.0
        for demands in self._demands:
            fit = 1.0
            for trait, chances in demands:
                fit *= chances[trait(card)]
            useless *= 1 - fit
        return 1 - useless

    def collects(self, card: Card, trait: Trait) -> bool:
        """Whether the next player took a card like this, still has it, and may well want more."""
        kept = [trait(taken) for taken, _ in self._took if taken in self._holds]
        return trait(card) in kept and any(
            trait is asked and chances[trait(card)] > 0.3
            for demands in self._demands
            for asked, chances in demands
        )

    def refused(self, card: Card) -> bool:
        """Whether the next player needs numbers, and has discarded or passed up this one."""
        by_number = any(trait is NUMBER for demands in self._demands for trait, _ in demands)
        return by_number and any(
            card.number == seen.number for seen, _ in (*self._discarded, *self._passed)
        )

    @property
    def models(self) -> list[list[tuple[Trait, str]]]:
        """How a card could be useful to the next player, as traits and their rows of weights."""
        return [] if self.next.melds else _models(tuple(map(self._variant.phase, self.next.steps)))

    @cached_property
    def _demands(self) -> list[list[tuple[Trait, dict[object, float]]]]:
        return [
            [(trait, self._chances(trait, row)) for trait, row in model] for model in self.models
        ]

    def _chances(self, trait: Trait, row: str) -> dict[object, float]:
        weights = self._weights[row]
        return {value: chance(weights, clues) for value, clues in self.clues(trait).items()}

    def clues(self, trait: Trait) -> dict[object, Clues]:
        """What the next player has shown about each number, color or parity."""
        took, passed, discarded = (
            {trait(card): turn for card, turn in seen if card.number}
            for seen in (self._took, self._passed, self._discarded)
        )
        holds = set(map(trait, self._holds))
        discards_cheap = any(card.points == 5 for card, _ in self._discarded)
        alike = _alike(trait)
        average = sum(self.unseen[1 : len(NUMBER_CARDS) + 1]) / len(alike)
        clues = {}
        for value, cards in alike.items():
            refused = max(passed.get(value, 0), discarded.get(value, 0))
            clues[value] = Clues(
                1,
                value in holds,
                min(2, len(holds) - (value in holds)),
                refused > 0,
                value in holds and refused >= took.get(value, 1),
                self._recency(discarded[value]) if value in discarded else 0,
                self._recency(passed[value]) if value in passed else 0,
                (sum(map(self.unseen.__getitem__, cards)) - average) * 2 / len(cards),
                1 / min(cards[0].number, HIGHEST + 1 - cards[0].number),
                discards_cheap and cards[0].points > 5,
                self._recency(0),
            )
        return clues

    def _recency(self, turn: int) -> float:
        return 1 / (1 + 0.3 * (self._turns - turn))


def chance(weights: Sequence[float], clues: Clues) -> float:
    return 1 / (1 + exp(-sum(map(mul, weights, clues))))


def _forget(known: list[Card], played: tuple[Card, ...]) -> None:
    for card in played:
        if card in known:
            known.remove(card)


def next_player(view: SeatView) -> Seat:
    """Who will be offered this player's discard."""
    return next(seat for seat in view.others if not seat.skipped)


@lru_cache(maxsize=3)
def _alike(trait: Trait) -> dict[object, list[Card]]:
    alike: dict[object, list[Card]] = {}
    for card in NUMBER_CARDS:
        alike.setdefault(trait(card), []).append(card)
    return alike


@lru_cache(maxsize=256)
def _models(phases: tuple[Phase, ...]) -> list[list[tuple[Trait, str]]]:
    """The ways in which a card could be useful. Within one, it must suit every trait."""
    kinds = {group.kind for phase in phases for group in phase.groups}
    by_number = {Kind.SET, Kind.RUN} & kinds
    models = []
    if by_number:
        row = "both" if len(by_number) > 1 else "sets" if Kind.SET in kinds else "runs"
        models.append([(NUMBER, row)])
    for kind in Kind:
        if kind in kinds - by_number:
            traits = (
                (kind.one_number, NUMBER, "sets"),
                (kind.is_run, NUMBER, "runs"),
                (kind.one_color, COLOR, "colors"),
                (kind.one_parity, _parity, "colors"),
            )
            models.append([(trait, row) for asked, trait, row in traits if asked])
    return models

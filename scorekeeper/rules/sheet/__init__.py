"""The score sheet: what was written down. Everything else is computed from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from ..entries import Entry as Entry
from ..errors import RuleError
from ..names import check_names, look_of, tidy
from ..variants import Variant
from .heading import Heading as Heading
from .scores import check_points

if TYPE_CHECKING:
    from ..standings import Standings

MIN_PLAYERS = 2
MAX_PLAYERS = 12
MAX_HANDS = 1000
MAX_START_POINTS = 100_000


HandEntries = Mapping[int, Entry]
Break = tuple[int, int | None]


@dataclass(frozen=True, slots=True)
class Player:
    """Hands count from 1. `left` and the end of a break name the first hand after the change."""

    name: str
    joined: int = 1
    start_step: int = 0
    start_points: int = 0
    left: int | None = None
    breaks: tuple[Break, ...] = ()
    # A bit for each hand away, since every pass over the sheet asks about every hand.
    _away: int = field(default=0, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        spans = (
            (-1 << first) & ~(0 if back is None else -1 << back) for first, back in self.breaks
        )
        object.__setattr__(self, "_away", reduce(or_, spans, 0))

    @property
    def gone(self) -> bool:
        """Has left or is sitting out, and can come back."""
        return self.left is not None or any(back is None for _, back in self.breaks)

    @property
    def has_start(self) -> bool:
        """Joined late, or was given a head start."""
        return self.joined > 1 or bool(self.start_step or self.start_points)

    def seated(self, hand: int) -> bool:
        return self.joined <= hand and (self.left is None or hand < self.left)

    def away(self, hand: int) -> bool:
        return hand > 0 and bool(self._away >> hand & 1)

    def plays(self, hand: int) -> bool:
        return self.seated(hand) and not self.away(hand)


@dataclass(frozen=True, slots=True)
class Adjustment:
    """Agreed between hands: points added to a player's total, and a step that they move to."""

    points: int = 0
    step: int | None = None

    def __bool__(self) -> bool:
        return bool(self.points) or self.step is not None

    def then(self, later: "Adjustment") -> "Adjustment":
        return Adjustment(
            self.points + later.points, self.step if later.step is None else later.step
        )


Adjustments = Mapping[int, Mapping[int, Adjustment]]


@dataclass(frozen=True, slots=True)
class PaperResult:
    """How a game ended whose hands are not known. By player, with None for what is not known.

    A last step is the one that they were playing when the game ended. `winner` is None for a draw
    too, and need not have the lowest total.
    """

    totals: tuple[int | None, ...]
    last_steps: tuple[int | None, ...]
    winner: int | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    """A player's id is their index in `players`, and never changes; `seats` orders the ids.

    `dealers` holds the hands whose dealer the table chose. From each, the deal moves left.
    `adjustments` go by the hand that they come before, and then by player.
    `computers` are for a digital game of which only the scores were kept.
    """

    variant: Variant
    players: tuple[Player, ...]
    seats: tuple[int, ...]
    hands: tuple[HandEntries, ...] = ()
    dealers: Mapping[int, int] = field(default_factory=dict)
    tie_break_winner: int | None = None
    ended_early: bool = False
    adjustments: Adjustments = field(default_factory=dict)
    heading: Heading = field(default_factory=Heading)
    paper: PaperResult | None = None
    computers: tuple[int, ...] = ()
    # A sheet never changes, so `standings` works these out once and leaves them here.
    kept_standings: "Standings | None" = field(default=None, init=False, repr=False, compare=False)

    def entry(self, hand: int, player: int) -> Entry | None:
        return self.hands[hand - 1].get(player) if 1 <= hand <= len(self.hands) else None

    def adjustment(self, hand: int, player: int) -> Adjustment:
        """Empty where there is none."""
        return self.adjustments.get(hand, {}).get(player, Adjustment())

    def start_of(self, player: int) -> tuple[int, int]:
        """The step and the total that they start on, as far as the rules now in force allow."""
        who, variant = self.players[player], self.variant
        step = 0 if variant.advance.together else who.start_step
        return step, who.start_points * variant.count_points

    def awaited(self, hand: int) -> list[int]:
        """Who has yet to be entered before this hand counts, in seat order."""
        entries = self.hands[hand - 1] if hand <= len(self.hands) else {}
        return [p for p in self.seats if p not in entries and self.players[p].plays(hand)]

    @property
    def open_hand(self) -> int:
        """The hand that is being played or entered."""
        last = len(self.hands)
        return last if last and self.awaited(last) else last + 1

    def check(self, first: int = 1) -> None:
        """Refuse a sheet that no table could have written. Hands before `first` are trusted."""
        # In any order, whether an entry is right depends on the hands before it.
        first = 1 if self.variant.advance.any_order else first
        hands = self.hands[first - 1 :]
        self._check_roster(hands)
        self.heading.check()
        if self.paper:
            self._check_paper(self.paper)
        self.check_adjustments()
        if len(self.hands) > MAX_HANDS:
            raise RuleError("A game has at most %(most)s hands.", most=MAX_HANDS)
        made = [set(range(player.start_step)) for player in self.players]
        for number, hand in enumerate(hands, first):
            for player, entry in hand.items():
                self._check_entry(number, self.players[player], entry, made[player])
            if number < len(self.hands) and (awaited := self.awaited(number)):
                raise RuleError(
                    "Hand %(hand)s needs an entry for %(name)s, because later hands follow it.",
                    hand=number,
                    name=self.players[awaited[0]].name,
                )

    def check_change_to(self, variant: Variant) -> None:
        """An entry names a phase by its place, so another list would change what it says."""
        names_steps = any(entry.step is not None for hand in self.hands for entry in hand.values())
        was = self.variant
        if names_steps and (variant.phases, variant.advance) != (was.phases, was.advance):
            raise RuleError(
                "Once phases have been made in any order, only the house rules can change."
            )
        if variant.count_points and not was.count_points:
            for number, hand in enumerate(self.hands, 1):
                if _shows_ticks(hand):
                    raise lacks_points(number)

    def _check_roster(self, hands: Sequence[HandEntries]) -> None:
        if not MIN_PLAYERS <= len(self.players) <= MAX_PLAYERS:
            raise RuleError("A game needs 2 to 12 players.")
        check_names(player.name for player in self.players)
        ids = range(len(self.players))
        named = {*self.dealers.values(), *(p for hand in hands for p in hand)}
        named.update(*self.adjustments.values())
        if self.tie_break_winner is not None:
            named.add(self.tie_break_winner)
        if sorted(self.seats) != list(ids) or not named.issubset(ids):
            raise RuleError("That no longer fits who is at the table.")
        for hand in (self.open_hand, len(self.hands) + 1):
            if sum(player.plays(hand) for player in self.players) < MIN_PLAYERS:
                raise RuleError("A hand needs two players. To stop here, end the game.")
        for player in self.players:
            check_points(abs(player.start_points), MAX_START_POINTS)
            if player.start_step not in self.variant.steps:
                raise RuleError(
                    "%(name)s starts on a phase that is not in this game.", name=player.name
                )

    def _check_paper(self, paper: PaperResult) -> None:
        played = self.hands or self.adjustments or self.dealers or self.ended_early
        came_or_went = any(player != Player(player.name) for player in self.players)
        if played or came_or_went or self.tie_break_winner is not None:
            raise RuleError("A game from paper has only totals, last phases and a winner.")
        everyone = len(paper.totals) == len(paper.last_steps) == len(self.players)
        if not everyone or paper.winner not in (None, *self.seats):
            raise RuleError("That no longer fits who is at the table.")
        for total in paper.totals:
            check_points(abs(total or 0), MAX_START_POINTS)
        if not {None, *self.variant.steps}.issuperset(paper.last_steps):
            raise RuleError("That phase is not in this game.")

    def check_adjustments(self) -> None:
        advance = self.variant.advance
        for hand, before_hand in self.adjustments.items():
            for player, adjustment in before_hand.items():
                check_points(abs(adjustment.points), MAX_START_POINTS)
                if hand < self.players[player].joined:
                    raise RuleError(
                        "%(name)s was not at the table for hand %(hand)s.",
                        name=self.players[player].name,
                        hand=hand,
                    )
                if adjustment.step is None:
                    continue
                if advance.together or advance.any_order:
                    raise RuleError(
                        "A player can be moved to another phase only when each moves on by "
                        "making theirs."
                    )
                if adjustment.step not in self.variant.steps:
                    raise RuleError(
                        "%(name)s is moved to a phase that is not in this game.",
                        name=self.players[player].name,
                    )

    def _check_entry(self, hand: int, player: Player, entry: Entry, made: set[int]) -> None:
        check_points(entry.points)
        if not player.seated(hand):
            raise RuleError(
                "%(name)s was not at the table for hand %(hand)s.", name=player.name, hand=hand
            )
        any_order = self.variant.advance.any_order
        if entry.step is not None and not any_order:
            raise RuleError("A phase is named for an entry only when they are made in any order.")
        if any_order and entry.made and entry.step not in self.variant.steps:
            raise RuleError(
                "Hand %(hand)s does not say which phase %(name)s made.", name=player.name, hand=hand
            )
        if entry.step in made:
            raise RuleError("%(name)s has already made that phase.", name=player.name)
        if entry.step is not None:
            made.add(entry.step)


def without_empty(adjustments: Adjustments) -> Adjustments:
    kept = {hand: {p: a for p, a in each.items() if a} for hand, each in adjustments.items()}
    return {hand: each for hand, each in kept.items() if each}


def lacks_points(hand: int) -> RuleError:
    return RuleError(
        "Hand %(hand)s has an entry without points. To count points, first undo or delete "
        "that hand.",
        hand=hand,
    )


def _shows_ticks(hand: HandEntries) -> bool:
    """With points, only the one who went out has none."""
    unscored = [entry for entry in hand.values() if not entry.points and not entry.sat_out]
    return len(unscored) > 1 or any(not entry.made for entry in unscored)


def new_sheet(names: Sequence[str], variant: Variant | None = None, dealer: int = 0) -> Sheet:
    sheet = sheet_for_stored_names(names, variant, dealer)
    check_names((player.name for player in sheet.players), look_of)
    return sheet


def sheet_for_stored_names(names: Sequence[str], variant: Variant | None, dealer: int = 0) -> Sheet:
    """Names from a file or an earlier game need not differ in what can be seen of them."""
    sheet = Sheet(
        variant or Variant(),
        players=tuple(Player(tidy(name)) for name in names),
        seats=tuple(range(len(names))),
        dealers={1: dealer} if dealer else {},
    )
    sheet.check()
    return sheet

"""A digital game's hands, each folded from its own events."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from scorekeeper.rules.deal import parse_deal
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.moves import Discard, Move, parse_move
from scorekeeper.rules.seating import parse_seating
from scorekeeper.rules.table import Table, replay

from ..core import deals
from ..core.game import Game, load
from ..core.log import stored_events
from ..core.runtime import runtime
from ..core.seat_plan import SeatPlan


class Happening(StrEnum):
    DEAL = deals.DEAL
    MOVE = deals.MOVE
    # On a shared phone, the player whose turn it is asked for their cards.
    LOOK = "look"
    READY = "ready"
    NOTE = "note"


class Note(NamedTuple):
    """What the table is told beside the play.

    `what` is who now has the player's seat ("open", "phone" or a level), that a phone that had it
    asks for it ("wanted"), that their time ran out ("late"), or that it runs again ("timer").
    """

    after_moves: int
    player: int
    what: str


@dataclass(frozen=True, slots=True)
class DealtHand:
    """`number` counts deals, so a tie-break has one too. `ready` holds the ids of phones."""

    number: int
    table: Table
    moves: tuple[Move, ...] = ()
    notes: tuple[Note, ...] = ()
    ready: frozenset[int] = frozenset()
    looking: bool = False
    # Turns that the timer has played since a person last did anything.
    timeouts: int = 0
    # How often a game file, or undoing one, has put another deal in the place of this number.
    replaced: int = 0

    @property
    def position(self) -> str:
        """Names this position, so that a move made for an earlier one can be refused."""
        return f"{self.number}.{len(self.moves)}" + (f".{self.replaced}" if self.replaced else "")

    @property
    def fresh_notes(self) -> list[Note]:
        """The last two, until play has gone round the table. Between hands, all since it ended."""
        if self.table.over:
            since = (note for note in self.notes if note.after_moves == len(self.moves))
            return list({note.player: note for note in since}.values())

        def turns_since(note: Note) -> int:
            return sum(isinstance(move, Discard) for move in self.moves[note.after_moves :])

        return [note for note in self.notes[-2:] if turns_since(note) <= len(self.table.seats)]

    def tells(self, player: int, what: str) -> bool:
        return any((note.player, note.what) == (player, what) for note in self.fresh_notes)

    def deserted(self, seat_plan: SeatPlan) -> bool:
        """When everyone has walked away, the timer stops, so that the game does not play itself."""
        people = sum(not seat.level for seat in seat_plan.seats)
        return bool(seat_plan.turn_seconds) and 0 < 2 * people <= self.timeouts

    def shows(self, seat_plan: SeatPlan, player: int) -> bool:
        """A phone that is passed round shows a hand only on its turn, and is asked every turn."""
        asked_this_turn = self.looking and self.table.turn == player
        return not seat_plan.seats[player].covered and (
            asked_this_turn or not seat_plan.shared(player)
        )

    def after(self, kind: str, data: dict[str, Any]) -> "DealtHand":
        match Happening(kind):
            case Happening.MOVE:
                return self._after_move(data)
            case Happening.LOOK:
                return replace(self, looking=True)
            case Happening.READY:
                return replace(self, ready=self.ready | {data["phone"]})
            case Happening.NOTE:
                note = Note(len(self.moves), data["player"], data["what"])
                timeouts = self.timeouts + 1 if note.what == "late" else 0
                return replace(self, notes=(*self.notes, note), timeouts=timeouts)
            case Happening.DEAL:
                return replace(dealt(self.number, data), replaced=self.replaced + 1)

    def _after_move(self, data: dict[str, Any]) -> "DealtHand":
        move = parse_move(data["move"])
        table = self.table.play(self.table.turn, move)
        return replace(
            self,
            table=table,
            moves=(*self.moves, move),
            # The cards stay in view from the draw until the discard.
            looking=table.drawn is not None and (self.looking or "by_hand" in data),
            timeouts=0 if "by_hand" in data else self.timeouts,
        )


def dealt(number: int, data: dict[str, Any]) -> DealtHand:
    """A deal from a game file comes with its moves."""
    moves = tuple(map(parse_move, data.get("moves", ())))
    table = replay(parse_seating(data["seating"]), parse_deal(data["deck"]), moves)
    return DealtHand(number, table, moves)


def _cache_key(address: str) -> tuple[str, str]:
    return address, "hand"


def replay_ahead(address: str) -> None:
    """Before a write takes the lock, since other tables would wait while a long hand replays."""
    key = _cache_key(address)
    if not runtime().knows(key) and current_hand(load(address)) is None:
        # There is nothing to replay, and the next write need not look again.
        runtime().remember(key, 0, None, 0)


def current_hand(game: Game) -> DealtHand | None:
    """None in the lobby. Only this hand is replayed, and only from where it was last seen."""
    if not game.deal:
        return None
    key = _cache_key(game.address)
    seq, hand = runtime().recall(key, game.seq)
    if hand is None or hand.number != game.deal:
        seq, hand = 0, None
    if seq < game.seq:
        hand = _caught_up(game, game.deal, seq, hand)
        runtime().remember(key, game.seq, hand, 100 + len(hand.moves))
    found: DealtHand = hand
    return found


def between_hands(game: Game) -> bool:
    hand = current_hand(game)
    return hand is None or hand.table.over


def check_adjustment(game: Game, hand: int) -> None:
    """Call it under the game's lock. A hand was dealt by the standings before it, so those stay."""
    if not game.digital:
        return
    if hand < game.sheet.open_hand:
        raise RuleError("Hand %(hand)s has been played, so what came before it stays.", hand=hand)
    if not between_hands(game):
        raise RuleError("A hand is being played. Adjust a phase or a total once it is over.")


def finished_hand(game: Game, number: int) -> DealtHand | None:
    """A hand that is still being played is a secret."""
    hand = _caught_up(game, number, 0, None) if 1 <= number <= game.deal else None
    return hand if hand and hand.table.over else None


def _caught_up(game: Game, number: int, seq: int, hand: DealtHand | None) -> DealtHand:
    events = stored_events(game.id, number, seq, game.seq)
    if hand is None:
        hand, events = dealt(number, events[0].data), events[1:]
    for event in events:
        hand = hand.after(event.kind, event.data)
    return hand

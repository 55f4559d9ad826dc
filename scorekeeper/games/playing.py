"""What people do in a digital game."""

from dataclasses import replace

from ..bots import LEVELS
from ..rules import edits
from ..rules.errors import RuleError
from ..rules.moves import Discard, Move
from ..rules.names import tidy
from ..rules.seat_view import SeatView
from .dealer import Dealer, dealing
from .errors import changed_meanwhile
from .events import Kind
from .game import Game, Phone
from .hands import Hand, Happening


def view_for(game: Game, phone: Phone, hand: Hand) -> SeatView:
    """A phone that is passed round shows a hand only on its turn, and once it has been asked."""
    held = game.seating.held_by(phone.id) if game.seating else []
    playing = [seat.player for seat in hand.table.seats if seat.player in held]
    if len(held) == 1 and playing:
        return hand.table.view(playing[0])
    return hand.table.view(hand.table.turn if hand.looking and hand.table.turn in held else None)


def make_move(game: Game, phone: Phone, command: str, moment: str, move: Move) -> None:
    with dealing(game.address, command) as dealer:
        if not dealer.writer.repeated:
            _require_turn(dealer, phone, moment)
            dealer.play(move, by_hand=True)
            dealer.schedule(turn_goes_on=not isinstance(move, Discard))


def look(game: Game, phone: Phone, moment: str) -> None:
    with dealing(game.address) as dealer:
        if not _require_turn(dealer, phone, moment).looking:
            dealer.record(Happening.LOOK)
            dealer.schedule(turn_goes_on=True)


def _require_turn(dealer: Dealer, phone: Phone, moment: str) -> Hand:
    hand = dealer.hand_in_play()
    if hand.table.turn not in dealer.seating.held_by(phone.id):
        raise RuleError("It is not your turn.")
    if hand.moment != moment:
        raise changed_meanwhile()
    return hand


def ask_for_next_hand(game: Game, phone: Phone, moment: str, now: bool) -> None:
    """It is dealt once every phone has asked, or when one will wait no longer."""
    with dealing(game.address) as dealer:
        hand = dealer.hand_in_play()
        if not dealer.seating.held_by(phone.id):
            raise RuleError("Take a seat first.")
        if hand.moment != moment or not hand.table.over:
            return
        if now or dealer.seating.phones <= hand.ready | {phone.id}:
            dealer.deal()
            dealer.schedule()
        elif phone.id not in hand.ready:
            dealer.record(Happening.READY, phone=phone.id)


def sit_down(game: Game, phone: Phone, player: int, name: str) -> None:
    with dealing(game.address) as dealer:
        seat = dealer.seating.seats[player]
        if seat.phone == phone.id:
            return
        if not seat.open:
            raise RuleError("Someone else has just taken that seat.")
        if dealer.hand and dealer.seating.held_by(phone.id):
            raise RuleError("This phone already has a seat. Only the host can give it another.")
        if tidy(name):
            dealer.writer.write_sheet(
                Kind.RENAME, edits.rename(dealer.writer.game.sheet, player, name), phone
            )
        hand_over(dealer, player, phone=phone.id)


def give_seat(game: Game, host: Phone, player: int, to: str) -> None:
    """To a level, to the host's own "phone", or "open" for a new one."""
    if to not in ("open", "phone", *LEVELS):
        raise RuleError("Choose who takes the seat.")
    with dealing(game.address) as dealer:
        hand_over(dealer, player, host.id if to == "phone" else None, to if to in LEVELS else None)


def hand_over(
    dealer: Dealer, player: int, phone: int | None = None, level: str | None = None
) -> None:
    seating = dealer.seating.given(player, phone, level)
    if seating != dealer.seating:
        dealer.writer.seat(seating)
        dealer.record(Happening.NOTE, player=player, what=level or ("phone" if phone else "open"))
        own_turn = dealer.hand is not None and dealer.hand.table.turn == player
        dealer.schedule(turn_goes_on=not own_turn)


def change_settings(game: Game, hints: bool, turn_seconds: int, pace: float) -> None:
    with dealing(game.address) as dealer:
        dealer.writer.seat(
            replace(dealer.seating, hints=hints, turn_seconds=turn_seconds, pace=pace)
        )
        dealer.schedule()


def resume(address: str) -> None:
    """Deal a new game's first hand, or set a game that had been ended going again."""
    with dealing(address) as dealer:
        if dealer.writer.game.digital:
            dealer.schedule()

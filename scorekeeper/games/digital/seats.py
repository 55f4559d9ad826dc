"""Taking, leaving and giving away the seats of a digital game, and naming their players."""

from scorekeeper.bots import LEVELS
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import tidy
from scorekeeper.rules.sheet import edits

from ..core.events import Edit
from ..core.game import Game, Phone
from ..core.host import other_phones
from .cast import CAST, computer_name, spoken
from .dealer import Dealer, dealing
from .hands import Happening
from .playing import hand_over

# Who plays on for someone who leaves.
STAND_IN = "medium"


def holders() -> tuple[str, ...]:
    """Who can have a seat: a level, the host's own "phone", or "open" for another."""
    return (*LEVELS, "phone", "open") if other_phones() else (*LEVELS, "phone")


def give_seat(game: Game, host: Phone, player: int, to: str, unnamed: bool = False) -> None:
    """A seat that a guest has is on another phone already, so it takes "free" to open it.

    A computer that is given an `unnamed` seat in the lobby brings its own name.
    """
    if ("open" if to == "free" else to) not in holders():
        raise RuleError("Choose who takes the seat.")
    with dealing(game.address) as dealer:
        seat = dealer.seat_plan.seats[player]
        if to == "open" and seat.phone not in (None, host.id):
            return
        if to in LEVELS and unnamed and seat.open and dealer.hand is None:
            names = (who.name for who in dealer.writer.game.sheet.players)
            _name(dealer, host, player, computer_name(to, names))
        hand_over(dealer, player, host.id if to == "phone" else None, to if to in LEVELS else None)


def sit_down(game: Game, phone: Phone, player: int, name: str) -> None:
    with dealing(game.address) as dealer:
        seat = dealer.seat_plan.seats[player]
        if seat.phone == phone.id:
            return
        _require_room(dealer, phone)
        if not seat.open:
            raise RuleError("Someone else has just taken that seat.")
        if tidy(name):
            _name(dealer, phone, player, name)
        _sit(dealer, phone, player)


def leave(game: Game, phone: Phone) -> None:
    """Once cards have been dealt, a computer plays on, so that nobody has to wait."""
    with dealing(game.address) as dealer:
        level = STAND_IN if dealer.hand and not dealer.game_over else None
        for player in dealer.seat_plan.held_by(phone.id):
            hand_over(dealer, player, level=level)


def ask_back(game: Game, phone: Phone, player: int) -> None:
    """A computer gives way at once. A person does not, so the table is told of the wish."""
    with dealing(game.address) as dealer:
        seat = dealer.seat_plan.seats[player]
        if seat.phone == phone.id:
            return
        if phone.id not in seat.former:
            raise RuleError("This phone has not had that seat.")
        _require_room(dealer, phone)
        if seat.phone is None:
            _sit(dealer, phone, player)
        elif dealer.hand and not dealer.hand.tells(player, "wanted"):
            dealer.record(Happening.NOTE, player=player, what="wanted")
            dealer.schedule(turn_goes_on=True)


def rename(game: Game, phone: Phone, command: str, player: int, name: str, anyone: bool) -> None:
    """A phone names its own players, unless it may name `anyone`."""
    with dealing(game.address, command) as dealer:
        if dealer.writer.repeated:
            return
        if not anyone and player not in dealer.seat_plan.held_by(phone.id):
            raise RuleError("Only the host can rename another player.")
        _name(dealer, phone, player, name)


def _require_room(dealer: Dealer, phone: Phone) -> None:
    if dealer.game_over:
        raise RuleError("This game is over.")
    if dealer.hand and dealer.seat_plan.held_by(phone.id):
        raise RuleError("This phone already has a seat. Only the host can give it another.")


def _sit(dealer: Dealer, phone: Phone, player: int) -> None:
    hand_over(dealer, player, phone=phone.id)
    # Taking a seat is asking for its cards.
    dealer.writer.seat(dealer.seat_plan.uncovering(player))


def _name(dealer: Dealer, phone: Phone, player: int, name: str) -> None:
    """A computer that goes by the same name takes another. A stand-in keeps its player's."""
    sheet = dealer.writer.game.sheet
    names = [who.name for who in sheet.players]
    for other, seat in enumerate(dealer.seat_plan.seats):
        clashes = other != player and spoken(names[other]) == spoken(name)
        if clashes and seat.level and not seat.former and names[other] in CAST:
            sheet = edits.rename(sheet, other, computer_name(seat.level, names))
    dealer.writer.write_sheet(Edit.RENAME, edits.rename(sheet, player, name), phone)

"""Which phones are at a game's table, and the links that bring them."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, func, select, update

from ..rules.errors import RuleError
from ..store.models import GameRow, PhoneRow, db
from .dealer import dealing
from .errors import GoneError
from .game import Game, Phone, Role, load
from .places import aside, move_phones
from .playing import hand_over
from .starting import add_phone
from .tokens import code_has_lapsed, new_links
from .writing import writing

MAX_PHONES = 100

_TOKENS = {
    Role.HOST: GameRow.host_token,
    Role.PLAYER: GameRow.join_token,
    Role.WATCHER: GameRow.watch_token,
}


@dataclass(frozen=True, slots=True)
class Invitation:
    join_token: str
    watch_token: str
    code: str | None


def invitation(game: Game) -> Invitation:
    row = db.session.get_one(GameRow, game.id)
    code = None if code_has_lapsed(row.updated_at) else row.code
    return Invitation(row.join_token, row.watch_token, code)


def address_for_link(role: Role, token: str) -> str:
    address = db.session.scalar(
        select(GameRow.address).where(_TOKENS[role] == token, GameRow.deleted_at.is_(None))
    )
    if address is None:
        raise GoneError
    return address


def admit(address: str, device: str, role: Role) -> None:
    """A link can raise a phone's role but never lowers it."""
    # A phone that had taken the game off its list gets its old place back.
    move_phones({aside(device): device}, load(address).id)
    with writing(address) as writer:
        at_table = PhoneRow.game_id == writer.game.id
        phone = db.session.scalar(select(PhoneRow).where(at_table).filter_by(device=device))
        if phone is None:
            count = db.session.scalars(select(func.count()).where(at_table)).one()
            if count >= MAX_PHONES and role is not Role.HOST:
                raise RuleError("This game already has %(most)s phones.", most=MAX_PHONES)
            add_phone(writer.game.id, device, role)
        elif phone.role == Role.REMOVED and role is not Role.HOST:
            raise RuleError("The host removed this phone. Ask them for a new link.")
        elif phone.role >= role:
            return
        else:
            phone.role = role
        writer.set()


def phones(game: Game) -> Sequence[PhoneRow]:
    at_table = select(PhoneRow).filter_by(game_id=game.id).where(PhoneRow.role != Role.REMOVED)
    return db.session.scalars(at_table.order_by(PhoneRow.id)).all()


def say_who(game: Game, phone: Phone, player: int | None) -> None:
    with writing(game.address) as writer:
        if player is not None and player not in writer.game.sheet.seats:
            raise RuleError("That player is not in this game.")
        db.session.execute(update(PhoneRow).filter_by(id=phone.id).values(player=player))
        writer.set()


def remove_phone(game: Game, by: Phone, phone_id: int) -> None:
    if phone_id == by.id:
        raise RuleError("You cannot remove your own phone.")
    with dealing(game.address) as dealer:
        removal = update(PhoneRow).filter_by(id=phone_id, game_id=game.id)
        db.session.execute(removal.values(role=Role.REMOVED, player=None))
        for player in dealer.seating.held_by(phone_id) if game.digital else ():
            hand_over(dealer, player)
        dealer.writer.set()


def replace_links(game: Game) -> None:
    """Phones at the table stay. A removed one needs a new link, and may then return."""
    with writing(game.address) as writer:
        db.session.execute(delete(PhoneRow).filter_by(game_id=game.id, role=Role.REMOVED))
        writer.set(**new_links())


def renew_code(game: Game) -> None:
    with writing(game.address) as writer:
        writer.set()

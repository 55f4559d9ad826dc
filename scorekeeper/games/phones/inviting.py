"""Which phones are at a game's table, and the links that bring them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import func, select, update

from scorekeeper.rules.errors import RuleError
from scorekeeper.store.models import EventRow, GameRow, PhoneRow, db

from ..core.books import add_games, held_by
from ..core.errors import GoneError
from ..core.game import Game, Phone, Role
from ..core.tokens import code_has_lapsed, new_links
from ..core.writing import Writer, writing
from .places import place_in
from .tv_codes import tv_code

MAX_PHONES = 100
# The part of a game's log that has an event for each time that its links were replaced.
LINKS = -1

_TOKENS = {
    Role.HOST: GameRow.host_token,
    Role.PLAYER: GameRow.join_token,
    Role.WATCHER: GameRow.watch_token,
}


def live_code(game: Game) -> str | None:
    return None if code_has_lapsed(game.updated_at) else game.code


def live_tv_code(game: Game) -> str | None:
    code = live_code(game)
    return code and tv_code(code, game.join_token)


def address_for_link(role: Role, token: str) -> str:
    address = db.session.scalar(
        select(GameRow.address).where(_TOKENS[role] == token, GameRow.deleted_at.is_(None))
    )
    if address is None:
        raise GoneError
    return address


def admit(address: str, device: str, role: Role) -> None:
    with writing(address) as writer:
        give_membership(writer, device, role)


def give_membership(writer: Writer, device: str, role: Role) -> PhoneRow:
    """It can raise the role of a phone's book but never lowers it, and lists the game again."""
    game = writer.game
    if game.fixed:
        raise GoneError
    held = held_by(device, game.id)
    had = held.role if held else Role.REMOVED
    if role is not Role.HOST and had == Role.REMOVED:
        if held and not have_new_links([game.id]):
            raise RuleError("The host removed this phone. Ask them for a new link.")
        at_table = select(func.count(PhoneRow.id)).where(
            PhoneRow.game_id == game.id, PhoneRow.role != Role.REMOVED
        )
        if db.session.scalars(at_table).one() >= MAX_PHONES:
            raise RuleError("This game already has %(most)s phones.", most=MAX_PHONES)
    placed = db.session.scalar(select(PhoneRow).filter_by(game_id=game.id, device=device))
    if placed and held and held.listed and had >= role:
        return placed
    add_games(device, [game.id], role)
    phone = place_in(game.id, device)
    welcome(writer, phone)
    return phone


def welcome(writer: Writer, phone: PhoneRow) -> None:
    # In a digital game, seats alone say who a phone at the table is.
    if writer.game.digital:
        phone.player = None
    writer.set()


def phones(game: Game) -> Sequence[PhoneRow]:
    """Every phone that has had a place, removed ones too, in the order that they came."""
    return db.session.scalars(
        select(PhoneRow).filter_by(game_id=game.id).order_by(PhoneRow.id)
    ).all()


def say_who(game: Game, phone: Phone, player: int | None) -> None:
    with writing(game.address) as writer:
        if player is not None and player not in writer.game.sheet.seats:
            raise RuleError("That player is not in this game.")
        db.session.execute(update(PhoneRow).filter_by(id=phone.id).values(player=player))
        writer.set()


def replace_links(game: Game) -> None:
    with writing(game.address) as writer:
        change_links(writer, "replaced")


def change_links(writer: Writer, why: str, **details: Any) -> None:
    """Phones at the table stay. A removed one needs a new link, and may then return."""
    writer.append(LINKS, why, details)
    writer.set(**new_links())


def have_new_links(game_ids: Sequence[int]) -> set[int]:
    """Those of these games whose first links no longer work."""
    changes = select(EventRow.game_id).filter_by(deal=LINKS).where(EventRow.game_id.in_(game_ids))
    return set(db.session.scalars(changes))


def renew_code(game: Game) -> None:
    with writing(game.address) as writer:
        writer.set()

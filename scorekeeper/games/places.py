"""Moving a device's places in games to another device."""

from collections.abc import Mapping
from contextlib import suppress

from sqlalchemy import select, true, update
from sqlalchemy.orm import aliased

from ..store.models import GameRow, PhoneRow, db
from .errors import GoneError
from .game import Role
from .seat_plan import SeatPlan
from .writing import writing


def aside(device: str) -> str:
    """Holds the places in games that a device took off its list. No cookie has this id."""
    return f"aside:{device}"


def move_phones(moves: Mapping[str, str], game_id: int | None = None) -> None:
    """From each device to its successor, in one game or in all. Commits.

    A place keeps its id, and with it any digital seat.
    """
    in_scope = true() if game_id is None else PhoneRow.game_id == game_id
    twin = aliased(PhoneRow)
    joined = []
    for old, new in moves.items():
        leaving = (PhoneRow.device == old, in_scope)
        in_both = select(PhoneRow, twin).join(twin, twin.game_id == PhoneRow.game_id)
        in_both = in_both.where(*leaving, twin.device == new).order_by(PhoneRow.game_id)
        joined += [_join_places(*pair) for pair in db.session.execute(in_both).all()]
        db.session.execute(update(PhoneRow).where(*leaving).values(device=new))
    db.session.commit()
    for address in joined:
        # Tells the table that it has one phone fewer.
        with suppress(GoneError), writing(address) as writer:
            writer.set()


def _join_places(kept: PhoneRow, spare: PhoneRow) -> str:
    """Make one place of two in the same game. Returns the game's address."""
    # The lock that every write to a game takes, held here until the whole move commits.
    lock = update(GameRow).filter_by(id=kept.game_id).values(revision=GameRow.revision + 1)
    game = db.session.execute(lock.returning(GameRow.address, GameRow.seating)).one()
    if game.seating:
        seating = SeatPlan.restored(game.seating)
        ids = {phone: phone for phone in seating.phones} | {spare.id: kept.id}
        db.session.execute(lock.values(seating=seating.on_phones(ids).stored()))
    kept.role = max(kept.role, spare.role)
    if kept.player is None:
        kept.player = spare.player
    # The row stays, held by no device, since the game's changes name it.
    spare.device, spare.role = f"joined:{spare.id}", Role.REMOVED
    db.session.flush()
    return str(game.address)

"""A membership is one device's part in one game. This moves them to another device."""

from collections.abc import Mapping
from contextlib import suppress

from sqlalchemy import ColumnElement, select, true, update
from sqlalchemy.orm import aliased

from scorekeeper.store.models import GameRow, PhoneRow, db

from ..core.errors import GoneError
from ..core.game import Role
from ..core.seat_plan import SeatPlan
from ..core.writing import reseat, writing


def unlisted_by(device: str) -> str:
    """Holds the memberships in games that a device took off its list. No cookie has this id."""
    return f"aside:{device}"


def move_phones(moves: Mapping[str, str], game_id: int | None = None) -> None:
    """From each device to its successor, in one game or in all. Commits.

    A membership keeps its id, and with it any digital seat, whose cards it has to be asked for.
    """
    in_scope = true() if game_id is None else PhoneRow.game_id == game_id
    twin = aliased(PhoneRow)
    changed = []
    for old, new in moves.items():
        leaving = (PhoneRow.device == old, in_scope)
        in_both = select(PhoneRow, twin).join(twin, twin.game_id == PhoneRow.game_id)
        in_both = in_both.where(*leaving, twin.device == new).order_by(PhoneRow.game_id)
        changed += [_merge(*pair) for pair in db.session.execute(in_both).all()]
        _cover(*leaving)
        db.session.execute(update(PhoneRow).where(*leaving).values(device=new))
    db.session.commit()
    for address in changed:
        # Tells the table that it has one phone fewer.
        with suppress(GoneError), writing(address) as writer:
            writer.set()


def _cover(*memberships: ColumnElement[bool]) -> None:
    """In a few statements, since a phone may have a thousand games and other tables are waiting."""
    held = select(PhoneRow.game_id, PhoneRow.id).join(GameRow)
    held = held.where(*memberships, GameRow.seat_plan.is_not(None))
    phones = {membership.game_id: membership.id for membership in db.session.execute(held)}
    reseat(phones, lambda game_id, seat_plan: seat_plan.covering({phones[game_id]}))


def _merge(kept: PhoneRow, spare: PhoneRow) -> str:
    """Make one membership of two in the same game. Returns the game's address."""
    address = _join_seats(spare, kept)
    kept.role = max(kept.role, spare.role)
    if kept.player is None:
        kept.player = spare.player
    # The row stays, held by no device, since the game's changes name it.
    spare.device, spare.role = f"joined:{spare.id}", Role.REMOVED
    db.session.flush()
    return address


def _join_seats(old: PhoneRow, new: PhoneRow) -> str:
    """Put one membership's seats with another's, all covered. Returns the game's address."""

    def joined(_game_id: int, seat_plan: SeatPlan) -> SeatPlan:
        ids = {phone: phone for phone in seat_plan.phones} | {old.id: new.id}
        return seat_plan.on_phones(ids).covering({new.id})

    [address] = reseat([new.game_id], joined)
    return address

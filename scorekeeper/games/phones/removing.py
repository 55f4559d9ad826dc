"""Shutting a phone out of a game, and letting it back in."""

from typing import Any

from sqlalchemy import select

from scorekeeper.rules.errors import RuleError
from scorekeeper.store.models import PhoneRow, db

from ..core.game import Game, Phone, Role
from ..core.log import stored_events
from ..digital.dealer import Dealer, dealing
from ..digital.playing import hand_over
from .inviting import LINKS, change_links, phones, set_role
from .memberships import unlisted_by
from .rematches import later_games, latest

_REMOVAL = "removal"


def remove_phone(game: Game, by: Phone, device: str, phone_id: int, remover: Role) -> None:
    """From this game, and from the one that the table has gone on to if a `remover` there too."""
    if phone_id == by.id:
        raise RuleError("You cannot remove your own phone.")
    phone = next((phone for phone in phones(game) if phone.id == phone_id), None)
    if phone is None or phone.role == Role.REMOVED:
        return
    also = None
    if rematch := latest(later_games(game)):
        memberships = select(PhoneRow.id).filter_by(game_id=rematch.id)
        its_own = memberships.where(PhoneRow.device.in_((phone.device, unlisted_by(phone.device))))
        membership = db.session.scalar(its_own.where(PhoneRow.role != Role.REMOVED))
        entitled = memberships.where(PhoneRow.device == device, PhoneRow.role >= remover)
        if membership and db.session.scalar(entitled):
            _remove(rematch.address, membership)
            also = membership
    _remove(game.address, phone_id, also)


def _remove(address: str, phone_id: int, also: int | None = None) -> None:
    with dealing(address) as dealer:
        phone = db.session.get_one(PhoneRow, phone_id, populate_existing=True)
        if phone.role == Role.REMOVED:
            return
        seats = dealer.seat_plan.held_by(phone.id) if dealer.writer.game.digital else []
        own = len(seats) == 1 and not dealer.seat_plan.seats[seats[0]].covered
        for player in seats:
            hand_over(dealer, player)
        # Whatever link it came by would let it in again, as soon as it cleared its cookie.
        had = {"role": phone.role, "seats": seats, "own": own, "also": also}
        change_links(dealer.writer, _REMOVAL, phone=phone.id, **had)
        phone.role = Role.REMOVED
        if seats:
            # It keeps its name, though its seat has gone.
            phone.player = seats[0]


def removals(game: Game) -> dict[int, dict[str, Any]]:
    """What each phone had when it was last removed."""
    events = stored_events(game.id, LINKS, 0, game.seq)
    return {event.data["phone"]: event.data for event in events if event.kind == _REMOVAL}


def let_back_in(game: Game, phone_id: int) -> None:
    """Undo `remove_phone`, but for the links, which stay new. A repeat does nothing."""
    with dealing(game.address) as dealer:
        also = _restore(dealer, phone_id)
    if also and (rematch := latest(later_games(game))):
        with dealing(rematch.address) as dealer:
            _restore(dealer, also)


def _restore(dealer: Dealer, phone_id: int) -> int | None:
    """Returns the place in a rematch that was removed along with this one."""
    had = removals(dealer.writer.game).get(phone_id)
    if had is None:
        return None
    phone = db.session.get_one(PhoneRow, phone_id)
    if phone.role != Role.REMOVED:
        return None
    set_role(dealer.writer, phone, had["role"])
    for player in had["seats"]:
        if dealer.seat_plan.seats[player].open:
            hand_over(dealer, player, phone=phone.id)
            # One player's own phone goes back to showing what it showed. Any other is asked.
            if had.get("own"):
                dealer.writer.seat(dealer.seat_plan.uncovering(player))
    also: int | None = had["also"]
    return also

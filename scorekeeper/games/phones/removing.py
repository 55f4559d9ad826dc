"""Shutting a phone out of a game, with the others of its book, and letting them back in."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from scorekeeper.rules.errors import RuleError
from scorekeeper.store.models import BookGameRow, EventRow, MemberRow, PhoneRow, db

from ..core.books import held_by, is_shared, its_book
from ..core.game import Game, Phone, Role, load
from ..core.writing import refreshing
from ..digital.dealer import Dealer, dealing
from ..digital.playing import hand_over
from .inviting import LINKS, change_links, phones, welcome
from .places import place_in
from .rematches import later_games, latest

_REMOVAL = "removal"


def remove_phone(game: Game, by: Phone, device: str, phone_id: int, remover: Role) -> None:
    """From this game, and from the one that the table has gone on to if a `remover` there too."""
    if phone_id == by.id:
        raise RuleError("You cannot remove your own phone.")
    phone = next((phone for phone in phones(game) if phone.id == phone_id), None)
    if phone is None or phone.role == Role.REMOVED:
        return
    if phone in sharing_a_book(game.id, device):
        raise RuleError("That phone shares your book. Remove it from the book instead.")
    if _familys_own(game.id, phone.device):
        raise RuleError("That phone's book hosts this game too, so it cannot be removed.")
    device_out = phone.device
    _remove(game.address, device_out)
    # Read afresh: a rematch that began a moment ago has brought the phone along.
    if rematch := latest(later_games(load(game.address))):
        mine = held_by(device, rematch.id)
        if mine and mine.role >= remover:
            _remove(rematch.address, device_out, along_with=game.address)


def sharing_a_book(game_id: int, device: str) -> Sequence[PhoneRow]:
    """The places in a game of this device and the others of its book."""
    members = select(MemberRow.device).filter_by(book_id=its_book(device))
    places = select(PhoneRow).filter_by(game_id=game_id).where(PhoneRow.device.in_(members))
    return db.session.scalars(places.order_by(PhoneRow.id)).all()


def _familys_own(game_id: int, device: str) -> bool:
    """Its book could not undo a removal. A host alone in a book may be a phone that was lost."""
    held = held_by(device, game_id)
    return held is not None and held.role == Role.HOST and is_shared(device)


def _remove(address: str, device: str, along_with: str | None = None) -> None:
    """`along_with` names an earlier game, in which Undo then reaches this one too."""
    with dealing(address) as dealer:
        game = dealer.writer.game
        held = held_by(device, game.id)
        if held is None or held.role == Role.REMOVED or _familys_own(game.id, device):
            return
        place_in(game.id, device)
        for phone in sharing_a_book(game.id, device):
            seats = dealer.writer.game.held_by(phone.id)
            own = len(seats) == 1 and not dealer.seat_plan.seats[seats[0]].covered
            for player in seats:
                hand_over(dealer, player)
            # Whatever link it came by would let it in again, as soon as it cleared its cookie.
            had = {"role": held.role, "seats": seats, "own": own, "along_with": along_with}
            change_links(dealer.writer, _REMOVAL, phone=phone.id, **had)
            if seats:
                # It keeps its name, though its seat has gone.
                phone.player = seats[0]
        held.role = Role.REMOVED


def can_come_back(game: Game) -> set[int]:
    """The removed phones, but for any that has since left the book that was shut out."""
    out = select(MemberRow.device).join(BookGameRow, BookGameRow.book_id == MemberRow.book_id)
    out = out.where(BookGameRow.game_id == game.id, BookGameRow.role == Role.REMOVED)
    places = select(PhoneRow.id).filter_by(game_id=game.id).where(PhoneRow.device.in_(out))
    return _removals(game.id).keys() & db.session.scalars(places).all()


def _removals(game_id: int) -> dict[int, dict[str, Any]]:
    """What each phone had when it was last removed."""
    events = select(EventRow.data).filter_by(game_id=game_id, deal=LINKS, kind=_REMOVAL)
    return {had["phone"]: had for had in db.session.scalars(events.order_by(EventRow.seq))}


def let_back_in(game: Game, phone_id: int) -> None:
    """Undo `remove_phone`, but for the links, which stay new. A repeat does nothing."""
    device = next((phone.device for phone in phones(game) if phone.id == phone_id), None)
    if device is None or not _restore(game.address, device):
        return
    for rematch in later_games(game):
        if game.address not in (had.get("along_with") for had in _out(rematch.id, device).values()):
            continue
        if rematch.deleted_at is None:
            _restore(rematch.address, device)
        else:
            # Even a deleted game keeps whoever it shut out from the rematches after it.
            with refreshing([rematch.id]):
                _restore_role(rematch.id, device)


def _out(game_id: int, device: str) -> dict[PhoneRow, dict[str, Any]]:
    """The phones of the device's book that have been removed, with what each had."""
    gone = _removals(game_id)
    return {phone: gone[phone.id] for phone in sharing_a_book(game_id, device) if phone.id in gone}


def _restore(address: str, device: str) -> bool:
    """Returns whether its book had been shut out."""
    with dealing(address) as dealer:
        back = _restore_role(dealer.writer.game.id, device)
        for phone, had in back.items():
            welcome(dealer.writer, phone)
            _seat_again(dealer, phone.id, had)
    return bool(back)


def _restore_role(game_id: int, device: str) -> dict[PhoneRow, dict[str, Any]]:
    """Returns the phones that this lets back in."""
    held, back = held_by(device, game_id), _out(game_id, device)
    asked = next((had for phone, had in back.items() if phone.device == device), None)
    if asked is None or held is None or held.role != Role.REMOVED:
        return {}
    held.role = asked["role"]
    return back


def _seat_again(dealer: Dealer, phone_id: int, had: dict[str, Any]) -> None:
    for player in had["seats"]:
        if dealer.seat_plan.seats[player].open:
            hand_over(dealer, player, phone=phone_id)
            # One player's own phone goes back to showing what it showed. Any other is asked.
            if had.get("own"):
                dealer.writer.seat(dealer.seat_plan.uncovering(player))

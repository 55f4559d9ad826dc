"""Starting a game."""

import secrets
import time

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from scorekeeper.rules.digital import check_digital
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.sheet.changes import cells_of, changes_between
from scorekeeper.store.models import GameRow, PhoneRow, db

from .core.books import add_games
from .core.events import Edit, SheetEvent
from .core.game import Role
from .core.log import SHEET, folded
from .core.seat_plan import SeatPlan
from .core.summary import summary_of
from .core.tokens import digest, new_links, new_token
from .core.writing import append_event
from .digital.playing import resume

# Stands in a new game's seat plan for the phone that starts it, which has no id yet.
HOSTS_PHONE = -1


def start(
    sheet: Sheet,
    device: str,
    origin: str,
    seat_plan: SeatPlan | None = None,
) -> str:
    """Returns the game's address. The same `origin` again returns the same game."""
    try:
        row = add_game(sheet, origin, seat_plan)
        host = add_phone(row.id, device, Role.HOST)
        if seat_plan:
            seat(row, seat_plan.on_phones({HOSTS_PHONE: host.id}))
        address = row.address
        db.session.commit()
    except IntegrityError:
        db.session.rollback()
        row = db.session.scalars(select(GameRow).filter_by(origin=origin)).one()
        if row.deleted_at:
            return start(sheet, device, digest(origin), seat_plan)
        return row.address
    if seat_plan:
        resume(address)
    return address


def add_game(sheet: Sheet, origin: str, seat_plan: SeatPlan | None = None) -> GameRow:
    if seat_plan:
        check_digital(sheet.variant)
    event = SheetEvent(1, Edit.START, changes_between({}, cells_of(sheet)), None)
    now = time.time()
    row = GameRow(
        address=new_token(),
        origin=origin,
        uid=secrets.token_hex(16),
        created_at=now,
        updated_at=now,
        revision=1,
        seq=1,
        deal=0,
        summary=summary_of(folded(None, [event]), seat_plan),
        seat_plan=seat_plan and seat_plan.stored(),
        **new_links(),
    )
    db.session.add(row)
    db.session.flush()
    append_event(row.id, 1, SHEET, event.kind, event.stored())
    return row


def add_phone(game_id: int, device: str, role: int, player: int | None = None) -> PhoneRow:
    """Put the game in the device's book, and give the device a place in it."""
    add_games(device, [game_id], role)
    return add_place(game_id, device, player)


def add_place(game_id: int, device: str, player: int | None = None) -> PhoneRow:
    phone = PhoneRow(game_id=game_id, device=device, player=player, joined_at=time.time())
    db.session.add(phone)
    db.session.flush()
    return phone


def seat(row: GameRow, seat_plan: SeatPlan) -> None:
    row.seat_plan = seat_plan.stored()
    # If the server dies before the first deal, the pacer makes it.
    row.due_at = time.time()

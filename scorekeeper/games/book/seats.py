"""A new phone taking over the digital seats of another phone of its book."""

from collections import defaultdict

from sqlalchemy import and_, or_, select

from scorekeeper.rules.standings import Status
from scorekeeper.store.models import BookGameRow, GameRow, MemberRow, PhoneRow, db

from ..core.books import games_in, its_book
from ..core.game import Role
from ..core.seat_plan import SeatPlan
from ..digital.dealer import dealing
from ..digital.playing import hand_over
from ..phones.places import place_in


def seats_of_others(device: str) -> dict[int, list[tuple[str, int]]]:
    """By member: each unfinished game in which it has a seat, and its place there."""
    book = its_book(device)
    # A removed phone that came back to a game as a guest has that seat in its own right.
    removed = and_(MemberRow.removed_from == book, PhoneRow.role == Role.REMOVED)
    playing = select(BookGameRow.game_id).filter_by(book_id=book)
    places = (
        select(MemberRow.id, GameRow.address, GameRow.seat_plan, PhoneRow.id)
        .join(PhoneRow, PhoneRow.device == MemberRow.device)
        .join(GameRow)
        .where(or_(MemberRow.book_id == book, removed), MemberRow.device != device)
        .where(games_in(device), GameRow.id.in_(playing.where(BookGameRow.role >= Role.PLAYER)))
        .where(GameRow.seat_plan.is_not(None))
        .where(GameRow.summary["status"].as_string() != Status.FINISHED.value)
    )
    seated = defaultdict(list)
    for member, address, seat_plan, place in db.session.execute(
        places.order_by(GameRow.updated_at)
    ):
        if seat_plan and SeatPlan.restored(seat_plan).held_by(place):
            seated[member].append((address, place))
    return dict(seated)


def take_over(device: str, member_id: int) -> None:
    """The cards stay covered until they are asked for, and each table is told."""
    for address, old in seats_of_others(device).get(member_id, []):
        with dealing(address) as dealer:
            new = place_in(dealer.writer.game.id, device).id
            for player in dealer.seat_plan.held_by(old):
                hand_over(dealer, player, phone=new)

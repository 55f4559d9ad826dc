"""The phones that share a book: joining, leaving, removing one, and undoing that."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import delete, func, or_, select, update

from scorekeeper.rules.errors import RuleError
from scorekeeper.store.models import BookGameRow, BookRow, GameRow, MemberRow, PhoneRow, db

from ..core.books import ERASED, ORDINARY, games_in, is_shared, its_book, new_book
from ..core.game import Role
from ..core.tokens import new_token
from ..core.writing import moving, renew_links
from .colors import keep_colors
from .cover import book_for_link, name_from
from .merging import merge

MAX_MEMBERS = 200
IDLE_SECONDS = 30 * 24 * 3600


class Belongings(NamedTuple):
    """What a phone would bring to another book."""

    games: int
    shared: bool


def members_of(device: str) -> Sequence[Any]:
    """The phones of the device's book as they came, with those that it removed."""
    book = its_book(device)
    last_game = select(func.max(PhoneRow.joined_at)).where(PhoneRow.device == MemberRow.device)
    phones = select(
        MemberRow.id,
        MemberRow.name,
        MemberRow.model,
        MemberRow.joined_at,
        last_game.scalar_subquery().label("last_game"),
        (MemberRow.device == device).label("own"),
        (MemberRow.book_id != book).label("removed"),
    ).where(or_(MemberRow.book_id == book, MemberRow.removed_from == book))
    return db.session.execute(phones.order_by(MemberRow.joined_at, MemberRow.id)).all()


def belongings(device: str) -> Belongings:
    games = select(func.count()).select_from(BookGameRow).filter_by(book_id=its_book(device))
    games = games.join(GameRow).where(BookGameRow.role != Role.REMOVED, ORDINARY)
    games = games.where(GameRow.deleted_at.is_distinct_from(ERASED))
    # The number that History shows. Removed games come too, so those alone are worth asking about.
    count = db.session.scalar(games.where(games_in(device))) or db.session.scalars(games).one()
    return Belongings(count, is_shared(device))


def is_member(device: str, book: int) -> bool:
    return db.session.scalar(select(its_book(device))) == book


def note_model(device: str, model: str | None) -> None:
    member = _member(device)
    if member and model and member.model != model:
        member.model = model
        db.session.commit()


def name_phone(device: str, typed: str) -> None:
    name = name_from(typed)
    db.session.execute(update(MemberRow).filter_by(device=device).values(name=name))
    db.session.commit()


def join(device: str, token: str, bring_games: bool = True) -> bool:
    """Returns whether the link works. Only a book that others keep can be left behind."""
    if book_for_link(token) is None:
        return False
    with moving(device, BookRow.token == token) as member:
        book = db.session.scalar(select(BookRow.id).filter_by(token=token))
        if book is not None and book != member.book_id:
            _enter(member, book, bring_games)
            member.joined_at = time.time()
    keep_colors(device)
    return book is not None


def leave(device: str) -> str | None:
    """The book keeps everything. Returns the token that leads back, or None if it had not left."""
    if not is_shared(device):
        return None
    with moving(device) as member:
        # The only other phone may have left meanwhile.
        if not is_shared(device):
            return None
        token = db.session.get_one(BookRow, member.book_id).token
        member.book_id = new_book()
    return token


def remove(device: str, member_id: int) -> None:
    """Every link that the phone could have seen is replaced: the book's, and its games'."""
    other = _by_id(device, member_id)
    if other is None or other.removed:
        return
    if other.own:
        raise RuleError("You cannot remove your own phone.")
    with moving(db.session.get_one(MemberRow, member_id).device) as member:
        book = member.book_id
        # Of two phones that remove each other at once, one stays.
        if not is_member(device, book):
            return
        hosted = select(BookGameRow.game_id).filter_by(book_id=book, role=Role.HOST)
        opened = select(PhoneRow.game_id).filter_by(device=member.device)
        renew_links(GameRow.id.in_(hosted), GameRow.id.in_(opened))
        db.session.execute(update(BookRow).filter_by(id=book).values(token=new_token()))
        member.book_id, member.removed_from = new_book(), book


def let_back_in(device: str, member_id: int) -> None:
    """Undo `remove`, but for the links, which stay new. A repeat does nothing."""
    other = _by_id(device, member_id)
    if other is None or not other.removed:
        return
    gone = db.session.get_one(MemberRow, member_id).device
    with moving(gone, BookRow.id == its_book(device)) as member:
        if member.removed_from is None or not is_member(device, member.removed_from):
            return
        if any(belongings(gone)):
            raise RuleError("That phone has another book by now. Show it this book's QR code.")
        _enter(member, member.removed_from)


def _by_id(device: str, member_id: int) -> Any:
    # Matched here, because an id from a request may be too large for the database.
    return next((member for member in members_of(device) if member.id == member_id), None)


def _member(device: str) -> MemberRow | None:
    member = select(MemberRow).filter_by(device=device)
    return db.session.scalar(member.execution_options(populate_existing=True))


def _enter(member: MemberRow, book: int, bring_games: bool = True) -> None:
    _make_room(book)
    old, shared = member.book_id, is_shared(member.device)
    member.book_id, member.removed_from = book, None
    if not shared:
        merge(old, book, Role.HOST)
        name = db.session.get_one(BookRow, old).name
        db.session.execute(update(BookRow).filter_by(id=book, name=None).values(name=name))
        db.session.execute(delete(BookRow).filter_by(id=old))
    elif bring_games:
        # The old book stays their host, so this one cannot delete them or shut its phones out.
        merge(old, book, Role.PLAYER)


def _make_room(book: int) -> None:
    """Each new address leaves every phone's old cookie behind, and those must not shut it out."""
    last_game = func.coalesce(func.max(PhoneRow.joined_at), 0)
    phones = select(MemberRow.id, MemberRow.joined_at, last_game).filter_by(book_id=book)
    phones = phones.outerjoin(PhoneRow, PhoneRow.device == MemberRow.device).group_by(MemberRow.id)
    last_seen = [(max(times), member) for member, *times in db.session.execute(phones)]
    if len(last_seen) < MAX_MEMBERS:
        return
    at, idlest = min(last_seen)
    if time.time() - at < IDLE_SECONDS:
        raise RuleError("This book already has %(most)s phones.", most=MAX_MEMBERS)
    db.session.execute(update(MemberRow).filter_by(id=idlest).values(book_id=new_book()))

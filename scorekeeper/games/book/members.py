"""The phones that share a book: joining, leaving, removing one, and undoing that."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from sqlalchemy import delete, func, or_, select, update

from scorekeeper.rules.errors import RuleError
from scorekeeper.store.models import BookGameRow, BookRow, GameRow, MemberRow, PhoneRow, db

from ..core.books import ORDINARY, book_of, its_book, new_book
from ..core.game import Role
from ..core.tokens import new_token
from ..core.writing import refreshing, renew_links
from .colors import keep_colors
from .cover import book_for_link, name_from
from .merging import merge

MAX_MEMBERS = 200


class Belongings(NamedTuple):
    """What a phone would bring to another book."""

    games: int
    # Its book goes on without it: other phones have it, or it is the installation's own.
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
    book = its_book(device)
    games = select(func.count()).select_from(BookGameRow).filter_by(book_id=book)
    others = select(MemberRow.id).filter_by(book_id=book).where(MemberRow.device != device)
    home = select(BookRow.id).filter_by(id=book, home=True)
    games = games.join(GameRow).where(BookGameRow.role != Role.REMOVED, ORDINARY)
    found = select(games.scalar_subquery(), or_(others.exists(), home.exists()))
    return Belongings(*db.session.execute(found).one())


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
    with _moving(device, BookRow.token == token) as member:
        book = db.session.scalar(select(BookRow.id).filter_by(token=token))
        if book is not None and book != member.book_id:
            _enter(member, book, bring_games)
            member.joined_at = time.time()
    keep_colors(device)
    return book is not None


def leave(device: str) -> str | None:
    """The book keeps everything. Returns the token that leads back, or None if it had not left."""
    if not belongings(device).shared:
        return None
    with _moving(device) as member:
        # The only other phone may have left meanwhile.
        if not belongings(device).shared:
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
    with _moving(db.session.get_one(MemberRow, member_id).device) as member:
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
    with _moving(gone, BookRow.id == its_book(device)) as member:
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


@contextmanager
def _moving(device: str, *other_books: Any) -> Iterator[MemberRow]:
    """Lock the phone's games and book, commit, and have its open pages look again."""
    games = db.session.scalars(select(PhoneRow.game_id).filter_by(device=device)).all()
    with refreshing(games):
        book_of(device)
        member = select(MemberRow).filter_by(device=device).with_for_update()
        found = db.session.scalars(member.execution_options(populate_existing=True)).one()
        books = select(BookRow.id).where(or_(BookRow.id == found.book_id, *other_books))
        db.session.execute(books.order_by(BookRow.id).with_for_update())
        yield found


def _enter(member: MemberRow, book: int, bring_games: bool = True) -> None:
    phones = select(func.count()).select_from(MemberRow).filter_by(book_id=book)
    if db.session.scalars(phones).one() >= MAX_MEMBERS:
        raise RuleError("This book already has %(most)s phones.", most=MAX_MEMBERS)
    old, shared = member.book_id, belongings(member.device).shared
    member.book_id, member.removed_from = book, None
    if not shared:
        merge(old, book, Role.HOST)
        name = db.session.get_one(BookRow, old).name
        db.session.execute(update(BookRow).filter_by(id=book, name=None).values(name=name))
        db.session.execute(delete(BookRow).filter_by(id=old))
    elif bring_games:
        # The old book stays their host, so this one cannot delete them or shut its phones out.
        merge(old, book, Role.PLAYER)

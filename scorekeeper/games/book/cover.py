"""A book itself: its name and its link."""

from sqlalchemy import select, update
from sqlalchemy.exc import IntegrityError

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import MAX_NAME_LENGTH, look_of, tidy
from scorekeeper.store.models import BookRow, db

from ..core.books import book_of, its_book, new_book
from ..core.tokens import new_token


def own_book(device: str) -> BookRow:
    book = book_of(device)
    db.session.commit()
    return db.session.get_one(BookRow, book)


def book_name(device: str) -> str | None:
    return db.session.scalar(select(BookRow.name).filter_by(id=its_book(device)))


def book_for_link(token: str) -> BookRow | None:
    return db.session.scalar(select(BookRow).filter_by(token=token))


def home_token() -> str:
    """The link to the installation's own book, which is made if need be."""
    home = select(BookRow.token).filter_by(home=True)
    if db.session.scalar(home) is None:
        try:
            new_book(home=True)
            db.session.commit()
        except IntegrityError:
            db.session.rollback()
    return db.session.scalars(home).one()


def rename(device: str, typed: str) -> None:
    name = name_from(typed)
    db.session.execute(update(BookRow).filter_by(id=book_of(device)).values(name=name))
    db.session.commit()


def name_from(typed: str) -> str | None:
    name = tidy(typed)
    if len(name) > MAX_NAME_LENGTH:
        raise RuleError("A name has at most %(most)s characters.", most=MAX_NAME_LENGTH)
    return name if look_of(name) else None


def replace_link(device: str) -> None:
    """The book's phones stay."""
    db.session.execute(update(BookRow).filter_by(id=its_book(device)).values(token=new_token()))
    db.session.commit()

"""Moving a book between installations for whoever runs the server, who has no phone in either."""

from sqlalchemy import delete, func, select

from scorekeeper.store.models import BookGameRow, MemberRow, PhoneRow, db

from ..book import members
from ..book.cover import home_token
from ..core.game import Role
from .book_file import BookFile
from .everything import Outcome, open_book, pieces

# Stands in for a phone. No cookie has this id.
_COMMAND = "scorekeeper merge"


def largest_book() -> bytes:
    """As a book file. The pocket edition's database has only one book."""
    games = select(func.count()).where(BookGameRow.book_id == MemberRow.book_id).scalar_subquery()
    device = db.session.scalar(select(MemberRow.device).order_by(games.desc(), MemberRow.id))
    return "".join(piece.text for piece in pieces(device or "")).encode()


def open_in_home_book(book: BookFile) -> Outcome:
    """If it was given digital seats, the stand-in stays, so that a phone can take them over."""
    members.join(_COMMAND, home_token())
    members.name_phone(_COMMAND, _COMMAND)
    outcome = open_book(book, _COMMAND, Role.HOST)
    seated = select(PhoneRow.id).filter_by(device=_COMMAND).exists()
    db.session.execute(delete(MemberRow).filter_by(device=_COMMAND).where(~seated))
    db.session.commit()
    return outcome

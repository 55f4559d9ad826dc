"""The tables. Times are seconds since the epoch."""

from typing import Any

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import (
    JSON,
    Double,
    ForeignKey,
    Index,
    MetaData,
    String,
    Text,
    UniqueConstraint,
    func,
    select,
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, column_property, mapped_column, registry

from scorekeeper.rules.variants import Variant


class Base(DeclarativeBase):
    registry = registry(
        metadata=MetaData(
            naming_convention={
                "pk": "pk_%(table_name)s",
                "fk": "fk_%(table_name)s_%(column_0_name)s",
                "uq": "uq_%(table_name)s_%(column_0_N_name)s",
                "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            }
        ),
        type_annotation_map={
            float: Double,
            str: String(64),
            dict[str, Any]: JSON(none_as_null=True),
        },
    )


db = SQLAlchemy(model_class=Base)


class GameRow(Base):
    __tablename__ = "games"
    # Partial, or SQLite would also use it to look for games that are not deleted: nearly all.
    # The migration makes it so on PostgreSQL too. To say that here would import its dialect.
    __table_args__ = (Index(None, "deleted_at", sqlite_where=text("deleted_at IS NOT NULL")),)

    id: Mapped[int] = mapped_column(primary_key=True)
    address: Mapped[str] = mapped_column(unique=True)
    # Names the request that made the game, so that repeating it makes no second one.
    origin: Mapped[str] = mapped_column(unique=True)
    # The game's identity in game files. It grants nothing.
    uid: Mapped[str] = mapped_column(index=True)
    host_token: Mapped[str] = mapped_column(unique=True)
    join_token: Mapped[str] = mapped_column(unique=True)
    watch_token: Mapped[str] = mapped_column(unique=True)
    code: Mapped[str] = mapped_column(index=True)
    created_at: Mapped[float]
    updated_at: Mapped[float]
    deleted_at: Mapped[float | None]
    rematch: Mapped[str | None]
    # Counts every visible change; `seq` counts only those in the log.
    revision: Mapped[int]
    seq: Mapped[int]
    # For lists of games. It is rewritten from the log with every event, and is never the truth.
    summary: Mapped[dict[str, Any]]
    # The players' colors, as games/core/colors.py describes them.
    colors: Mapped[dict[str, Any] | None]
    # Digital games only: who holds each seat, the current deal, and when the table next acts alone.
    seat_plan: Mapped[dict[str, Any] | None] = mapped_column("seating", key="seat_plan")
    deal: Mapped[int]
    due_at: Mapped[float | None] = mapped_column(index=True)


class BookRow(Base):
    """The games, people and saved rules that one phone keeps, or several share."""

    __tablename__ = "books"

    id: Mapped[int] = mapped_column(primary_key=True)
    token: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str | None] = mapped_column(Text)
    # True for the installation's own, and NULL for every other.
    home: Mapped[bool | None] = mapped_column(unique=True)


class MemberRow(Base):
    """A device, and the one book that it has."""

    __tablename__ = "members"

    id: Mapped[int] = mapped_column(primary_key=True)
    device: Mapped[str] = mapped_column(unique=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("books.id"), index=True)
    joined_at: Mapped[float]
    # To tell a book's phones apart: what someone called it, and what its browser says it is.
    name: Mapped[str | None] = mapped_column(Text)
    model: Mapped[str | None]
    # The book that can undo removing it.
    removed_from: Mapped[int | None] = mapped_column(
        ForeignKey("books.id", ondelete="SET NULL"), index=True
    )


class BookGameRow(Base):
    """A game in a book. Every phone of the book has this role in it."""

    __tablename__ = "book_games"

    book_id: Mapped[int] = mapped_column(
        ForeignKey("books.id", ondelete="CASCADE"), primary_key=True
    )
    game_id: Mapped[int] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    role: Mapped[int]
    # False once it is taken off the book's list, from where it can be brought back.
    listed: Mapped[bool]


class PhoneRow(Base):
    """One device's place in one game. It grants nothing: the role is that of the device's book."""

    __tablename__ = "phones"
    __table_args__ = (UniqueConstraint("game_id", "device"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"))
    device: Mapped[str] = mapped_column(index=True)
    player: Mapped[int | None]
    joined_at: Mapped[float]
    role: Mapped[int] = column_property(
        select(func.coalesce(func.max(BookGameRow.role), 0))
        .join(MemberRow, MemberRow.book_id == BookGameRow.book_id)
        .where(MemberRow.device == device, BookGameRow.game_id == game_id)
        .correlate_except(BookGameRow, MemberRow)
        .scalar_subquery()
    )


class EventRow(Base):
    """The append-only log.

    `deal` is 0 for the score sheet, -1 for who was shut out, -2 for the game's other copies, -3
    for restores, or the digital deal that it is in.
    """

    __tablename__ = "events"
    __table_args__ = (
        UniqueConstraint("game_id", "command"),
        Index(None, "game_id", "deal", "seq"),
    )

    game_id: Mapped[int] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    seq: Mapped[int] = mapped_column(primary_key=True)
    command: Mapped[str | None]
    deal: Mapped[int]
    kind: Mapped[str]
    data: Mapped[dict[str, Any]]
    at: Mapped[float]


class ListRow(Base):
    """A set of rules, with its list of phases, that a book has saved under a name."""

    __tablename__ = "lists"

    id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("books.id", ondelete="CASCADE"), index=True)
    rules: Mapped[dict[str, Any]]
    deleted_at: Mapped[float | None]

    @property
    def name(self) -> str:
        return str(self.rules["name"])

    @property
    def variant(self) -> Variant:
        return Variant.from_keyed(self.rules)


class AliasRow(Base):
    """In a book's records, the name with this key counts as another name."""

    __tablename__ = "aliases"

    id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("books.id", ondelete="CASCADE"), index=True)
    key: Mapped[str] = mapped_column(Text)
    name: Mapped[str]


class SettingRow(Base):
    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]

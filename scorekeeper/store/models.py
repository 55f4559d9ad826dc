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
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, registry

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
    # Digital games only: who holds each seat, the current deal, and when the table next acts alone.
    seat_plan: Mapped[dict[str, Any] | None] = mapped_column("seating", key="seat_plan")
    deal: Mapped[int]
    due_at: Mapped[float | None] = mapped_column(index=True)


class PhoneRow(Base):
    """One device's place in one game."""

    __tablename__ = "phones"
    __table_args__ = (UniqueConstraint("game_id", "device"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"))
    device: Mapped[str] = mapped_column(index=True)
    role: Mapped[int]
    player: Mapped[int | None]
    joined_at: Mapped[float]


class EventRow(Base):
    """The append-only log.

    `deal` is 0 for the score sheet, -1 for who was shut out, or the digital deal that it is in.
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
    """A set of rules, with its list of phases, that a device has saved under a name."""

    __tablename__ = "lists"

    id: Mapped[int] = mapped_column(primary_key=True)
    device: Mapped[str] = mapped_column(index=True)
    rules: Mapped[dict[str, Any]]
    deleted_at: Mapped[float | None]

    @property
    def name(self) -> str:
        return str(self.rules["name"])

    @property
    def variant(self) -> Variant:
        return Variant.from_keyed(self.rules)


class AliasRow(Base):
    """In a device's records, the name with this key counts as another name."""

    __tablename__ = "aliases"

    id: Mapped[int] = mapped_column(primary_key=True)
    device: Mapped[str] = mapped_column(index=True)
    key: Mapped[str] = mapped_column(Text)
    name: Mapped[str]


class HandoverRow(Base):
    """A one-time link that moves all that a device has to another."""

    __tablename__ = "handovers"

    token: Mapped[str] = mapped_column(primary_key=True)
    device: Mapped[str] = mapped_column(index=True)
    expires_at: Mapped[float]


class SettingRow(Base):
    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]

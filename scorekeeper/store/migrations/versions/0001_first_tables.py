"""The first tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

TEXT = sa.String(64)


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("address", TEXT, nullable=False),
        sa.Column("origin", TEXT, nullable=False),
        sa.Column("uid", TEXT, nullable=False),
        sa.Column("host_token", TEXT, nullable=False),
        sa.Column("join_token", TEXT, nullable=False),
        sa.Column("watch_token", TEXT, nullable=False),
        sa.Column("code", TEXT, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("deleted_at", sa.Double),
        sa.Column("rematch", TEXT),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("summary", sa.JSON, nullable=False),
        sa.Column("seating", sa.JSON),
        sa.Column("deal", sa.Integer, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
        *(
            sa.UniqueConstraint(column, name=f"uq_games_{column}")
            for column in ("address", "origin", "host_token", "join_token", "watch_token")
        ),
    )
    for column in ("uid", "code", "due_at"):
        op.create_index(f"ix_games_{column}", "games", [column])
    deleted = sa.text("deleted_at IS NOT NULL")
    op.create_index(
        "ix_games_deleted_at",
        "games",
        ["deleted_at"],
        sqlite_where=deleted,
        postgresql_where=deleted,
    )

    op.create_table(
        "phones",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("game_id", sa.Integer, nullable=False),
        sa.Column("device", TEXT, nullable=False),
        sa.Column("role", sa.Integer, nullable=False),
        sa.Column("player", sa.Integer),
        sa.Column("joined_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_phones"),
        sa.UniqueConstraint("game_id", "device", name="uq_phones_game_id_device"),
        _belongs_to_game("phones"),
    )
    op.create_index("ix_phones_device", "phones", ["device"])

    op.create_table(
        "events",
        sa.Column("game_id", sa.Integer, nullable=False),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("command", TEXT),
        sa.Column("deal", sa.Integer, nullable=False),
        sa.Column("kind", TEXT, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "seq", name="pk_events"),
        sa.UniqueConstraint("game_id", "command", name="uq_events_game_id_command"),
        _belongs_to_game("events"),
    )
    op.create_index("ix_events_game_id_deal_seq", "events", ["game_id", "deal", "seq"])

    _table_of_devices(
        "lists",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("phases", sa.Text, nullable=False),
        sa.Column("deleted_at", sa.Double),
    )
    _table_of_devices(
        "aliases",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("name", TEXT, nullable=False),
    )
    _table_of_devices(
        "handovers",
        sa.Column("token", TEXT, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False),
    )

    op.create_table(
        "settings",
        sa.Column("name", TEXT, nullable=False),
        sa.Column("value", TEXT, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_settings"),
    )


def _table_of_devices(table: str, key: sa.Column[Any], *columns: sa.Column[Any]) -> None:
    op.create_table(
        table,
        key,
        sa.Column("device", TEXT, nullable=False),
        *columns,
        sa.PrimaryKeyConstraint(key.name, name=f"pk_{table}"),
    )
    op.create_index(f"ix_{table}_device", table, ["device"])


def _belongs_to_game(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["game_id"], ["games.id"], name=f"fk_{table}_game_id", ondelete="CASCADE"
    )

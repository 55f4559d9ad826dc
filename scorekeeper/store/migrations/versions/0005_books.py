"""Games, lists and merged names belonged to a device. Each device gets a book that holds them."""

import secrets
import time

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

TEXT = sa.String(64)
# A place in a game that its device had taken off its list was held by "aside:" and the device.
_OWNER = "replace(phones.device, 'aside:', '')"
_ASIDE = "phones.device LIKE 'aside:%'"


def upgrade() -> None:
    _add_tables()
    _give_each_device_a_book()
    _shelve_games()
    for table in ("lists", "aliases"):
        _move_to_books(table)
    op.drop_table("handovers")


def _add_tables() -> None:
    op.create_table(
        "books",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("token", TEXT, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("home", sa.Boolean),
        sa.PrimaryKeyConstraint("id", name="pk_books"),
        sa.UniqueConstraint("token", name="uq_books_token"),
        sa.UniqueConstraint("home", name="uq_books_home"),
    )
    op.create_table(
        "members",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("device", TEXT, nullable=False),
        sa.Column("book_id", sa.Integer, nullable=False),
        sa.Column("joined_at", sa.Double, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("model", TEXT),
        sa.Column("removed_from", sa.Integer),
        sa.PrimaryKeyConstraint("id", name="pk_members"),
        sa.UniqueConstraint("device", name="uq_members_device"),
        _refers("members", "book_id", "books", None),
        _refers("members", "removed_from", "books", "SET NULL"),
    )
    op.create_table(
        "book_games",
        sa.Column("book_id", sa.Integer, nullable=False),
        sa.Column("game_id", sa.Integer, nullable=False),
        sa.Column("role", sa.Integer, nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("book_id", "game_id", name="pk_book_games"),
        _refers("book_games", "book_id", "books", "CASCADE"),
        _refers("book_games", "game_id", "games", "CASCADE"),
    )
    op.create_index("ix_members_book_id", "members", ["book_id"])
    op.create_index("ix_members_removed_from", "members", ["removed_from"])
    op.create_index("ix_book_games_game_id", "book_games", ["game_id"])


def _refers(table: str, column: str, to: str, ondelete: str | None) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{to}.id"], name=name, ondelete=ondelete)


def _give_each_device_a_book() -> None:
    connection = op.get_bind()
    since = dict.fromkeys(
        connection.scalars(sa.text("SELECT device FROM lists UNION SELECT device FROM aliases")),
        time.time(),
    )
    # "joined:" marks a place that no device holds.
    first_games = f"SELECT {_OWNER}, min(joined_at) FROM phones WHERE device NOT LIKE 'joined:%'"
    since |= {row[0]: row[1] for row in connection.execute(sa.text(f"{first_games} GROUP BY 1"))}
    rows = [{"device": d, "at": at, "token": secrets.token_urlsafe(16)} for d, at in since.items()]
    if rows:
        connection.execute(sa.text("INSERT INTO books (token) VALUES (:token)"), rows)
        member = "SELECT :device, id, :at FROM books WHERE token = :token"
        connection.execute(
            sa.text(f"INSERT INTO members (device, book_id, joined_at) {member}"), rows
        )


def _shelve_games() -> None:
    """A device could have two places in a game, one of them aside. The listed one counts."""
    twin = (
        "EXISTS (SELECT 1 FROM phones AS twin"
        f" WHERE twin.game_id = phones.game_id AND twin.device = {_OWNER})"
    )
    op.execute(f"UPDATE phones SET device = 'joined:' || id WHERE {_ASIDE} AND {twin}")
    op.execute(
        "INSERT INTO book_games (book_id, game_id, role, listed)"
        f" SELECT book_id, game_id, role, NOT ({_ASIDE})"
        f" FROM phones JOIN members ON members.device = {_OWNER}"
    )
    op.execute(f"UPDATE phones SET device = {_OWNER} WHERE {_ASIDE}")
    with op.batch_alter_table("phones") as phones:
        phones.drop_column("role")


def _move_to_books(table: str) -> None:
    op.add_column(table, sa.Column("book_id", sa.Integer))
    book = f"SELECT book_id FROM members WHERE members.device = {table}.device"
    op.execute(f"UPDATE {table} SET book_id = ({book})")
    op.drop_index(f"ix_{table}_device", table)
    with op.batch_alter_table(table) as batch:
        batch.alter_column("book_id", nullable=False)
        batch.drop_column("device")
        batch.create_foreign_key(
            f"fk_{table}_book_id", "books", ["book_id"], ["id"], ondelete="CASCADE"
        )
    op.create_index(f"ix_{table}_book_id", table, ["book_id"])

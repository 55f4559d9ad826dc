"""A game keeps its players' colors. One that has none gets them when it is next opened."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("games", sa.Column("colors", sa.JSON))

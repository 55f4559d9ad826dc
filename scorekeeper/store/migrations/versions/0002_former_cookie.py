"""An installation that has already run gave out cookies under a name that all of them shared."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # The secret is made after the migrations, so a new database has none yet.
    op.execute(
        "INSERT INTO settings (name, value)"
        " SELECT 'former_cookie', 'scorekeeper' FROM settings WHERE name = 'secret'"
    )

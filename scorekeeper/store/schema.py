"""Which revision a database is at. Alembic is slow to import, so only an upgrade does that."""

from pathlib import Path

from sqlalchemy import Connection, inspect

MIGRATIONS = Path(__file__).with_name("migrations")
# A migration's file name starts with its revision.
REVISIONS = sorted(file.name[:4] for file in MIGRATIONS.glob("versions/[0-9]*.py"))
HEAD = REVISIONS[-1]


class NewerReleaseError(Exception):
    """The database is at a revision that this release does not have."""


def known(revision: str) -> str:
    if revision not in REVISIONS:
        raise NewerReleaseError(f"A newer release wrote this database, at revision {revision}.")
    return revision


def revision_of(connection: Connection) -> str | None:
    """None for a new database."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    return None if revision is None else known(revision)


def upgrade(connection: Connection, revision: str = HEAD) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)

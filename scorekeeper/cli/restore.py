"""`scorekeeper restore`."""

import sqlite3
from pathlib import Path

import click

from .installation import database_for, database_options, explaining_database_faults


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@database_options
def restore(file: Path, data_dir: Path | None, database_url: str | None) -> None:
    """Replace every game with those in a backup.

    FILE is checked first, and the database that it replaces is kept in the backups folder.
    """
    from scorekeeper.server.folder import InUseError, held
    from scorekeeper.store import restore as restoring
    from scorekeeper.store.damage import DamagedError
    from scorekeeper.store.database import sqlite_file

    with explaining_database_faults():
        database = sqlite_file(database_for(data_dir, database_url))
        if database is None:
            raise click.ClickException("This restores SQLite. For PostgreSQL, use pg_restore.")
        if file.resolve() == database:
            raise click.ClickException(f"{file} is the database itself. Choose a backup.")
        try:
            with held(database, "A backup is being restored"):
                games, replaced = restoring.restore(file, database)
        except InUseError as holder:
            raise click.ClickException(f"{holder}. Stop it first. Nothing was changed.") from None
        except DamagedError as damage:
            raise click.ClickException(
                f"{file} is damaged or is no backup: {damage}. Nothing was changed."
            ) from None
        except (OSError, sqlite3.Error) as error:
            raise click.ClickException(f"Cannot restore {file}: {error}.") from None
    click.echo(f"Restored {games:,} {'game' if games == 1 else 'games'} to {database}")
    if replaced:
        click.echo(f"What was there is kept as {replaced}")

"""`scorekeeper backup`."""

import sqlite3
import time
from pathlib import Path

import click

from .installation import database_options, existing_database, explaining_database_faults


@click.command()
@click.argument("destination", type=click.Path(path_type=Path, readable=False), default=".")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@database_options
def backup(destination: Path, force: bool, data_dir: Path | None, database_url: str | None) -> None:
    """Copy every game to one file, even while the server runs.

    DESTINATION is a file, or a folder in which to make one named for the time.
    `scorekeeper restore` puts it back.
    """
    from scorekeeper.store.backup import back_up
    from scorekeeper.store.database import sqlite_file

    source = sqlite_file(existing_database(data_dir, database_url))
    if source is None:
        raise click.ClickException("This command copies SQLite. For PostgreSQL, use pg_dump.")
    with explaining_database_faults():
        try:
            copy = _place_for_copy(destination.expanduser(), source, force)
            games = back_up(source, copy)
        except OSError as error:
            raise click.ClickException(
                f"Cannot back up to {destination}: {error.strerror}."
            ) from None
        except sqlite3.Error as error:
            raise click.ClickException(f"Cannot back up {source}: {error}.") from None
    click.echo(f"Saved {games:,} {'game' if games == 1 else 'games'} to {copy}")


def _place_for_copy(destination: Path, source: Path, force: bool) -> Path:
    named = time.strftime("scorekeeper-%Y-%m-%d-%H%M%S.sqlite3")
    copy = destination / named if destination.is_dir() else destination
    if str(copy.resolve()) in (f"{source.resolve()}{part}" for part in ("", "-wal", "-shm")):
        raise click.ClickException(f"{copy} is the database itself. Choose another place.")
    if copy.exists() and not copy.is_file():
        raise click.ClickException(f"{copy} is not an ordinary file. Choose another place.")
    if copy.exists() and not force:
        raise click.ClickException(f"{copy} already exists. Add --force to replace it.")
    return copy

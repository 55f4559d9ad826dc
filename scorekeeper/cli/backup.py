"""`scorekeeper backup`."""

import sqlite3
import time
from pathlib import Path

import click

from .installation import database_for, database_options, explaining_database_faults


@click.command()
@click.argument("destination", type=click.Path(path_type=Path, readable=False), default=".")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@database_options
def backup(destination: Path, force: bool, data_dir: Path | None, database_url: str | None) -> None:
    """Copy every game to one file, even while the server runs.

    DESTINATION is a file, or a folder in which to make one named for the time. To restore, put
    the file in an empty folder as scorekeeper.sqlite3, and serve that folder with --data-dir.
    """
    from ..store.backup import back_up

    try:
        source = _sqlite_file(data_dir, database_url)
        copy = _place_for_copy(destination.expanduser(), source, force)
        games = back_up(source, copy)
    except OSError as error:
        raise click.ClickException(f"Cannot back up to {destination}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise click.ClickException(f"Cannot back up {source}: {error}.") from None
    click.echo(f"Saved {games:,} {'game' if games == 1 else 'games'} to {copy}")


def _sqlite_file(data_dir: Path | None, database_url: str | None) -> Path:
    from ..server.folder import DATABASE_FILE
    from ..store import database

    if data_dir and not database_url:
        # Not through database_for, which would make a mistyped folder.
        source = data_dir.expanduser() / DATABASE_FILE
    else:
        with explaining_database_faults():
            url = database.database_url(database_for(None, database_url))
        if url.get_backend_name() != "sqlite":
            raise click.ClickException("This command copies SQLite. For PostgreSQL, use pg_dump.")
        source = Path(url.database or "")
    if not source.is_file() or not source.stat().st_size:
        raise click.ClickException(
            f"There is no database at {source}. Give the --data-dir that the server uses."
        )
    return source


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

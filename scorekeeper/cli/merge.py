"""`scorekeeper merge`."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import tidy

from .installation import database_options, existing_database, explaining_database_faults

_TOLD = {
    "added": "Games added",
    "updated": "Games brought up to date",
    "known": "Games that were here already",
    "removed": "Games that were removed here, and stay removed",
    "asked": "Games that differ (choose a copy under History, Open a game file)",
    "rules": "Sets of rules added",
    "numbered": "Sets of rules that got a number, since their name was taken",
    "gone": "Sets of rules that were deleted or changed here, and stay so",
    "names": "Names that now count as others",
    "faults": "Parts left out",
}


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@database_options
def merge(file: Path, data_dir: Path | None, database_url: str | None) -> None:
    """Take a phone's database, or a file from Download everything, into the home book."""
    from scorekeeper.games.files.book_file import read_book
    from scorekeeper.games.files.home_book import open_in_home_book
    from scorekeeper.games.files.kinds import Kind, kind_of

    url, name = existing_database(data_dir, database_url), click.format_filename(file)
    try:
        kind = kind_of(content := file.read_bytes())
        if kind not in (Kind.BACKUP, Kind.BOOK):
            raise click.ClickException(f"{name}: Open this one in the app, under History.")
        book = read_book(_book_file_in(file) if kind is Kind.BACKUP else content)
        with explaining_database_faults(), _within(url):
            outcome = open_in_home_book(book)
    except (RuleError, OSError) as error:
        raise click.ClickException(f"{name}: {tidy(str(error))}") from None
    lines = [f"{words}: {outcome.counts[k]}" for k, words in _TOLD.items() if outcome.counts[k]]
    click.echo("\n".join(lines) or "The file has nothing new.")
    for fault in outcome.faults:
        click.echo(f"{name}: {tidy(str(fault))}", err=True)
    if outcome.faults:
        raise SystemExit(1)


@contextmanager
def _within(database_url: str) -> Iterator[None]:
    from scorekeeper.server.host import ServerHost
    from scorekeeper.store.models import db

    with ServerHost(database_url).create_app().app_context():
        try:
            yield
        finally:
            db.session.close()
            db.engine.dispose()


def _book_file_in(database: Path) -> bytes:
    """From a copy, since it may have to be migrated."""
    from sqlalchemy.exc import DBAPIError

    from scorekeeper.games.files.home_book import largest_book
    from scorekeeper.server.folder import sqlite_url
    from scorekeeper.store.damage import DamagedError
    from scorekeeper.store.restore import restore
    from scorekeeper.store.schema import NewerReleaseError

    with tempfile.TemporaryDirectory() as folder:
        try:
            restore(database, copy := Path(folder, "copy.sqlite3"))
            with _within(sqlite_url(copy)):
                return largest_book()
        except NewerReleaseError:
            raise OSError("It is from a newer release. Update the app to open it.") from None
        except (DamagedError, DBAPIError, sqlite3.Error):
            raise OSError("It is damaged, or is not a database of this app's games.") from None

"""The options that say where an installation is, and clear messages when it cannot be opened."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, unquote, urlsplit

import click

Command = TypeVar("Command", bound=Callable[..., Any])

# Browsers and proxies rewrite other paths, or escape them in different ways.
_PLAIN_PATH = re.compile(r"(/[\w~-][\w~. -]*)*")
_NO_DATABASE_URL = "--database-url should look like postgresql://user:password@host/database."


def option(name: str, **settings: Any) -> Callable[[Command], Command]:
    variable = "SCOREKEEPER_" + name.removeprefix("--").upper().replace("-", "_")
    return click.option(name, envvar=variable, show_envvar=True, show_default=True, **settings)


def _site(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    try:
        url = urlsplit(text.strip())
        # Reading the port checks it.
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable or " " in url.netloc or url.query or url.fragment:
        raise click.BadParameter("give a scheme and a host, such as https://cards.example.org")
    path = unquote(url.path).rstrip("/")
    if not _PLAIN_PATH.fullmatch(path):
        raise click.BadParameter("give a path of letters, digits and dashes, such as /phase10")
    return f"{url.scheme}://{url.netloc}{quote(path)}"


def _database(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if not text:
        return None
    from sqlalchemy import make_url
    from sqlalchemy.exc import ArgumentError

    with suppress(ArgumentError, ValueError):
        url = make_url(text.strip())
        # Without a file, SQLite would keep the games in memory.
        if url.get_backend_name() != "sqlite" or url.database not in (None, "", ":memory:"):
            return text.strip()
    raise click.ClickException(_NO_DATABASE_URL)


def database_options(command: Command) -> Command:
    command = option(
        "--database-url", callback=_database, help="A PostgreSQL URL, to use instead of SQLite."
    )(command)
    return option(
        "--data-dir",
        type=click.Path(path_type=Path, readable=False),
        help="Where SQLite keeps the games; by default, your user data folder.",
    )(command)


def address_options(command: Command) -> Command:
    for add in (
        option(
            "--public-url",
            callback=_site,
            help="The address for links and QR codes. It may end in a path.",
        ),
        option("--port", type=click.IntRange(0, 65535), default=8010, help="0 picks a free port."),
        option("--host", default="0.0.0.0", help="The default lets in the home network."),
    ):
        command = add(command)
    return command


def database_for(data_dir: Path | None, database_url: str | None) -> str:
    """The URL of an installation, whose folder is made if need be."""
    from scorekeeper.server import folder

    if database_url:
        return database_url
    file = folder.data_file(data_dir)
    with explaining_database_faults():
        folder.make(file)
    return folder.sqlite_url(file)


def existing_database(data_dir: Path | None, database_url: str | None) -> str:
    """For commands that only read, so that a mistyped place is refused and not made."""
    from scorekeeper.server import folder
    from scorekeeper.store.database import sqlite_file

    url = database_url or folder.sqlite_url(folder.data_file(data_dir))
    with explaining_database_faults():
        file = sqlite_file(url)
        if file and not (file.is_file() and file.stat().st_size):
            raise click.ClickException(
                f"There is no database at {file}. Give the --data-dir that the server uses."
            )
    return url


@contextmanager
def explaining_damage() -> Iterator[None]:
    from scorekeeper.store.backups import explain
    from scorekeeper.store.damage import DamagedError

    try:
        yield
    except DamagedError as damage:
        raise click.ClickException(explain(damage)) from None


@contextmanager
def explaining_database_faults() -> Iterator[None]:
    from sqlalchemy.exc import ArgumentError, DBAPIError

    from scorekeeper.store.schema import NewerReleaseError

    try:
        with explaining_damage():
            yield
    except OSError as error:
        raise click.ClickException(
            f"Cannot keep games in {error.filename or 'that folder'}: {error.strerror}. "
            "Choose another folder with --data-dir."
        ) from None
    except ArgumentError:
        raise click.ClickException(_NO_DATABASE_URL) from None
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f"That database needs {error.name}. For PostgreSQL, install this project with its "
            'extra: pip install -c constraints.txt -e ".[postgres]"'
        ) from None
    except DBAPIError as error:
        raise click.ClickException(f"Cannot open the database: {error.orig}") from None
    except sqlite3.Error as error:
        raise click.ClickException(f"Cannot open or back up the database: {error}") from None
    except NewerReleaseError:
        raise click.ClickException(
            "This database was written by a newer release. Update the app to open it."
        ) from None

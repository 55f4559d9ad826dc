"""The options that say where an installation is, and clear messages when it cannot be opened."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def option(name: str, **settings: Any) -> Callable[[Command], Command]:
    variable = "SCOREKEEPER_" + name.removeprefix("--").upper().replace("-", "_")
    return click.option(name, envvar=variable, show_envvar=True, show_default=True, **settings)


def _origin(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    url = urlsplit(text.strip())
    if url.scheme not in ("http", "https") or not url.netloc or url.path.strip("/") or url.query:
        raise click.BadParameter("give a scheme and a host, such as https://cards.example.org")
    return f"{url.scheme}://{url.netloc}"


def database_options(command: Command) -> Command:
    command = option("--database-url", help="A PostgreSQL URL, to use instead of SQLite.")(command)
    return option(
        "--data-dir",
        type=click.Path(path_type=Path, readable=False),
        help="Where SQLite keeps the games; by default, your user data folder.",
    )(command)


def address_options(command: Command) -> Command:
    for add in (
        option("--public-url", callback=_origin, help="The address to put in links and QR codes."),
        option("--port", type=click.IntRange(0, 65535), default=8010, help="0 picks a free port."),
        option("--host", default="0.0.0.0", help="The default lets in the home network."),
    ):
        command = add(command)
    return command


def database_for(data_dir: Path | None, database_url: str | None) -> str:
    from ..server.folder import sqlite_url

    try:
        return database_url or sqlite_url(data_dir)
    except OSError as error:
        raise click.ClickException(
            f"Cannot keep games in {error.filename}: {error.strerror}. "
            "Choose another folder with --data-dir."
        ) from None


@contextmanager
def explaining_database_faults() -> Iterator[None]:
    from alembic.util import CommandError
    from sqlalchemy.exc import ArgumentError, DBAPIError

    try:
        yield
    except ArgumentError:
        raise click.ClickException(
            "--database-url should look like postgresql://user:password@host/database."
        ) from None
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f"That database needs {error.name}. For PostgreSQL, install this project with its "
            'extra: pip install ".[postgres]"'
        ) from None
    except DBAPIError as error:
        raise click.ClickException(f"Cannot open the database: {error.orig}") from None
    except CommandError:
        raise click.ClickException(
            "This database was written by a newer release. Update the app to open it."
        ) from None

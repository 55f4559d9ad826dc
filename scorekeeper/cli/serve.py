"""`scorekeeper serve`."""

import errno
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import click

from .book import home_book_path
from .installation import (
    address_options,
    database_for,
    database_options,
    explaining_damage,
    explaining_database_faults,
    option,
)
from .proxies import trusted_proxies, trusted_proxy_option
from .terminal import announce


@click.command()
@address_options
@database_options
@option("--workers", type=click.IntRange(1, 64), default=1, help="More than 1 needs PostgreSQL.")
@trusted_proxy_option
@option("--hide-book", is_flag=True, help="Leave the home book's link out, even in a terminal.")
def serve(
    host: str,
    port: int,
    public_url: str | None,
    data_dir: Path | None,
    database_url: str | None,
    workers: int,
    trusted_proxy: tuple[str, ...],
    hide_book: bool,
) -> None:
    """Start the app, and show where phones can reach it."""
    from scorekeeper.server import serving
    from scorekeeper.server.folder import held
    from scorekeeper.server.keeper import inspect, keeping
    from scorekeeper.server.network import phone_url
    from scorekeeper.server.worker import Settings
    from scorekeeper.store.database import sqlite_file

    if workers > 1 and not (database_url or "").startswith("postgres"):
        raise click.UsageError(
            "Several workers need PostgreSQL (--database-url): "
            "SQLite cannot tell one worker that another has changed a game."
        )
    database = database_for(data_dir, database_url)
    with explaining_database_faults():
        file = sqlite_file(database)
    with _explaining_the_stop(), ExitStack() as stack:
        listener = stack.enter_context(_listen(host, port, file))
        port = listener.getsockname()[1]
        settings = Settings(database, host, port, public_url, os.getenv("SCOREKEEPER_SECRET"))
        # uvicorn raises a signal again once it has stopped. As Ctrl-C, it lets this block end.
        on_sigterm = signal.signal(signal.SIGTERM, signal.default_int_handler)
        stack.callback(signal.signal, signal.SIGTERM, on_sigterm)
        with explaining_database_faults():
            if file:
                url = public_url or phone_url(host, port)
                stack.enter_context(
                    held(file, f"The app is already running on these games, at {url}")
                )
                inspect(file)
            worker = settings()
        if file:
            stack.enter_context(keeping(worker.app, file))
        proxies = trusted_proxies(trusted_proxy, host)
        # Anything but a terminal may be a log, and the link opens every game in the book.
        shown = sys.stdout.isatty() and not hide_book
        book_path = home_book_path(worker.app) if shown else None
        greet = partial(announce, host, port, public_url, book_path)
        serving.run(settings if workers > 1 else worker, listener, workers, proxies, greet)
    click.echo("Stopped. Your games are saved.")


def _listen(host: str, port: int, file: Path | None) -> socket.socket:
    from scorekeeper.server import serving
    from scorekeeper.server.folder import InUseError, held

    try:
        return serving.listen(host, port)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise click.ClickException(
                f"Cannot listen on {host}:{port}: {error.strerror}"
            ) from None
    advice = f"Another program has it, so try --port {port + 1}"
    if file:
        try:
            with explaining_database_faults(), held(file, "The app is starting on these games"):
                pass
        except InUseError as holder:
            advice = str(holder)
    raise click.ClickException(f"Port {port} is busy. {advice}.")


@contextmanager
def _explaining_the_stop() -> Iterator[None]:
    from scorekeeper.server.folder import InUseError
    from scorekeeper.server.keeper import UnsettledError

    try:
        with explaining_damage():
            yield
    except InUseError as holder:
        raise click.ClickException(f"{holder}. Use that one, or stop it first.") from None
    except UnsettledError as cause:
        raise click.ClickException(
            f"Stopped, but the latest entries are still in the database's -wal file: {cause}. "
            "Keep the two files together, or copy the games with `scorekeeper backup`."
        ) from None

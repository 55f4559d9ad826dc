"""`scorekeeper serve`."""

import errno
import os
from pathlib import Path

import click

from .installation import (
    address_options,
    database_for,
    database_options,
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
def serve(
    host: str,
    port: int,
    public_url: str | None,
    data_dir: Path | None,
    database_url: str | None,
    workers: int,
    trusted_proxy: tuple[str, ...],
) -> None:
    """Start the app, and show where phones can reach it."""
    from ..server import serving
    from ..server.worker import Settings

    if workers > 1 and not (database_url or "").startswith("postgres"):
        raise click.UsageError(
            "Several workers need PostgreSQL (--database-url): "
            "SQLite cannot tell one worker that another has changed a game."
        )
    database = database_for(data_dir, database_url)
    try:
        listener = serving.listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(
                f"Port {port} is busy. Is the app already running? If not, try --port {port + 1}."
            ) from None
        raise click.ClickException(f"Cannot listen on {host}:{port}: {error.strerror}") from None
    with listener:
        port = listener.getsockname()[1]
        settings = Settings(database, host, port, public_url, os.getenv("SCOREKEEPER_SECRET"))
        with explaining_database_faults():
            worker = settings()
        announce(host, port, public_url)
        proxies = trusted_proxies(trusted_proxy, host)
        serving.run(settings if workers > 1 else worker, listener, workers, proxies)
    click.echo("Stopped. Your games are saved.")

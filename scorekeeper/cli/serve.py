"""`scorekeeper serve`."""

import errno
import os
import sys
from pathlib import Path

import click

from .installation import (
    address_options,
    database_for,
    database_options,
    explaining_database_faults,
    option,
)


@click.command()
@address_options
@database_options
@option("--workers", type=click.IntRange(1, 64), default=1, help="More than 1 needs PostgreSQL.")
@option(
    "--trusted-proxy",
    multiple=True,
    metavar="ADDRESS",
    help="Believe X-Forwarded-For and -Proto from this address or network.",
)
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
    from ..server.network import phone_url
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
        _announce(public_url or phone_url(host, port))
        serving.run(settings if workers > 1 else worker, listener, workers, trusted_proxy)
    click.echo("Stopped. Your games are saved.")


def _announce(url: str) -> None:
    import segno

    click.echo("Scan this with a phone on the same Wi-Fi:\n")
    # Half-block characters need a Unicode terminal; the plain form uses colors alone.
    compact = sys.stdout.encoding.lower().startswith("utf")
    segno.make_qr(url).terminal(compact=compact, border=2)
    click.echo(f"\nPhase 10 Scorekeeper is at {url}\nPress Ctrl-C to stop.")

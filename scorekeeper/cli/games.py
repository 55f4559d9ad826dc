"""`scorekeeper games`."""

from datetime import UTC, datetime
from pathlib import Path

import click

from .installation import (
    address_options,
    database_for,
    database_options,
    explaining_database_faults,
)


@click.command()
@address_options
@database_options
@click.option("--limit", type=click.IntRange(1, 10**9), default=50, show_default=True)
def games(
    host: str,
    port: int,
    public_url: str | None,
    data_dir: Path | None,
    database_url: str | None,
    limit: int,
) -> None:
    """List the games with their links, the most recently played first."""
    from ..games.shelf import every_game
    from ..server.network import phone_url
    from ..server.worker import Settings

    with explaining_database_faults():
        app = Settings(database_for(data_dir, database_url), host, port).app()
    site = public_url or phone_url(host, port)
    links = app.url_map.bind("")
    with app.app_context():
        found = list(every_game(limit))
        for game in found:
            played = datetime.fromtimestamp(game.updated_at, UTC).astimezone()
            summary = game.summary
            click.echo(
                f"{played:%Y-%m-%d %H:%M}  {', '.join(summary['names'])}  "
                f"({summary['status'].replace('_', '-')}, hands: {summary['hands']})"
            )
            for role in ("host", "join", "watch"):
                token = getattr(game, f"{role}_token")
                path = links.build("joining.link", {"kind": role, "token": token})
                click.echo(f"  {role:5}  {site}{path}")
    if not found:
        click.echo("There are no games yet.")

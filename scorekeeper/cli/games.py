"""`scorekeeper games`."""

from pathlib import Path

import click

from .installation import (
    address_options,
    database_options,
    existing_database,
    explaining_database_faults,
)
from .terminal import show_qr_code


@click.command()
@address_options
@database_options
@click.option("--limit", type=click.IntRange(1, 10**9), default=50, show_default=True)
@click.option(
    "--qr",
    type=click.IntRange(1),
    default=1,
    show_default=True,
    metavar="NUMBER",
    help="The game in the list whose host link is shown as a QR code.",
)
def games(
    host: str,
    port: int,
    public_url: str | None,
    data_dir: Path | None,
    database_url: str | None,
    limit: int,
    qr: int,
) -> None:
    """List the games with their links, the most recently played first."""
    from scorekeeper.games.book.listing import every_game
    from scorekeeper.games.core.days import day_of
    from scorekeeper.server.host import ServerHost
    from scorekeeper.server.network import phone_url

    with explaining_database_faults():
        app = ServerHost(existing_database(data_dir, database_url)).create_app()
    site = public_url or phone_url(host, port)
    links = app.url_map.bind("")

    def link(role: str, token: str) -> str:
        return site + links.build("joining.link", {"kind": role, "token": token})

    with app.app_context():
        with explaining_database_faults():
            found = list(every_game(limit))
        if not found:
            click.echo("There are no games yet.")
            return
        if qr > len(found):
            raise click.BadParameter(f"the list ends at {len(found)}", param_hint="--qr")
        for number, game in enumerate(found, 1):
            summary = game.summary
            state = f"{summary['status'].replace('_', '-')}, hands: {summary['hands']}"
            title = f"  {summary['title']}" if "title" in summary else ""
            click.echo(
                f"{number}. {day_of(game)}  {', '.join(summary['names'])}  "
                f"({'from paper' if summary.get('paper') else state}){title}"
            )
            for role in ("host", "join", "watch"):
                click.echo(f"  {role:5}  {link(role, getattr(game, f'{role}_token'))}")
        click.echo(f"\nScan this to take game {qr} back. For another, add --qr and its number.\n")
        show_qr_code(link("host", found[qr - 1].host_token))

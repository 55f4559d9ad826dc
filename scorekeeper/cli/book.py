"""`scorekeeper book`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from .installation import (
    address_options,
    database_options,
    existing_database,
    explaining_database_faults,
)
from .terminal import show_book

if TYPE_CHECKING:
    from flask import Flask


@click.command()
@address_options
@database_options
def book(
    host: str, port: int, public_url: str | None, data_dir: Path | None, database_url: str | None
) -> None:
    """Show the link and QR code that open the home book."""
    from scorekeeper.server.host import ServerHost

    with explaining_database_faults():
        app = ServerHost(existing_database(data_dir, database_url)).create_app()
    show_book(host, port, public_url, home_book_path(app))


def home_book_path(app: "Flask") -> str:
    from scorekeeper.games.book.cover import home_token

    with app.app_context(), explaining_database_faults():
        return app.url_map.bind("").build("sharing.link", {"token": home_token()})

"""The `scorekeeper` command. Each subcommand imports what it needs only when it runs."""

import click

from .arena import arena
from .backup import backup
from .book import book
from .games import games
from .merge import merge
from .restore import restore
from .serve import serve
from .tally import tally
from .terminal import escape_unprintable_letters


class ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(
    cls=ServeByDefault,
    commands=[serve, tally, arena, book, games, backup, restore, merge],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="phase10-scorekeeper")
def main() -> None:
    """An unofficial Phase 10 companion. With no command, it serves the app."""
    escape_unprintable_letters()

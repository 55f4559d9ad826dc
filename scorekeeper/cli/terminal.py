"""What the commands show in a terminal."""

import io
import sys
from itertools import zip_longest

import click

# Of the 256 colors, themes change only the first 16.
_BLACK, _WHITE = 16, 231
_HALF_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def escape_unprintable_letters() -> None:
    """Redirected output on Windows is cp1252, which has no Ł. It comes out as \\u0141."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def show_qr_code(url: str) -> None:
    """Black on white whatever the terminal's colors, since not every reader takes a negative."""
    import segno

    rows = list(segno.make_qr(url).matrix_iter(border=2))
    if sys.stdout.encoding.lower().startswith("utf"):
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=()):
            line = "".join(_HALF_BLOCKS[pair] for pair in zip_longest(upper, lower, fillvalue=0))
            click.secho(line, fg=_BLACK, bg=_WHITE, color=True)
    else:
        for row in rows:
            squares = (click.style("  ", bg=_BLACK if dark else _WHITE) for dark in row)
            click.echo("".join(squares), color=True)


def announce(host: str, port: int, public_url: str | None, book_path: str | None) -> None:
    """Without the book's path, it prints nothing that must be kept out of a log."""
    if book_path:
        show_book(host, port, public_url, book_path)
    else:
        _show_address(host, port, public_url, "", "Phase 10 Scorekeeper is at")
        click.echo("For the link that opens the home book and its games, run: scorekeeper book")
    click.echo("Press Ctrl-C to stop.")


def show_book(host: str, port: int, public_url: str | None, path: str) -> None:
    _show_address(host, port, public_url, path, "Phase 10 Scorekeeper's home book is at")
    click.echo("It opens all the family's games. Guests join one game from its Invite screen.")


def _show_address(host: str, port: int, public_url: str | None, path: str, what: str) -> None:
    from scorekeeper.server.network import is_loopback, phone_hosts, phone_url

    likeliest, *others = phone_hosts(host)
    url = (public_url or phone_url(likeliest, port)) + path
    click.echo("Scan this with a phone on the same Wi-Fi:\n")
    show_qr_code(url)
    click.echo(f"\n{what} {url}")
    if not public_url and is_loopback(likeliest):
        click.echo("Only this computer can open that address.")
    if not public_url and others:
        click.echo("If phones cannot open that, try this computer's other addresses:")
        for other in others:
            click.echo(f"  {phone_url(other, port)}{path}")

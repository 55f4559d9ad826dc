"""What the commands show in a terminal."""

import io
import sys

import click


def escape_unprintable_letters() -> None:
    """Redirected output on Windows is cp1252, which has no Ł. It comes out as \\u0141."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def announce(host: str, port: int, public_url: str | None) -> None:
    import segno

    from ..server.network import phone_url

    url = public_url or phone_url(host, port)
    click.echo("Scan this with a phone on the same Wi-Fi:\n")
    # Half-block characters need a Unicode terminal; the plain form uses colors alone.
    compact = sys.stdout.encoding.lower().startswith("utf")
    segno.make_qr(url).terminal(compact=compact, border=2)
    click.echo(f"\nPhase 10 Scorekeeper is at {url}\nPress Ctrl-C to stop.")

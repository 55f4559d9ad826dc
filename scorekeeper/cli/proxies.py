"""Whose X-Forwarded-For and X-Forwarded-Proto the server believes."""

from ipaddress import ip_network

import click

from .installation import option

_NAMED = {"localhost": ("127.0.0.1", "::1"), "*": ("0.0.0.0/0", "::/0")}


def _networks(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> tuple[str, ...]:
    """uvicorn takes any text, and never matches what it cannot read."""
    networks: list[str] = []
    for word in " ".join(given).replace(",", " ").split():
        try:
            networks += _NAMED.get(word.lower()) or [str(ip_network(word, strict=False))]
        except ValueError:
            raise click.BadParameter(
                f"{word!r} is not localhost, an address such as 10.0.0.5, "
                "or a network such as 10.0.0.0/24"
            ) from None
    return tuple(networks)


trusted_proxy_option = option(
    "--trusted-proxy",
    multiple=True,
    callback=_networks,
    metavar="ADDRESS",
    help="Believe X-Forwarded-For and -Proto from these addresses or networks. "
    "With a loopback --host, the default is localhost.",
)


def trusted_proxies(given: tuple[str, ...], host: str) -> tuple[str, ...]:
    from scorekeeper.server.network import is_loopback

    return given or (_NAMED["localhost"] if is_loopback(host) else ())

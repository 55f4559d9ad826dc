"""Whose X-Forwarded-For and X-Forwarded-Proto the server believes."""

from .installation import option

trusted_proxy_option = option(
    "--trusted-proxy",
    multiple=True,
    metavar="ADDRESS",
    help="Believe X-Forwarded-For and -Proto from this address or network.",
)


def trusted_proxies(given: tuple[str, ...], host: str) -> tuple[str, ...]:
    return given

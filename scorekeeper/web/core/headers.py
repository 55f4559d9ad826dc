"""Headers that every response carries."""

import secrets

from flask import Flask, Response, g

_POLICY = (
    "default-src 'none'; connect-src 'self'; img-src 'self' blob:; "
    "manifest-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)


def init_app(app: Flask) -> None:
    app.after_request(_protect)


def nonce() -> str:
    """Marks the styles and the script that a page carries inside it."""
    return str(g.setdefault("nonce", secrets.token_urlsafe(12)))


def _protect(response: Response) -> Response:
    own = f"'nonce-{g.nonce}'" if "nonce" in g else None
    code = f"; script-src 'self' {own}; style-src {own}" if own else ""
    response.headers.extend(
        (
            ("Content-Security-Policy", _POLICY + code),
            # Addresses hold the links that open games.
            ("Referrer-Policy", "no-referrer"),
            ("X-Content-Type-Options", "nosniff"),
            ("X-Robots-Tag", "noindex"),
        )
    )
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response

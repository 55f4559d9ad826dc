"""Headers that every response carries."""

import secrets

from flask import Flask, Response, g

_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' blob:; "
    "manifest-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)


def init_app(app: Flask) -> None:
    app.after_request(_protect)


def style_nonce() -> str:
    return str(g.setdefault("style_nonce", secrets.token_urlsafe(12)))


def _protect(response: Response) -> Response:
    styles = f"; style-src 'nonce-{g.style_nonce}'" if "style_nonce" in g else ""
    response.headers.extend(
        (
            ("Content-Security-Policy", _POLICY + styles),
            # Addresses hold the links that open games.
            ("Referrer-Policy", "no-referrer"),
            ("X-Content-Type-Options", "nosniff"),
            ("X-Robots-Tag", "noindex"),
        )
    )
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response

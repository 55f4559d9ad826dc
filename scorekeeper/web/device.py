"""There are no accounts: a device is a random id in a signed, long-lived cookie."""

from datetime import timedelta

from flask import Flask, request, session
from flask.sessions import SecureCookieSessionInterface

from ..games.tokens import new_token


class Cookie(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        # Browsers drop a Secure cookie over plain http, which is what a home network has.
        return request.is_secure or app.config["PUBLIC_URL"] == f"https://{request.host}"


def init_app(app: Flask) -> None:
    app.session_interface = Cookie()
    app.config.update(
        SESSION_COOKIE_NAME="scorekeeper",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
    )


def known_device() -> str:
    """Empty for a browser that has never started or joined anything."""
    return str(session.get("device", ""))


def device() -> str:
    """This browser's id, made if need be. Calling this renews the cookie."""
    session.permanent = True
    return str(session.setdefault("device", new_token()))

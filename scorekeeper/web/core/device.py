"""There are no accounts: a device is a random id in a signed, long-lived cookie."""

from contextlib import suppress
from copy import deepcopy
from datetime import timedelta
from functools import lru_cache

from flask import Flask, Request, Response, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature, URLSafeTimedSerializer

from scorekeeper.games.core.host import host
from scorekeeper.games.core.tokens import new_token

from .urls import root

# The longest that browsers allow.
LIFETIME = timedelta(days=400)
REMEMBERED_COOKIES = 8192
# What a User-Agent header holds, and what people call that. The first that fits counts.
_MAKES = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Macintosh": "Mac",
    "Windows": "Windows",
    "Linux": "Linux",
}
_BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}


class Cookie(SecureCookieSessionInterface):
    """Flask's cookie without the server's clock, which on a laptop may be set to anything.

    Flask refuses a cookie that was signed in the future, and gives it a date to expire on.
    """

    def __init__(self) -> None:
        # Every live update brings its phone's cookie again. What that says can never change.
        self._read = lru_cache(REMEMBERED_COOKIES)(lambda app, text: self._signer(app).loads(text))

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        for name in (self.get_cookie_name(app), app.config["FORMER_COOKIE_NAME"]):
            if name in request.cookies:
                with suppress(BadSignature):
                    return self.session_class(deepcopy(self._read(app, request.cookies[name])))
        return self.session_class()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.accessed:
            response.vary.add("Cookie")
        if session.modified:
            response.set_cookie(
                self.get_cookie_name(app),
                self._signer(app).dumps(dict(session)),
                max_age=LIFETIME if session.permanent else None,
                path=root(),
                secure=self.get_cookie_secure(app),
                httponly=True,
                samesite="Lax",
            )

    def _signer(self, app: Flask) -> URLSafeTimedSerializer:
        signer = self.get_signing_serializer(app)
        assert signer, "The app always has a secret."
        return signer

    def get_cookie_secure(self, app: Flask) -> bool:
        # Browsers drop a Secure cookie over plain http, which is what a home network has.
        public = f"{host().public_url}/"
        return request.is_secure or public.startswith(f"https://{request.host}/")


def init_app(app: Flask) -> None:
    app.session_interface = Cookie()


def known_device() -> str:
    """Empty for a browser that has never started or joined anything."""
    return str(session.get("device", ""))


def device() -> str:
    """This browser's id, made if need be. Calling this renews the cookie."""
    session.permanent = True
    return str(session.setdefault("device", new_token()))


def phone_model() -> str | None:
    """Such as "iPhone, Safari", to tell a book's phones apart."""
    header = request.headers.get("User-Agent", "")
    found = (
        next((name for mark, name in names.items() if mark in header), None)
        for names in (_MAKES, _BROWSERS)
    )
    return ", ".join(filter(None, found)) or None

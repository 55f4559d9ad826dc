"""The one phone's identity and cookies. A service worker can neither set cookies nor see them."""

from flask import Flask, Request, Response
from flask.sessions import SecureCookieSession, SessionInterface, SessionMixin
from sqlalchemy import select
from werkzeug.http import parse_cookie

from scorekeeper.games.core.tokens import digest
from scorekeeper.store.models import SettingRow, db

_COOKIE = "cookie:"


class OnePhone(SessionInterface):
    """Every request is from the same device, so its identity lasts as long as its games do."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        secret = str(app.secret_key)
        return SecureCookieSession({key: digest(secret, key) for key in ("device", "csrf_token")})

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        pass


def stored_cookies() -> dict[str, str]:
    rows = db.session.scalars(select(SettingRow).where(SettingRow.name.startswith(_COOKIE)))
    return {row.name.removeprefix(_COOKIE): row.value for row in rows}


def store_cookie(header: str) -> None:
    for name, value in parse_cookie(header.partition(";")[0]).items():
        db.session.merge(SettingRow(name=_COOKIE + name, value=value))
    db.session.commit()

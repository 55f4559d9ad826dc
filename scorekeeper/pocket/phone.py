"""The one phone's identity and cookies. A service worker can neither set cookies nor see them."""

import json

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SessionInterface, SessionMixin
from sqlalchemy import select
from werkzeug.http import parse_cookie

from scorekeeper.games.core.tokens import digest
from scorekeeper.store.models import SettingRow, db

_COOKIE = "cookie:"
_NOTES = "notes"
_IDENTITY = ("device", "csrf_token")


class OnePhone(SessionInterface):
    """Every request is from the same device, so its identity lasts as long as its games do.

    Whatever else a view notes in the session is a cookie, which is written only when it changes.
    """

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        identity = {key: digest(str(app.secret_key), key) for key in _IDENTITY}
        return SecureCookieSession(_notes_in(request) | identity)

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        notes = {key: session[key] for key in session.keys() - {*_IDENTITY, "_permanent"}}
        if notes != _notes_in(request):
            response.set_cookie(_NOTES, json.dumps(notes))


def _notes_in(request: Request) -> dict[str, object]:
    return dict(json.loads(request.cookies.get(_NOTES, "{}")))


def stored_cookies() -> dict[str, str]:
    rows = db.session.scalars(select(SettingRow).where(SettingRow.name.startswith(_COOKIE)))
    return {row.name.removeprefix(_COOKIE): row.value for row in rows}


def store_cookie(header: str) -> None:
    for name, value in parse_cookie(header.partition(";")[0]).items():
        db.session.merge(SettingRow(name=_COOKIE + name, value=value))
    db.session.commit()

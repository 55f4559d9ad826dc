"""What went wrong, in words that say what to do next."""

import logging
from typing import Any

from flask import Flask, current_app, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from werkzeug.exceptions import HTTPException

from scorekeeper.games.core.errors import GoneError, StaleError
from scorekeeper.games.core.game import Role
from scorekeeper.games.core.host import other_phones
from scorekeeper.rules.errors import RuleError
from scorekeeper.store.backups import Backups, explain
from scorekeeper.store.damage import DamagedError

from ..text.nouns import error_words
from .responses import wants_json

logger = logging.getLogger(__name__)


def init_app(app: Flask) -> None:
    app.register_error_handler(RuleError, _broken_rule)
    app.register_error_handler(GoneError, _gone)
    app.register_error_handler(CSRFError, _unproven)
    for fault in (OperationalError, InterfaceError, PoolTimeoutError):
        app.register_error_handler(fault, _database_fault)
    app.register_error_handler(DamagedError, _damaged)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, _crash)


def problem(status: int, title: str, advice: str, passing: bool = False) -> ResponseReturnValue:
    """The page of a `passing` problem goes on asking, and gives way when that has passed."""
    if wants_json():
        return jsonify(error=advice), status
    in_game = "game" in g and g.phone.role is not Role.REMOVED
    page = render_template(
        "core/problem.html",
        title=title,
        advice=advice,
        our_fault=status >= 500,
        game=in_game and g.game,
        passing=passing and request.method == "GET" and status,
    )
    return page, status


def no_room_words() -> str:
    return str(
        _(
            "This phone's storage is full, or the browser refuses to use it. "
            "Free some space, then try again."
        )
    )


def _broken_rule(error: RuleError) -> ResponseReturnValue:
    status = 409 if isinstance(error, StaleError) else 422
    return problem(status, _("Nothing was changed"), error_words(error))


def _gone(_error: GoneError) -> ResponseReturnValue:
    advice = _("The game was deleted, or is not in this phone's book.")
    if other_phones():
        advice = _(
            "The game was deleted, its link was replaced, or this phone has not joined it. "
            "Ask someone at the table to tap Invite."
        )
    return problem(404, _("This game is not here"), advice, request.path.startswith("/g/"))


def _unproven(_error: CSRFError) -> ResponseReturnValue:
    advice = _("This page is out of date. Reload it and try again.")
    if other_phones():
        advice = _("This page is out of date, or cookies are blocked. Reload it and try again.")
    return problem(400, _("Nothing was changed"), advice)


def _fault(status: int, title: str, about_the_server: str) -> ResponseReturnValue:
    """A phone on its own has no server for anybody to see to."""
    alone = _("Please try again. If it keeps happening, download your games to keep them safe.")
    return problem(status, title, about_the_server if other_phones() else alone, status == 503)


def _database_fault(error: Any) -> ResponseReturnValue:
    cause = getattr(error, "orig", error)
    logger.error("The database failed: %s", cause)
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
    if code in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100"):
        advice = _("The server's disk is full or failing. Free some space, then try again.")
    elif code in ("SQLITE_BUSY", "55P03"):
        advice = _("Another program is holding the database. Try again in a moment.")
    else:
        advice = _("The server cannot reach its database. Try again in a moment.")
    return _fault(503, _("The games are out of reach"), advice)


def _damaged(damage: DamagedError) -> ResponseReturnValue:
    # Pages go on asking, so it is logged once. The server makes no more backups after this.
    if current_app.extensions.setdefault("damage", damage) is damage:
        logger.error("%s", explain(damage))
    if backup := damage.file and Backups(damage.file).latest():
        advice = _(
            "The server's database is damaged. Whoever runs the server can restore the backup "
            "%(name)s. The server's log says how.",
            name=backup.name,
        )
    else:
        advice = _("The server's database is damaged. The server's log says what to do.")
    return _fault(503, _("The games are out of reach"), advice)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    if status == 403:
        role = g.phone.role if "phone" in g else None
        # The host can let a removed phone back in.
        removed = role is Role.REMOVED
        return problem(403, _("This phone cannot do that"), _why_refused(role), passing=removed)
    if status in (404, 405):
        advice = _("Check the address, or start again from the home page.")
        return problem(status, _("There is no such page"), advice)
    advice = {
        413: _("That is too large. The limit is 16 MB for a file and 100 kB for a form."),
        429: _("That was tried too often from this network. Wait a while and try again."),
    }.get(status, _("That could not be understood. Reload the page and try again."))
    return problem(status, _("Nothing was changed"), advice)


def _why_refused(role: Role | None) -> str:
    if role is Role.REMOVED:
        return _("The host removed this phone. Ask them for a new link.")
    if role is Role.WATCHER:
        return _("This phone is only watching. Ask someone at the table for the join link.")
    if role is Role.HOST:
        return _("That is not part of this kind of game.")
    return _("That is for the host alone, or is not part of this kind of game.")


def _crash(error: Exception) -> ResponseReturnValue:
    # Flask's own line would name the path, and paths hold links.
    logger.error("%s failed", request.endpoint, exc_info=error)
    advice = _("Please try again. If it happens again, the server's log says why.")
    return _fault(500, _("Something went wrong"), advice)

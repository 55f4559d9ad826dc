"""How a game's views answer: with a page, a live update, or the outcome of a form."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask, Response, g, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import Field

from scorekeeper.games.core.events import Edit, Shift
from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.core.tokens import digest
from scorekeeper.games.digital import playing
from scorekeeper.games.phones import rematches
from scorekeeper.games.scoring import editing
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.sheet import Sheet

from ..text.nouns import error_words
from .device import known_device

STREAM = "text/event-stream"
JSON = "application/json"


class Form(FlaskForm):
    """The app checks the CSRF token of every POST, so no form needs a field for it."""

    class Meta:
        csrf = False


def init_app(app: Flask) -> None:
    app.before_request(_somebody_is_there)
    app.before_request(_nothing_new)


def wants_json() -> bool:
    return request.headers.get("Accept") == JSON


def show(template: str, **context: Any) -> ResponseReturnValue:
    """A game's page, whole or as the part that changes. After a POST, a form was refused."""
    accept = request.headers.get("Accept")
    refused = request.method == "POST"
    if refused and accept == JSON:
        return jsonify(error=" ".join(form_errors(context["form"]))), 422
    fragment = accept in (STREAM, JSON)
    context["rematch_on_offer"] = rematches.on_offer(g.game, known_device())
    html = render_template(template, game=g.game, phone=g.phone, fragment=fragment, **context)
    if accept == STREAM:
        return _event(f"data: {json.dumps(html, ensure_ascii=False)}\n\n")
    response = jsonify(html) if fragment else Response(html, 422 if refused else 200)
    # One address has three forms, and the back button must find the page in the cache.
    response.vary.add("Accept")
    if g.game.digital or fragment:
        response.headers["Cache-Control"] = "no-store"
    return response


def _somebody_is_there() -> None:
    if "game" in g and request.method == "GET":
        playing.watch(g.game)


def _nothing_new() -> Response | None:
    if "game" not in g or request.headers.get("Accept") != STREAM:
        return None
    up_to_date = request.args.get("since") == str(g.game.revision)
    return _event("event: heartbeat\ndata: \n\n") if up_to_date else None


def _event(text: str) -> Response:
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return Response(text, mimetype=STREAM, headers=headers)


def done(endpoint: str, **values: Any) -> ResponseReturnValue:
    """A form did its work. Go on to this page."""
    return go_to(url_for(endpoint, **values))


def go_to(location: str) -> ResponseReturnValue:
    if not wants_json():
        return redirect(location, 303)
    return jsonify(location=location, revision=g.game.revision + 1 if "game" in g else 0)


def seen() -> int:
    """The last event that the sender's screen showed."""
    return request.form.get("seen", 0, type=int)


def command(phone: Phone) -> str:
    """The same form from the same screen is the same command, however often it arrives."""
    values = sorted(pair for pair in request.form.items(multi=True) if pair[0] != "csrf_token")
    return digest(phone.id, request.path, values)


def edit_sheet(
    game: Game,
    phone: Phone,
    kind: Edit,
    change: Callable[[Sheet], Sheet],
    shift: Shift | None = None,
) -> None:
    editing.edit(game, phone, command(phone), seen(), kind, change, shift)


@contextmanager
def errors_shown_on(place: Form | Field) -> Iterator[None]:
    """Show a broken rule on the form or field, which keeps what was typed."""
    try:
        yield
    except RuleError as error:
        if isinstance(place, Field):
            place.errors = (*place.errors, error_words(error))
        else:
            place.form_errors.append(error_words(error))


def form_errors(form: Any) -> list[str]:
    """Every message in a form, however deep its fields are nested."""
    found = getattr(form, "errors", form)
    if isinstance(found, dict):
        found = list(found.values())
    if isinstance(found, list | tuple):
        return [message for part in found for message in form_errors(part)]
    return [str(found)]

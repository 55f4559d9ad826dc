"""Downloading a game or a whole book, and opening either from a file.

Game files need pydantic, which is slow to import, so the views that use them import them.
"""

import time
from datetime import UTC, datetime

from flask import Blueprint, Response, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext as _l
from flask_wtf.file import FileField

from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.files.copies import waiting_ids
from scorekeeper.rules.errors import RuleError

from ..core import limits
from ..core.access import file_keeper
from ..core.device import device, known_device
from ..core.responses import Form, done, errors_shown_on, seen, wants_json
from .downloads import download
from .spreadsheets import open_spreadsheet
from .steps import STEP_SECONDS

blueprint = Blueprint("files", __name__)

QUESTIONS_SHOWN = 5


class OpenForm(Form):
    file = FileField(_l("File"))


@blueprint.get("/g/<token:address>/game.json")
def game_file(game: Game, phone: Phone) -> Response:
    from scorekeeper.games.files import import_export

    return download(game, "json", import_export.export(game), "application/json")


@blueprint.get("/everything.json")
def everything() -> Response:
    """The whole file, or for the script that shows progress, the next piece of it."""
    from scorekeeper.games.files.everything import pieces

    name = f"phase10-everything-{datetime.now(UTC):%Y-%m-%d}.json"
    after, until, text = request.args.get("after", type=int), time.monotonic() + STEP_SECONDS, ""
    for piece in pieces(known_device(), after or 0):
        text += piece.text
        if after is not None and time.monotonic() > until:
            break
    if after is None:
        response = Response(text, mimetype="application/json")
        response.headers.set("Content-Disposition", "attachment", filename=name)
    else:
        response = jsonify(piece._asdict() | {"text": text, "name": name})
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.route("/open", methods=["GET", "POST"])
def open_file() -> ResponseReturnValue:
    form = OpenForm()
    device()
    if form.validate_on_submit():
        with errors_shown_on(form):
            return _open(form)
    if form.errors and wants_json():
        return jsonify(error=" ".join(form.form_errors)), 422
    page = render_template(
        "book/open.html", form=form, waiting=waiting_ids(device(), file_keeper())
    )
    return page, 422 if form.errors else 200


def _open(form: OpenForm) -> ResponseReturnValue:
    from scorekeeper.games.files.game_file import read
    from scorekeeper.games.files.kinds import Kind, kind_of

    from . import opened

    if not form.file.data:
        if "so_far" in request.form:
            return opened.page(opened.so_far())
        raise RuleError("Choose a file first.")
    limits.spend(limits.NEW_GAMES)
    content = form.file.data.read()
    limits.spend(limits.UPLOADED_KB, 1 + len(content) // 1000)
    match kind_of(content):
        case Kind.BOOK:
            return opened.open_part(content)
        case Kind.BACKUP:
            raise RuleError(
                "This is a database. On the computer that runs the app, take its games in with "
                "“scorekeeper merge” and the file's name."
            )
        case Kind.GAME:
            return opened.open_game(read(content))
        case _:
            return open_spreadsheet(content)


@blueprint.get("/open/copies")
def copies() -> ResponseReturnValue:
    from scorekeeper.games.files.updating import questions_about

    waiting = waiting_ids(known_device(), file_keeper())
    questions = questions_about(waiting[:QUESTIONS_SHOWN])
    return render_template("book/copies.html", questions=questions, waiting=waiting)


@blueprint.post("/g/<token:address>/copy")
def answer(game: Game, phone: Phone) -> ResponseReturnValue:
    from scorekeeper.games.files import updating

    updating.answer(game.address, device(), seen(), request.form.get("keep", ""))
    if waiting_ids(device(), file_keeper()):
        return done("files.copies")
    return done("records.history") if request.form.get("keep") == "both" else done("board.board")

"""Downloading a game, and opening one from a file.

Game files need pydantic, which is slow to import, so the views that use them import them.
"""

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext as _l
from flask_wtf.file import FileField

from scorekeeper.games.core.game import Game, Phone, load
from scorekeeper.rules.errors import RuleError

from ..core import limits
from ..core.device import device
from ..core.responses import Form, errors_shown_on, go_to
from ..core.urls import main_page_url
from .downloads import download

blueprint = Blueprint("files", __name__)


class OpenForm(Form):
    file = FileField(_l("Game file"))


@blueprint.get("/g/<token:address>/game.json")
def game_file(game: Game, phone: Phone) -> Response:
    from scorekeeper.games.files import import_export

    return download(game, "json", import_export.export(game), "application/json")


@blueprint.route("/open", methods=["GET", "POST"])
def open_file() -> ResponseReturnValue:
    form = OpenForm()
    device()
    if form.validate_on_submit():
        from scorekeeper.games.files import import_export
        from scorekeeper.games.files.game_file import read

        with errors_shown_on(form):
            if not form.file.data:
                raise RuleError("Choose a game file first.")
            limits.spend(limits.NEW_GAMES)
            content = form.file.data.read()
            limits.spend(limits.UPLOADED_KB, 1 + len(content) // 1000)
            address = import_export.open_file(read(content), device())
            return go_to(main_page_url(address, load(address).digital))
    return render_template("book/open.html", form=form), 422 if form.errors else 200

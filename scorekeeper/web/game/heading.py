"""Giving a game a name, a note or another date."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext as _l
from wtforms import HiddenField, StringField, TextAreaField

from scorekeeper.games.core.events import Edit
from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.core.tokens import digest
from scorekeeper.rules.names import tidy
from scorekeeper.rules.sheet import edits
from scorekeeper.rules.sheet.heading import FIRST_DAY, MAX_NOTE_LENGTH, MAX_TITLE_LENGTH

from ..core.responses import Form, done, edit_sheet, errors_shown_on, show
from ..core.today import typed_day

blueprint = Blueprint("heading", __name__, url_prefix="/g/<token:address>")


def day_field() -> StringField:
    return StringField(_l("Date"), render_kw={"type": "date", "min": FIRST_DAY, "required": True})


class HeadingForm(Form):
    title = StringField(_l("Name of the game"), render_kw={"maxlength": MAX_TITLE_LENGTH})
    note = TextAreaField(_l("Note"), render_kw={"maxlength": MAX_NOTE_LENGTH})
    day = day_field()
    # What the screen showed, so that a part left alone keeps what another phone wrote meanwhile.
    was_title = HiddenField()
    was_note = HiddenField()
    was_day = HiddenField()

    def changes(self) -> dict[str, Any]:
        typed = {part: tidy(self[part].data or "") for part in ("title", "note", "day")}
        changed = {part: text for part, text in typed.items() if text != self[f"was_{part}"].data}
        return {part: typed_day(text) if part == "day" else text for part, text in changed.items()}


@blueprint.route("/name", methods=["GET", "POST"])
def change(game: Game, phone: Phone) -> ResponseReturnValue:
    heading = game.sheet.heading
    now = {"title": heading.title, "note": heading.note, "day": game.day.isoformat()}
    form = HeadingForm(data=now | {f"was_{part}": text for part, text in now.items()})
    if form.validate_on_submit():
        with errors_shown_on(form):
            parts = form.changes()
            edit_sheet(game, phone, Edit.HEADING, lambda s: edits.change_heading(s, **parts))
            return done("board.board")
    return show("game/heading.html", form=form, basis=digest(now))

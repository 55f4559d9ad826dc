"""Who is at a table with real cards: names, seats, the deal, and people who come and go."""

from collections.abc import Callable

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext as _l
from wtforms import IntegerField, StringField

from ..games import inviting
from ..games.events import Kind
from ..games.game import Game, Phone
from ..rules import edits
from ..rules.scores import parse_points
from ..rules.sheet import MAX_START_POINTS, Sheet
from .pages import Form, blaming, done, edit_sheet, show

blueprint = Blueprint("players", __name__, url_prefix="/g/<token:address>")


class JoinerForm(Form):
    name = StringField(_l("Name"), default="")
    step = IntegerField(_l("Starts on"), default=0)
    points = StringField(_l("Starts with points"), default="")


class NameForm(Form):
    new_name = StringField(_l("Name"), default="")


def _moved(by: int) -> Callable[[Sheet, int], Sheet]:
    def move(sheet: Sheet, player: int) -> Sheet:
        seats = list(sheet.seats)
        place = seats.index(player)
        other = (place + by) % len(seats)
        seats[place], seats[other] = seats[other], player
        return edits.reseat(sheet, tuple(seats))

    return move


_CHANGES: dict[str, tuple[Kind, Callable[[Sheet, int], Sheet]]] = {
    "up": (Kind.RESEAT, _moved(-1)),
    "down": (Kind.RESEAT, _moved(1)),
    "deal": (Kind.DEALER, edits.choose_dealer),
    "sit_out": (Kind.SIT_OUT, edits.sit_out),
    "come_back": (Kind.COME_BACK, edits.come_back),
    "leave": (Kind.LEAVE, edits.leave),
}


@blueprint.route("/players", methods=["GET", "POST"])
def players(game: Game, phone: Phone) -> ResponseReturnValue:
    form = _joiner_form(game)
    if form.validate_on_submit():
        with blaming(form):
            name, step = form.name.data or "", form.step.data or 0
            points = parse_points(form.points.data or "", MAX_START_POINTS)
            edit_sheet(game, phone, Kind.JOIN, lambda sheet: edits.join(sheet, name, step, points))
            return done("board.board")
    return show("game/players.html", form=form, joiner=form)


@blueprint.post("/players/<int(max=99):player>")
def change(game: Game, phone: Phone, player: int) -> ResponseReturnValue:
    if player not in game.sheet.seats:
        abort(404)
    if (action := request.form.get("action", "")) in _CHANGES:
        kind, edit = _CHANGES[action]
        edit_sheet(game, phone, kind, lambda sheet: edit(sheet, player))
        return done("players.players")
    form = NameForm()
    with blaming(form):
        name = form.new_name.data or ""
        edit_sheet(game, phone, Kind.RENAME, lambda sheet: edits.rename(sheet, player, name))
        return done("players.players")
    return show("game/players.html", form=form, renamed=player, joiner=_joiner_form(game, None))


def _joiner_form(game: Game, *formdata: None) -> JoinerForm:
    step, points = edits.suggested_start(game.sheet)
    return JoinerForm(*formdata, step=step, points=str(points))


@blueprint.post("/who")
def say_who(game: Game, phone: Phone) -> ResponseReturnValue:
    inviting.say_who(game, phone, request.form.get("player", type=int))
    return done("board.board")

"""Who is at a table with real cards: names, seats, the deal, and people who come and go."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext as _l
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, IntegerField, StringField
from wtforms.validators import Optional

from scorekeeper.games.core.events import Edit
from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.phones import inviting
from scorekeeper.rules.names import name_key
from scorekeeper.rules.sheet import MAX_START_POINTS, Sheet, edits
from scorekeeper.rules.sheet.scores import parse_signed_points

from ..core.responses import Form, done, edit_sheet, errors_shown_on, show

blueprint = Blueprint("players", __name__, url_prefix="/g/<token:address>")


class StartForm(Form):
    step = IntegerField(_l("Starts on"), default=0)
    points = StringField(_l("Starts with points"), default="")
    minus = BooleanField(_l("Below zero"), false_values=("", "False"))

    def start(self, sheet: Sheet) -> tuple[int, int]:
        typed = (self.points.data or "") if sheet.variant.count_points else "0"
        return self.step.data or 0, parse_signed_points(typed, MAX_START_POINTS, self.minus.data)


class JoinerForm(StartForm):
    name = StringField(_l("Name"), default="")
    hand = IntegerField(_l("First hand"), [Optional()])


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


_CHANGES: dict[str, tuple[Edit, Callable[[Sheet, int], Sheet]]] = {
    "up": (Edit.RESEAT, _moved(-1)),
    "down": (Edit.RESEAT, _moved(1)),
    "deal": (Edit.DEALER, edits.choose_dealer),
    "sit_out": (Edit.SIT_OUT, edits.sit_out),
    "come_back": (Edit.COME_BACK, edits.come_back),
    "leave": (Edit.LEAVE, edits.leave),
    "deal_and_sit_out": (Edit.SIT_OUT, partial(edits.sit_out, dealt=True)),
    "deal_and_leave": (Edit.LEAVE, partial(edits.leave, dealt=True)),
}


@blueprint.route("/players", methods=["GET", "POST"])
def players(game: Game, phone: Phone) -> ResponseReturnValue:
    form = _joiner_form(game, request.args if "name" in request.args else request.form or None)
    name = form.name.data or ""
    returning = _gone_called(game.sheet, name)
    if request.method == "POST" and returning is not None:
        # The page that offers Come back also keeps what was typed, in case it is someone else.
        return done("players.players", **form.data)
    if form.validate_on_submit():
        with errors_shown_on(form):
            start, hand = form.start(game.sheet), form.hand.data
            edit_sheet(game, phone, Edit.JOIN, lambda sheet: edits.join(sheet, name, *start, hand))
            return done("board.board")
    opened = request.args.get("player", type=int)
    return show("scoring/players.html", form=form, joiner=form, returning=returning, opened=opened)


def _gone_called(sheet: Sheet, name: str) -> int | None:
    gone = {name_key(who.name): player for player, who in enumerate(sheet.players) if who.gone}
    return gone.get(name_key(name))


@blueprint.post("/players/<int(max=99):player>")
def change(game: Game, phone: Phone, player: int) -> ResponseReturnValue:
    if player not in game.sheet.seats:
        abort(404)
    if (action := request.form.get("action", "")) in _CHANGES:
        kind, edit = _CHANGES[action]
        edit_sheet(game, phone, kind, lambda sheet: edit(sheet, player))
        return done("board.board" if "back" in request.form else "players.players")
    return (_correct_start if action == "start_from" else _rename)(game, phone, player)


def _rename(game: Game, phone: Phone, player: int) -> ResponseReturnValue:
    form = NameForm()
    with errors_shown_on(form):
        name = form.new_name.data or ""
        edit_sheet(game, phone, Edit.RENAME, lambda sheet: edits.rename(sheet, player, name))
        return done("players.players")
    return show("scoring/players.html", form=form, opened=player, joiner=_joiner_form(game))


def _correct_start(game: Game, phone: Phone, player: int) -> ResponseReturnValue:
    form = StartForm()
    if form.validate_on_submit():
        with errors_shown_on(form):
            start = form.start(game.sheet)
            edit_sheet(game, phone, Edit.START_FROM, lambda s: edits.start_from(s, player, *start))
            return done("players.players")
    return show("scoring/players.html", form=form, opened=player, joiner=_joiner_form(game))


def _joiner_form(game: Game, typed: MultiDict[str, str] | None = None) -> JoinerForm:
    step, points = edits.suggested_start(game.sheet)
    return JoinerForm(typed, step=step, points=str(abs(points)), minus=points < 0)


@blueprint.post("/who")
def say_who(game: Game, phone: Phone) -> ResponseReturnValue:
    inviting.say_who(game, phone, request.form.get("player", type=int))
    return done("board.board")

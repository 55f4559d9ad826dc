"""Who holds each seat of a digital game, and the host's settings."""

from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import format_decimal
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from wtforms import BooleanField, SelectChoice, SelectField

from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.core.seat_plan import SeatPlan
from scorekeeper.games.digital import playing
from scorekeeper.games.digital import seats as seating

from ..core.access import allowed
from ..core.responses import Form, command, done, show

blueprint = Blueprint("seats", __name__, url_prefix="/g/<token:address>")


class SettingsForm(Form):
    no_hints = BooleanField(_l("No hints"))
    turn_seconds = SelectField(
        _l("Turn timer"),
        choices=lambda: [
            SelectChoice("0", _("Off")),
            SelectChoice("30", _("30 seconds")),
            SelectChoice("60", _("1 minute")),
            SelectChoice("120", _("2 minutes")),
        ],
        coerce=int,
        default=0,
    )
    pace = SelectField(
        _l("Computer speed"),
        choices=lambda: [
            SelectChoice("1.5", _("Slow")),
            SelectChoice("0.7", _("Normal")),
            SelectChoice("0.1", _("Fast")),
        ],
        coerce=float,
        default=0.7,
    )

    def offer_those_of(self, seat_plan: SeatPlan) -> None:
        """A game file can hold a timer or a speed that is not among the usual ones."""
        seconds, pace = seat_plan.turn_seconds, seat_plan.pace
        _offer(self.turn_seconds, seconds, _("%(seconds)s s", seconds=seconds))
        _offer(self.pace, pace, _("A move every %(seconds)s s", seconds=format_decimal(pace)))

    def settings(self) -> dict[str, Any]:
        hints = not self.no_hints.data
        return {"hints": hints, "turn_seconds": self.turn_seconds.data, "pace": self.pace.data}


def _offer(field: SelectField, value: float, label: str) -> None:
    usual = [SelectChoice(choice.value, choice.label) for choice in field.iter_choices()]
    if value not in (float(choice.value) for choice in usual):
        field.choices = [*usual, SelectChoice(str(value), label)]


@blueprint.route("/seats", methods=["GET", "POST"])
def seats(game: Game, phone: Phone) -> ResponseReturnValue:
    assert game.seat_plan, "Access is refused for any other game."
    form = SettingsForm(obj=game.seat_plan, no_hints=not game.seat_plan.hints)
    form.offer_those_of(game.seat_plan)
    if form.validate_on_submit():
        playing.change_settings(game, **form.settings())
        return done("play.table")
    return show("play/seats.html", form=form)


@blueprint.post("/seats/<int(max=99):player>")
def give(game: Game, phone: Phone, player: int) -> ResponseReturnValue:
    unnamed = game.name(_seated(game, player)) == _("Player %(number)s", number=player + 1)
    seating.give_seat(game, phone, player, request.form.get("to", ""), unnamed)
    return done("play.table")


@blueprint.post("/sit/<int(max=99):player>")
def sit_down(game: Game, phone: Phone, player: int) -> ResponseReturnValue:
    seating.sit_down(game, phone, _seated(game, player), request.form.get("name", ""))
    return done("play.table")


@blueprint.get("/seat")
def own(game: Game, phone: Phone) -> ResponseReturnValue:
    return show("play/own_seat.html")


@blueprint.post("/leave")
def leave(game: Game, phone: Phone) -> ResponseReturnValue:
    seating.leave(game, phone)
    return done("play.table")


@blueprint.post("/ask-back/<int(max=99):player>")
def ask_back(game: Game, phone: Phone, player: int) -> ResponseReturnValue:
    seating.ask_back(game, phone, _seated(game, player))
    return done("play.table")


@blueprint.post("/rename/<int(max=99):player>")
def rename(game: Game, phone: Phone, player: int) -> ResponseReturnValue:
    name, anyone = request.form.get("name", ""), allowed("seats.give", game, phone)
    seating.rename(game, phone, command(phone), _seated(game, player), name, anyone)
    return done("play.table")


def _seated(game: Game, player: int) -> int:
    if player not in game.sheet.seats:
        abort(404)
    return player

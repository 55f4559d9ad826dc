"""The ways into the lesson and the deal of the day, and that deal's results."""

from datetime import date, timedelta

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from flask_babel import ngettext
from wtforms import StringField

from scorekeeper.games.book import fixed_games
from scorekeeper.games.book.fixed_games import Result
from scorekeeper.games.core.game import Game
from scorekeeper.games.digital.fixed_deals import day_on
from scorekeeper.rules.variants import Variant

from ..core import limits
from ..core.device import device, known_device
from ..core.responses import Form, done, errors_shown_on
from ..core.today import today
from ..text import numbers_dates

blueprint = Blueprint("fixed", __name__)


class DailyForm(Form):
    your_name = StringField(_l("Your name"), default="")


@blueprint.post("/learn")
def learn() -> ResponseReturnValue:
    limits.spend(limits.NEW_GAMES)
    address = fixed_games.start_lesson(device(), _("You"), today())
    return done("play.table", address=address)


@blueprint.route("/daily", methods=["GET", "POST"])
def daily() -> ResponseReturnValue:
    form, day = DailyForm(), today()
    if form.validate_on_submit():
        limits.spend(limits.NEW_GAMES)
        with errors_shown_on(form):
            address = fixed_games.start_daily(device(), form.your_name.data or "", day)
            return done("play.table", address=address)
    attempts = fixed_games.attempts_on(known_device(), day)
    own = [attempt for attempt in attempts if attempt.address]
    if not own and request.method == "GET":
        form.your_name.data = fixed_games.last_name(known_device())
    phase, levels = day_on(day)
    page = render_template(
        "play/daily.html",
        form=form,
        day=day,
        number=phase,
        phase=Variant((phase,)).phase(0),
        opponents=len(levels),
        attempts=attempts,
        own=own,
        yesterday=fixed_games.attempts_on(known_device(), day - timedelta(days=1)),
    )
    return page, 422 if form.errors else 200, {"Cache-Control": "no-store"}


def refuse_spoiler(game: Game) -> None:
    if fixed_games.would_spoil(game, known_device()):
        abort(redirect(url_for("fixed.daily", today=game.day), 303))


def result_words(result: Result) -> str:
    if result.went_out:
        return ngettext("Went out in %(num)s turn", "Went out in %(num)s turns", result.turns)
    points = ngettext("%(num)s point", "%(num)s points", result.points)
    phase = _("Made the phase") if result.made else _("No phase")
    return f"{phase}, {points}"


def words_to_share(name: str, day: date, result: Result) -> str:
    title = _("Phase 10 deal of the day, %(day)s", day=numbers_dates.day(day))
    return f"{title} · {name}: {result_words(result)}"

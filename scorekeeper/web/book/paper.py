"""Adding a finished game from paper, and correcting one."""

from contextlib import suppress
from typing import Any

import wtforms
from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.games import starting
from scorekeeper.games.core.errors import GoneError
from scorekeeper.games.core.events import Edit
from scorekeeper.games.core.game import Game, Phone, Role, visit
from scorekeeper.games.core.tokens import digest, new_token
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import tidy
from scorekeeper.rules.sheet import MAX_PLAYERS, MAX_START_POINTS, Sheet
from scorekeeper.rules.sheet.paper import corrected, paper_sheet
from scorekeeper.rules.sheet.scores import parse_signed_points
from scorekeeper.rules.variants import Variant

from ..core import limits
from ..core.device import device
from ..core.responses import Form, done, edit_sheet, errors_shown_on
from ..core.today import today, typed_day
from ..game.heading import day_field
from ..setup.real_cards import recent_names

blueprint = Blueprint("paper", __name__)

NOBODY = "nobody"


class PersonForm(wtforms.Form):
    called = wtforms.StringField(default="")
    total = wtforms.StringField(default="")
    phase = wtforms.StringField(default="")


class PaperForm(Form):
    day = day_field()
    people = wtforms.FieldList(
        wtforms.FormField(PersonForm), min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS
    )
    winner = wtforms.StringField(default="")
    # The same form again is the same game, and two games with one result are still two.
    seed = wtforms.StringField(default=new_token)

    def sheet(self, variant: Variant) -> Sheet:
        places, names, totals, phases = [], [], [], []
        for place, person in enumerate(self.people.data):
            name, total, phase = (tidy(person[part] or "") for part in ("called", "total", "phase"))
            if name:
                places.append(str(place))
                names.append(name)
                totals.append(_figure(name, total))
                phases.append(_figure(name, phase))
            elif total or phase or self.winner.data == str(place):
                raise RuleError("Player %(number)s needs a name.", number=place + 1)
        winner = places.index(self.winner.data) if self.winner.data in places else None
        sheet = paper_sheet(names, totals, winner, typed_day(self.day.data or ""), phases, variant)
        if winner is None and self.winner.data != NOBODY:
            raise RuleError("Choose who won.")
        return sheet


def _figure(name: str, text: str) -> int | None:
    try:
        return parse_signed_points(text, MAX_START_POINTS) if text else None
    except RuleError as cause:
        raise RuleError("%(place)s: %(cause)s", place=name, cause=cause) from None


@blueprint.route("/paper", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    added = _just_added()
    people = [{"called": player.name} for player in added.sheet.players] if added else []
    day = added.day if added else today()
    form = PaperForm(data={"day": day.isoformat(), "people": people})
    if form.validate_on_submit():
        with errors_shown_on(form):
            sheet = form.sheet(Variant())
            limits.spend(limits.NEW_GAMES)
            address = starting.start(sheet, device(), digest(device(), form.data))
            return done("paper.add", after=address)
    return _page(form, Variant(), added=added, basis=added.address if added else "")


def _just_added() -> Game | None:
    with suppress(GoneError):
        if address := tidy(request.args.get("after", "")):
            game, phone = visit(address, device())
            return game if game.sheet.paper and phone.role > Role.REMOVED else None
    return None


@blueprint.route("/g/<token:address>/paper", methods=["GET", "POST"])
def correct(game: Game, phone: Phone) -> ResponseReturnValue:
    form, variant = PaperForm(data=None if request.form else _fields_for(game)), game.sheet.variant
    if form.validate_on_submit():
        with errors_shown_on(form):
            typed = form.sheet(variant)
            edit_sheet(game, phone, Edit.PAPER, lambda sheet: corrected(sheet, typed))
            return done("board.board")
    return _page(form, variant, game=game, basis=game.seq)


def _fields_for(game: Game) -> dict[str, Any]:
    sheet, paper = game.sheet, game.sheet.paper
    assert paper, "Access is refused for any other game."
    people = [
        {
            "called": player.name,
            "total": "" if total is None else str(total),
            "phase": "" if step is None else str(step + 1),
        }
        for player, total, step in zip(sheet.players, paper.totals, paper.last_steps, strict=True)
    ]
    winner = NOBODY if paper.winner is None else str(paper.winner)
    return {"day": game.day.isoformat(), "people": people, "winner": winner}


def _page(form: PaperForm, variant: Variant, **context: Any) -> ResponseReturnValue:
    context |= {"recent": recent_names(), "nobody": NOBODY}
    page = render_template("book/paper.html", form=form, variant=variant, **context)
    return page, 422 if form.errors else 200

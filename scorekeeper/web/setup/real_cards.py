"""Setting up a game with real cards."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext as _l
from wtforms import FieldList, IntegerField, StringField

from scorekeeper.games import starting
from scorekeeper.games.book.listing import games_of
from scorekeeper.games.book.saved_lists import lists_of
from scorekeeper.games.core.game import load
from scorekeeper.games.core.seat_plan import SeatPlan
from scorekeeper.games.core.tokens import digest
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import name_key, tidy
from scorekeeper.rules.phase_lists import parse_list
from scorekeeper.rules.sheet import MAX_PLAYERS, Sheet, new_sheet
from scorekeeper.rules.variants import Variant

from ..core import limits
from ..core.device import device
from ..core.responses import done, errors_shown_on
from .variant_form import VariantForm, fields_for

blueprint = Blueprint("setup", __name__)

RECENT_NAMES = 12


class SetupForm(VariantForm):
    players = FieldList(StringField(), min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS)
    dealer = IntegerField(_l("First dealer"), default=-1)

    def sheet(self) -> Sheet:
        names = {place: tidy(name or "") for place, name in enumerate(self.players.data)}
        taken = [place for place, name in names.items() if name]
        if self.dealer.data != -1 and self.dealer.data not in taken:
            raise RuleError("The first dealer must be one of the players.")
        dealer = taken.index(self.dealer.data) if self.dealer.data in taken else 0
        return new_sheet([names[place] for place in taken], self.agreed(), dealer)


@blueprint.route("/new", methods=["GET", "POST"])
def setup() -> ResponseReturnValue:
    form = SetupForm(data=linked_list())
    if form.validate_on_submit():
        with errors_shown_on(form):
            return done("board.board", address=start_once(form, form.sheet()))
    page = render_template(
        "setup/real_cards.html", form=form, recent=recent_names(), saved=lists_of(device())
    )
    return page, 422 if form.errors else 200


def start_once(form: VariantForm, sheet: Sheet, seat_plan: SeatPlan | None = None) -> str:
    """The same form again is a double tap, and gets the same game, until that has been played."""
    limits.spend(limits.NEW_GAMES)
    origin = digest(device(), form.data)
    while len(load(address := starting.start(sheet, device(), origin, seat_plan)).log.events) > 1:
        origin = digest(origin)
    return address


def linked_list() -> dict[str, Any]:
    """A link can bring a list of phases to set-up, as `?phases=`."""
    text = request.args.get("phases")
    return fields_for(Variant(parse_list(text))) if text else {}


def recent_names() -> list[str]:
    names: dict[str, str] = {}
    for game in games_of(device()):
        if not game.summary["digital"]:
            for name in game.summary["names"]:
                names.setdefault(name_key(name), name)
    return list(names.values())[:RECENT_NAMES]

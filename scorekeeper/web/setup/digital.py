"""Setting up a digital game."""

from itertools import count
from typing import Any

import wtforms
from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from wtforms import SelectChoice

from scorekeeper.bots import LEVELS
from scorekeeper.games.book.listing import AS_HOST, DIGITAL, games_of
from scorekeeper.games.core.seat_plan import Holder, SeatPlan
from scorekeeper.games.digital.cast import computer_name
from scorekeeper.games.digital.seats import holders
from scorekeeper.games.starting import HOSTS_PHONE
from scorekeeper.rules.digital import check_digital
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import name_key, tidy
from scorekeeper.rules.seating import MAX_SEATS
from scorekeeper.rules.sheet import Sheet, new_sheet

from ..core.device import device
from ..play.seats import SettingsForm
from ..play.table_text import holder_words
from .head_start import HeadStarts, with_head_starts
from .new_game import NewGameForm, set_up

blueprint = Blueprint("play_setup", __name__)


def _holders() -> list[SelectChoice]:
    return [SelectChoice(holder, holder_words(holder)) for holder in ("", *holders())]


class OpponentForm(wtforms.Form):
    holder = wtforms.SelectField(choices=_holders, default="")
    called = wtforms.StringField(default="")


class PlayForm(NewGameForm, SettingsForm):
    digital = True
    your_name = wtforms.StringField(_l("Your name"), default="")
    opponents = wtforms.FieldList(
        wtforms.FormField(OpponentForm), min_entries=MAX_SEATS - 1, max_entries=MAX_SEATS - 1
    )
    starts = HeadStarts(MAX_SEATS)

    def table(self) -> tuple[Sheet, SeatPlan]:
        chosen = [("phone", tidy(self.your_name.data or ""))]
        for number, opponent in enumerate(self.opponents.data, 2):
            name = tidy(opponent["called"] or "")
            if opponent["holder"]:
                chosen.append((opponent["holder"], name))
            elif name:
                raise RuleError("Choose who plays seat %(number)s.", number=number)
        if len(chosen) < 2:
            raise RuleError("Choose at least one opponent.")
        seats = tuple(
            Holder(level=holder, ever_computer=True)
            if holder in LEVELS
            else Holder(HOSTS_PHONE if holder == "phone" else None)
            for holder, _name in chosen
        )
        # The last seat deals, so whoever set the game up plays first.
        sheet = new_sheet(_named(chosen), self.agreed(), dealer=len(chosen) - 1)
        check_digital(sheet.variant)
        taken = [0, *(place for place, seat in enumerate(self.opponents.data, 1) if seat["holder"])]
        return with_head_starts(sheet, self.starts.data, taken), SeatPlan(seats, **self.settings())


def _named(chosen: list[tuple[str, str]]) -> list[str]:
    names = [name for _holder, name in chosen]
    for place, (holder, name) in enumerate(chosen):
        if holder in LEVELS:
            names[place] = name or computer_name(holder, names)
        elif not name:
            spare = (_("Player %(number)s", number=n) for n in count(place + 1))
            taken = set(map(name_key, names))
            names[place] = next(other for other in spare if name_key(other) not in taken)
    return names


@blueprint.route("/play", methods=["GET", "POST"])
def setup() -> ResponseReturnValue:
    return set_up(PlayForm(**_defaults()), "setup/digital.html", "play.table")


def _defaults() -> dict[str, Any]:
    own = games_of(device(), DIGITAL, AS_HOST, limit=1)
    last_name = next((game.summary["names"][0] for game in own), "")
    level = request.args.get("level")
    opponent = {"holder": level if level in LEVELS else "medium"}
    return {"your_name": last_name, "opponents": [opponent]}

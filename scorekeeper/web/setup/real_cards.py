"""Setting up a game with real cards."""

from flask import Blueprint
from flask.typing import ResponseReturnValue
from flask_babel import lazy_gettext as _l
from wtforms import FieldList, IntegerField, StringField

from scorekeeper.games.book.listing import DIGITAL, games_of
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import name_key, tidy
from scorekeeper.rules.sheet import MAX_PLAYERS, Sheet, new_sheet

from ..core.device import device
from .head_start import HeadStarts, with_head_starts
from .new_game import NewGameForm, set_up

blueprint = Blueprint("setup", __name__)

RECENT_NAMES, RECENT_GAMES = 12, 50


class SetupForm(NewGameForm):
    players = FieldList(StringField(), min_entries=MAX_PLAYERS, max_entries=MAX_PLAYERS)
    dealer = IntegerField(_l("First dealer"), default=-1)
    starts = HeadStarts(MAX_PLAYERS)

    def table(self) -> tuple[Sheet, None]:
        names = {place: tidy(name or "") for place, name in enumerate(self.players.data)}
        taken = [place for place, name in names.items() if name]
        if self.dealer.data != -1 and self.dealer.data not in taken:
            raise RuleError("The first dealer must be one of the players.")
        dealer = taken.index(self.dealer.data) if self.dealer.data in taken else 0
        sheet = new_sheet([names[place] for place in taken], self.agreed(), dealer)
        return with_head_starts(sheet, self.starts.data, taken), None


@blueprint.route("/new", methods=["GET", "POST"])
def setup() -> ResponseReturnValue:
    return set_up(SetupForm(), "setup/real_cards.html", "board.board", recent=recent_names())


def recent_names() -> list[str]:
    names: dict[str, str] = {}
    for game in games_of(device(), ~DIGITAL, limit=RECENT_GAMES):
        for name in game.summary["names"]:
            names.setdefault(name_key(name), name)
    return list(names.values())[:RECENT_NAMES]

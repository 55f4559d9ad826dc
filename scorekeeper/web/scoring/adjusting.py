"""Moving a player to another phase, or adjusting their total, between hands."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, IntegerField, StringField
from wtforms.validators import Optional

from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.digital.hands import check_adjustment
from scorekeeper.games.scoring import editing
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.sheet import MAX_START_POINTS, Adjustment, edits
from scorekeeper.rules.sheet.scores import parse_signed_points
from scorekeeper.rules.standings import Status
from scorekeeper.rules.variants import Advance, Variant

from ..core.responses import Form, command, done, errors_shown_on, seen, show
from ..text.nouns import error_words

blueprint = Blueprint("adjusting", __name__, url_prefix="/g/<token:address>")


class AdjustForm(Form):
    step = IntegerField(validators=[Optional()])
    minus = BooleanField()
    points = StringField(default="")

    def adjustment(self, counted: bool) -> Adjustment:
        typed = (self.points.data or "").strip() if counted else ""
        points = parse_signed_points(typed or "0", MAX_START_POINTS, self.minus.data)
        if not (adjustment := Adjustment(points, self.step.data)):
            raise RuleError("That would change nothing.")
        return adjustment


def can_adjust(variant: Variant) -> bool:
    return variant.count_points or variant.advance is Advance.WHEN_MADE


@blueprint.route("/adjust/<int(max=99):player>", methods=["GET", "POST"])
def adjust(game: Game, phone: Phone, player: int) -> ResponseReturnValue:
    """With a `hand` in the address, it corrects the adjustment before that hand."""
    sheet, hand = game.sheet, request.args.get("hand", type=int)
    if player not in sheet.seats:
        abort(404)
    old = sheet.adjustment(hand or 0, player)
    form = AdjustForm(step=old.step, minus=old.points < 0, points=str(abs(old.points) or ""))
    if form.validate_on_submit():
        with errors_shown_on(form):
            removed = hand is not None and "remove" in request.form
            new = Adjustment() if removed else form.adjustment(sheet.variant.count_points)
            editing.adjust(game, phone, command(phone), seen(), player, new, hand, check_adjustment)
            return done("board.sheet")
    before = hand if hand and old else edits.hand_to_adjust(sheet, player)
    return show(
        "scoring/adjust.html",
        form=form,
        player=player,
        hand=before,
        correcting=bool(old),
        obstacle=_obstacle(game, before, bool(old)),
    )


def _obstacle(game: Game, hand: int, correcting: bool) -> str:
    try:
        if not correcting and game.standings.status is not Status.PLAYING:
            raise RuleError("This game is over.")
        check_adjustment(game, hand)
    except RuleError as error:
        return error_words(error)
    return ""

"""The big screen, which is read from across a room and which nobody is there to tap."""

import re

from flask import Blueprint, Response, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.games.core.errors import GoneError
from scorekeeper.games.core.game import Game, Phone, visit
from scorekeeper.games.digital.hands import current_hand
from scorekeeper.games.phones import evening, rematches

from ..core.device import known_device
from ..core.responses import JSON, STREAM, show
from ..core.urls import TokenConverter
from .commentary import commentary

blueprint = Blueprint("big_screen", __name__, url_prefix="/g/<token:address>")


@blueprint.get("/tv")
def race(game: Game, phone: Phone) -> ResponseReturnValue:
    # Until somebody plays in a rematch, the table may go back to the game before it.
    before = _came_from() if len(game.log.events) == 1 else None
    hand = current_hand(game)
    return show(
        "big_screen/digital.html" if hand else "big_screen/screen.html",
        # The whole room sees this screen, whichever seat its device holds.
        view=hand and hand.table.view(None),
        notes=hand and hand.fresh_notes,
        deserted=hand and game.seat_plan and hand.deserted(game.seat_plan),
        commentary=commentary(game),
        wins=evening.wins(game),
        before=before,
        go_back=before and not rematches.on_offer(before, known_device()),
    )


def _came_from() -> Game | None:
    """The game from which this screen followed a rematch."""
    address = request.args.get("after", "")
    if not re.fullmatch(TokenConverter.regex, address):
        return None
    try:
        return visit(address, known_device())[0]
    except GoneError:
        return None


@blueprint.after_request
def _back_from_a_deleted_rematch(response: Response) -> Response:
    """Only a whole page is sent back. A live update that is refused makes its page ask again."""
    whole_page = request.headers.get("Accept") not in (JSON, STREAM)
    if response.status_code == 404 and whole_page and (before := _came_from()):
        return make_response(redirect(url_for("big_screen.race", address=before.address), 303))
    return response

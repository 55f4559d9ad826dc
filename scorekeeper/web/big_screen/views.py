"""The big screen, which is read from across a room and which nobody is there to tap."""

import re
from contextlib import suppress

from flask import Blueprint, Response, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.games.core.errors import GoneError
from scorekeeper.games.core.game import Game, Phone, visit
from scorekeeper.games.digital.hands import current_hand
from scorekeeper.games.phones import evening, rematches

from ..core import access
from ..core.device import known_device
from ..core.responses import JSON, STREAM, show
from ..core.urls import TokenConverter
from .commentary import commentary

blueprint = Blueprint("big_screen", __name__, url_prefix="/g/<token:address>")

# How many unplayed rematches in a row a screen can find its way back through.
WAY_BACK = 5


@blueprint.get("/tv")
def race(game: Game, phone: Phone) -> ResponseReturnValue:
    # Until somebody plays in a rematch, the table may go back to a game before it.
    before = _came_from() if "after" in request.args and not rematches.touched(game) else []
    resumed = (n for n, old in enumerate(before, 1) if not rematches.on_offer(old, known_device()))
    hand = current_hand(game)
    return show(
        "big_screen/digital.html" if hand else "big_screen/screen.html",
        # The whole room sees this screen, whichever seat its device holds.
        view=hand and hand.table.view(None),
        notes=hand and hand.fresh_notes,
        deserted=hand and game.seat_plan and hand.deserted(game.seat_plan),
        commentary=commentary(game),
        wins=evening.wins(game),
        before=[old.address for old in before],
        go_back=_last_of(before[: next(resumed, 0)]),
    )


def _came_from() -> list[Game]:
    """The games from which this screen followed rematches, the earliest first."""
    games = []
    for address in request.args.getlist("after")[-WAY_BACK:]:
        if re.fullmatch(TokenConverter.regex, address):
            with suppress(GoneError):
                game, phone = visit(address, known_device())
                if access.allowed("big_screen.race", game, phone):
                    games.append(game)
    return games


def _last_of(games: list[Game]) -> str | None:
    """Its big screen, which remembers the others."""
    if not games:
        return None
    *earlier, last = (game.address for game in games)
    return url_for("big_screen.race", address=last, after=earlier)


@blueprint.after_request
def _back_from_a_deleted_rematch(response: Response) -> Response:
    """Only a whole page is sent back. A live update that is refused makes its page ask again."""
    whole_page = request.headers.get("Accept") not in (JSON, STREAM)
    if response.status_code == 404 and whole_page and (back := _last_of(_came_from())):
        return make_response(redirect(back, 303))
    return response

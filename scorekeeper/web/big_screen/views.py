"""The big screen, which is read from across a room and which nobody is there to tap."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from scorekeeper.games.core.game import Game, Phone

from ..core.responses import show

blueprint = Blueprint("big_screen", __name__, url_prefix="/g/<token:address>")


@blueprint.get("/tv")
def race(game: Game, phone: Phone) -> ResponseReturnValue:
    return show("scoring/big_screen.html")

"""The home page."""

from flask import Blueprint, render_template

from scorekeeper.games.book.cover import book_name
from scorekeeper.games.book.last_time import last_result, to_play_again
from scorekeeper.games.book.listing import lately, to_carry_on

from .core.device import known_device

blueprint = Blueprint("home", __name__)

UNFINISHED_SHOWN = 3


@blueprint.get("/")
def home() -> str:
    device = known_device()
    games = lately(device) if device else []
    return render_template(
        "home.html",
        book_name=book_name(device) if device else None,
        games=games,
        unfinished=to_carry_on(games)[:UNFINISHED_SHOWN],
        last=last_result(games),
        again=to_play_again(games, device),
    )

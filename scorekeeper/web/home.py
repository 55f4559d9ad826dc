"""The home page."""

from flask import Blueprint, render_template

from scorekeeper.games.book.listing import games_of, to_carry_on

from .core.device import known_device

blueprint = Blueprint("home", __name__)

UNFINISHED_SHOWN = 3


@blueprint.get("/")
def home() -> str:
    games = games_of(known_device()) if known_device() else []
    unfinished = to_carry_on(games)
    return render_template("home.html", unfinished=unfinished[:UNFINISHED_SHOWN], games=games)

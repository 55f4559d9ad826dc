"""The home page."""

from flask import Blueprint, render_template

from ..games.shelf import games_of
from .device import known_device

blueprint = Blueprint("home", __name__)

UNFINISHED_SHOWN = 3


@blueprint.get("/")
def home() -> str:
    games = games_of(known_device()) if known_device() else []
    unfinished = [game for game in games if game.summary["status"] != "finished"]
    return render_template("home.html", unfinished=unfinished[:UNFINISHED_SHOWN], games=games)

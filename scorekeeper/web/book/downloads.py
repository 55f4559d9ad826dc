"""A game's file, as the browser saves it."""

from flask import Response

from scorekeeper.games.core.game import Game


def download(game: Game, extension: str, content: bytes, mimetype: str) -> Response:
    name = f"phase10-{game.day}-{game.uid[:6]}"
    response = Response(content, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=f"{name}.{extension}")
    return response

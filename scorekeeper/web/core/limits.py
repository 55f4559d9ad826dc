"""Limits on how much one request may hold, and how often one address may do something."""

from flask import Flask, abort, request

from scorekeeper.games.core.host import Rate, host
from scorekeeper.games.files import MAX_FILE_BYTES
from scorekeeper.games.files.spreadsheets import MAX_GAMES

MAX_FORM_BYTES = 100_000
NEW_GAMES = Rate(2000, minutes=60)
UPLOADED_KB = Rate(100_000, minutes=60)
# An intricate phase's odds take most of a second.
ODDS = Rate(300, minutes=10)
WRONG_CODES = Rate(20, minutes=10)


def init_app(app: Flask) -> None:
    app.before_request(_limit_size)


def most_bytes(path: str) -> int:
    return MAX_FILE_BYTES + 10_000 if path in ("/open", "/spreadsheet") else MAX_FORM_BYTES


def _limit_size() -> None:
    # Flask's MAX_FORM_MEMORY_SIZE covers multipart forms alone.
    request.max_content_length = most_bytes(request.path)
    if request.path == "/spreadsheet":
        # Its form carries the whole spreadsheet, and up to two answers for each game.
        request.max_form_memory_size = request.max_content_length
        request.max_form_parts = 2 * MAX_GAMES + 10


def refuse_if_spent(rate: Rate) -> None:
    if not host().has_left(rate, str(request.remote_addr)):
        abort(429)


def spend(rate: Rate, cost: int = 1) -> None:
    if not host().spend(rate, str(request.remote_addr), cost):
        abort(429)

"""Limits on how much one request may hold, and how often one address may do something."""

from flask import Flask, abort, current_app, request
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from scorekeeper.games.files.game_file import MAX_FILE_BYTES

MAX_FORM_BYTES = 100_000
# Each process counts these for itself.
NEW_GAMES = parse("2000 per hour")
UPLOADED_KB = parse("100000 per hour")
# An intricate phase's odds take most of a second.
ODDS = parse("300 per 10 minutes")
WRONG_CODES = parse("20 per 10 minutes")


def init_app(app: Flask) -> None:
    app.extensions["limits"] = FixedWindowRateLimiter(MemoryStorage())
    app.before_request(_limit_size)


def most_bytes(path: str) -> int:
    return MAX_FILE_BYTES + 10_000 if path == "/open" else MAX_FORM_BYTES


def _limit_size() -> None:
    # Flask's MAX_FORM_MEMORY_SIZE covers multipart forms alone.
    request.max_content_length = most_bytes(request.path)


def refuse_if_spent(limit: RateLimitItem) -> None:
    if not current_app.extensions["limits"].test(limit, str(request.remote_addr)):
        abort(429)


def spend(limit: RateLimitItem, cost: int = 1) -> None:
    if not current_app.extensions["limits"].hit(limit, str(request.remote_addr), cost=cost):
        abort(429)

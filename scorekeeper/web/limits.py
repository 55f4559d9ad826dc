"""Limits on how often one address may do something, counted in each process."""

from flask import Flask, abort, current_app, request
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

NEW_GAMES = parse("300 per hour")
WRONG_CODES = parse("20 per 10 minutes")


def init_app(app: Flask) -> None:
    app.extensions["limits"] = FixedWindowRateLimiter(MemoryStorage())


def refuse_if_spent(limit: RateLimitItem) -> None:
    if not current_app.extensions["limits"].test(limit, str(request.remote_addr)):
        abort(429)


def spend(limit: RateLimitItem) -> None:
    if not current_app.extensions["limits"].hit(limit, str(request.remote_addr)):
        abort(429)

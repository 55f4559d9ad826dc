"""The day on the calendar of the phone that is asking, and a date that it typed."""

from contextlib import suppress
from datetime import date, datetime, timedelta

from flask import request

from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.names import tidy
from scorekeeper.rules.sheet import Heading


def today() -> date:
    """static/js/core/today.js sends it. Without that, the server is most likely in the house."""
    with suppress(RuleError):
        return _written(request.values.get("today", ""))
    return datetime.now().astimezone().date()


def typed_day(text: str) -> date:
    day = _written(text)
    # Somewhere it is tomorrow already.
    if day > today() + timedelta(days=1):
        raise RuleError("That date is in the future.")
    return day


def _written(text: str) -> date:
    try:
        day = date.fromisoformat(tidy(text))
    except ValueError:
        raise RuleError("Choose a date, or type one such as 2024-12-31.") from None
    Heading(day=day).check()
    return day

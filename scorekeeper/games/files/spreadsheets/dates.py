"""Dates as spreadsheets write them in our languages."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import cache
from typing import Any

from babel.dates import get_day_names, get_month_names
from dateutil.parser import parser, parserinfo

from scorekeeper.rules.names import plain

_LANGUAGES = ("en", "de", "es")
_TIME = re.compile(r"(?:[\s,]+|(?<=\d)t)\d\d?:\d\d.*")
_EITHER_WAY = re.compile(r"\D*(\d\d?)\W+(\d\d?)\W+(\d\d|\d{4})\D*")
_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")
_LONGEST = 60


class Order(StrEnum):
    DAY_FIRST = "day"
    MONTH_FIRST = "month"


Days = dict[Order, date]


def days_in(text: str, epoch: date | None = None) -> Days:
    """The day under each order that gives one. With an `epoch`, a number is a date serial."""
    text = _TIME.sub("", plain(text[:_LONGEST]))
    if serial := _SERIAL.fullmatch(text):
        return dict.fromkeys(Order, epoch + timedelta(int(serial[1]))) if epoch else {}
    if re.fullmatch(r"\d{0,7}", text):
        return {}
    if not (both := _EITHER_WAY.fullmatch(text)):
        day = _whole_date(text, day_first=False)
        return dict.fromkeys(Order, day) if day else {}
    found = {}
    for order, written in zip(Order, both.groups(), strict=False):
        day = _whole_date(text, order is Order.DAY_FIRST)
        # The parser would rather swap the numbers than refuse them.
        if day and day.day == int(written):
            found[order] = day
    return found


def _whole_date(text: str, day_first: bool) -> date | None:
    """The parser fills in what is missing, so a whole date is one that no filling changes."""
    with suppress(ValueError, ArithmeticError):
        one, other = (
            _parser().parse(text, filling, ignoretz=True, dayfirst=day_first).date()
            for filling in (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 2, tzinfo=UTC))
        )
        return one if one == other else None
    return None


@cache
def _parser() -> parser:
    def spellings(names_in: Callable[..., Any], number: int) -> set[str]:
        return {
            plain(names_in(width, locale=language)[number]).rstrip(".")
            for width in ("wide", "abbreviated")
            for language in _LANGUAGES
        }

    months = [spellings(get_month_names, month) for month in range(1, 13)]
    # Excel's own, Austria's and South America's.
    for month, more in ((1, {"janner"}), (3, {"mrz", "maerz"}), (9, {"set", "setiembre"})):
        months[month - 1] |= more
    # In Spanish, "mar" is March before it is Tuesday.
    weekdays = [spellings(get_day_names, day).difference(*months) for day in range(7)]

    class Words(parserinfo):
        JUMP = [*parserinfo.JUMP, "de", "del", "den"]  # noqa: RUF012
        MONTHS: Any = [tuple(each) for each in months]  # noqa: RUF012
        WEEKDAYS: Any = [tuple(each) for each in weekdays]  # noqa: RUF012

    return parser(Words())

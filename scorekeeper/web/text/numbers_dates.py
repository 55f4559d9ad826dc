"""Numbers and dates as the reader writes them."""

import time
from datetime import UTC, datetime

from babel.dates import format_date
from flask_babel import format_decimal, format_percent, get_locale

MINUS = "\N{MINUS SIGN}"


def signed(points: int, plus: bool = False) -> str:
    """Any points that can be below zero. static/js/scoring/known-entries.js writes them alike."""
    return f"{MINUS}{-points}" if points < 0 else f"{'+' * plus}{points}"


def figure(number: float, decimals: int = 0) -> str:
    pattern = f"#,##0.{'0' * decimals}" if decimals else "#,##0"
    return str(format_decimal(number, pattern)).replace("-", MINUS)


def share(part: int, whole: int) -> str:
    return str(format_percent(part / whole))


def day(moment: float) -> str:
    """In the server's time zone. static/js/book/days.js moves it to the phone's."""
    return format_date(_moment(moment).astimezone(), locale=get_locale())


def instant(moment: float) -> str:
    return _moment(moment).isoformat(timespec="seconds")


def _moment(seconds: float) -> datetime:
    # A game file can claim any date, and not every system can name one before 1970.
    return datetime.fromtimestamp(min(max(seconds, 24 * 3600), time.time()), UTC)

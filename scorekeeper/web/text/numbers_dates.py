"""Numbers and dates as the reader writes them."""

import time
from datetime import UTC, date, datetime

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


def day(on: date) -> str:
    return format_date(on, locale=get_locale())


def instant(moment: float) -> str:
    return datetime.fromtimestamp(min(moment, time.time()), UTC).isoformat(timespec="seconds")

"""A game's date, which is the same for every reader."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from typing import Any


def day_at(moment: float) -> date:
    """For a sheet with no date, from when its game began. In UTC, so that no reader differs."""
    return datetime.fromtimestamp(max(moment, 0), UTC).date()


def day_of(row: Any) -> date:
    """Of a listed game: anything with a `summary` and a `created_at`."""
    written = row.summary.get("day")
    return date.fromisoformat(written) if written else day_at(row.created_at)


def with_their_days(rows: Iterable[Any]) -> list[tuple[date, Any]]:
    """Listed games with their days, the oldest first. Those of one day go by when they began."""
    dated = sorted((day_of(row), row.created_at, row.id, row) for row in rows)
    return [(day, row) for day, _began, _id, row in dated]


def in_order_of_days(rows: Iterable[Any]) -> list[Any]:
    return [row for _day, row in with_their_days(rows)]

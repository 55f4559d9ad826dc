"""The score sheet's events held rules, players and entries as lists. Now they hold them by key."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_BATCH = 2000
_EVENTS = sa.table(
    "events", sa.column("game_id"), sa.column("seq"), sa.column("deal"), sa.column("data", sa.JSON)
)
# Each list's places, with the values that are left out.
_KEYS: dict[str, dict[str, Any]] = {
    "variant": dict.fromkeys(["phases", "advance", "wild_points", "must_discard"]),
    "entry": {"points": 0, "made": False, "step": None, "sat_out": False},
    "player": {
        "name": None,
        "joined": 1,
        "start_step": 0,
        "start_points": 0,
        "left": None,
        "breaks": [],
    },
}


def upgrade() -> None:
    connection, columns = op.get_bind(), _EVENTS.c
    key = sa.tuple_(columns.game_id, columns.seq)
    sheets = sa.select(_EVENTS).where(columns.deal == 0).order_by(*key.clauses).limit(_BATCH)
    rewrite = sa.update(_EVENTS).where(
        columns.game_id == sa.bindparam("game"), columns.seq == sa.bindparam("event")
    )
    last = (0, 0)
    while rows := connection.execute(sheets.where(key > last)).all():
        keyed = [{"game": r.game_id, "event": r.seq, "data": _keyed_event(r.data)} for r in rows]
        connection.execute(rewrite, keyed)
        last = (rows[-1].game_id, rows[-1].seq)


def _keyed_event(data: dict[str, Any]) -> dict[str, Any]:
    for change in data["changes"]:
        change[3:] = [_keyed(change[0], value) for value in change[3:]]
    if said := data.get("said"):
        said["entries"] = {player: _keyed("entry", e) for player, e in said["entries"].items()}
    return data


def _keyed(field: str, value: Any) -> Any:
    if field not in _KEYS or value is None:
        return value
    places = zip(_KEYS[field].items(), value, strict=True)
    return {name: held for (name, usual), held in places if held != usual}

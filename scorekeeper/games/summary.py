"""What lists of games show, kept on the game's row so that a list needs no replay."""

from typing import Any

from .log import Log
from .seating import Seating


def summary_of(log: Log, seating: Seating | None) -> dict[str, Any]:
    table = log.standings
    return {
        "digital": seating is not None,
        "status": table.status,
        "hands": table.hands_counted,
        "names": [standing.name for standing in table.players],
        "leaders": [standing.name for standing in table.players if standing.rank == 1],
    }

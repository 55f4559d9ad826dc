"""A tap as static/js/outbox/outbox.js sends it. Pydantic would be slow to import for this."""

import json
import math
from typing import Any

from flask import abort

from scorekeeper.games.core.events import Entries
from scorekeeper.games.scoring.entering import Tap
from scorekeeper.rules.sheet import MAX_PLAYERS

from .keypad import parse_code

_MAX_ID = 64
_USUAL = {"sure": False, "seen": None, "guessed": False, "waited": 0, "terms": None}


def read_tap(body: bytes) -> tuple[str, Tap]:
    """With its id, which a repeat of it shares. Anything else is a bad request."""
    try:
        sent = _USUAL | _only(json.loads(body.decode()), dict)
        tap_id, hand = _text(sent["id"]), _only(sent["hand"], int)
        entries, expected = _codes(sent["entries"]), _codes(sent["expected"])
        sure, guessed = _only(sent["sure"], bool), _only(sent["guessed"], bool)
        seen = _only(sent["seen"], int, type(None))
        terms = _only(sent["terms"], str, type(None))
        waited = float(_only(sent["waited"], int, float))
    except (KeyError, OverflowError, RecursionError, ValueError):
        abort(400)
    if len(tap_id) > _MAX_ID or not 0 <= waited < math.inf:
        abort(400)
    return tap_id, Tap(
        hand, _parsed(entries), _parsed(expected), sure, seen, guessed, waited, terms
    )


def _only(value: Any, *types: type) -> Any:
    # To `isinstance`, true would be a number.
    if type(value) not in types:
        raise ValueError
    return value


def _text(value: object) -> str:
    """JSON can spell half of a character, which does not encode."""
    return str.encode(_only(value, str)).decode()


def _codes(value: Any) -> dict[int, str]:
    if len(_only(value, dict)) > MAX_PLAYERS or not all(map(str.isascii, value)):
        raise ValueError
    return {int(player): _text(code) for player, code in value.items()}


def _parsed(codes: dict[int, str]) -> Entries:
    return {player: parse_code(code) for player, code in codes.items()}

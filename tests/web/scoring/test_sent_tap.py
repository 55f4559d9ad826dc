import json

import pytest
from werkzeug.exceptions import BadRequest

from scorekeeper.games.scoring.entering import Tap
from scorekeeper.rules.sheet import Entry
from scorekeeper.web.scoring.sent_tap import read_tap

LEAST = {"id": "a" * 64, "hand": 2, "entries": {"1": "x85"}, "expected": {"1": ""}}
WRONG = {
    "id": [7, None, "a" * 65, "\ud800"],
    "hand": ["2", 2.5, True, None],
    "entries": [[], None, {"Ana": "m0"}, {"٣": "m0"}, {"0": 5}, {"0": None}, {"0": "\ud800"}],
    "expected": ["m0", dict.fromkeys(range(13), "m0"), {"9" * 5000: "m0"}],
    "sure": [1, "true", None],
    "seen": ["3", 3.5, False],
    "guessed": [0, None],
    "waited": [-1, "1", True, None, float("nan"), float("inf"), 10**400],
}


def sent(**more):
    return json.dumps(LEAST | more).encode()


def test_a_tap_is_read_with_or_without_its_optional_parts():
    least = (2, {1: Entry(85)}, {1: None})
    assert read_tap(sent()) == read_tap(sent(seen=None, other=1)) == (LEAST["id"], Tap(*least))
    assert read_tap(sent(sure=True, seen=4, waited=1.5))[1] == Tap(*least, True, 4, False, 1.5)
    assert read_tap(sent(guessed=True))[1] == Tap(*least, guessed=True)


def test_anything_else_is_a_bad_request():
    bodies = [b"", b"[]", b"null", b"\xff", b"[" * 99_000, sent().decode().encode("utf-16")]
    bodies += [sent(**{key: value}) for key, values in WRONG.items() for value in values]
    bodies += [sent().replace(f'"{key}"'.encode(), b'"other"') for key in LEAST]
    for body in bodies:
        with pytest.raises(BadRequest):
            read_tap(body)

"""Every route, given nonsense, from each role: never a 500, and never another table's data."""

import json
import re
from random import Random

import pytest

from tests.support.checkout import ROOT
from tests.support.databases import on_both_databases
from tests.support.decks import deal_next, move, start_digital
from tests.support.person import JSON, STREAM
from tests.support.phones import guest_of

NONSENSE = [
    *("", " ", "0", "1", "2", "-1", "1.5", "nan", "9" * 30, "9" * 5000, "²", "٣", "y", "\x00"),
    *("a\x00b", "\r\n", "%s%(x)s{0}", "<i>", "' OR 1=1 --", "../..", "😀" * 50, "x" * 3000),
    *("own:", "own:set 3;run 99", "run 7", "R7 W W", "lay 0 W / W", "hit W 9 9", "discard S 9"),
    *("1.1", "m5@99", "open", "easy", "leave", "random", "chosen", "any_order", "Ana", "de"),
]
SENSE = {"players-0": "Ana", "players-1": "Ben", "opponents-0-holder": "easy", "rows-0-player": 0}
SENSE |= {"seen": 99, "position": "1.1", "points": "5"}


def field_names():
    """Every name that a template or a view mentions, so that a new field is covered unasked."""
    sources = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("scorekeeper/web/**/*.py")]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    named = r'name="([\w-]+)"|(?:args|form|values)\.get(?:list)?\("(\w+)"|(\w+) = [\w.]+Field\('
    names = {"".join(found) for found in re.findall(named, text)} - {"csrf_token"}
    rows = {f"rows-0-{name}" for name in ("points", "made", "step", "expected", "sat_out")}
    return sorted({*names, *rows, *SENSE, "opponents-0-called", "since", "language"})


def routes(app, game):
    for rule in app.url_map.iter_rules():
        path = rule.rule.replace("/g/<token:address>/", game)
        path = re.sub(r"<any\(.*?>", "join", path)
        for method in sorted(rule.methods & {"GET", "POST"}):
            if rule.endpoint not in ("more.delete", "more.rematch"):
                yield method, re.sub("<[^>]*>", "1", path)


@on_both_databases
@pytest.mark.parametrize("kind", ["cards", "digital"])
def test_nonsense_in_any_field_gets_an_answer(app, ana, person, monkeypatch, kind):
    person().start("Zebedee", "Zelda")
    deal_next(monkeypatch)
    if kind == "cards":
        ana.start("Ana", "Ben", "Cy")
        ana.score("m0 x50 m5")
    else:
        start_digital(ana, ("phone", "Ben"))
        move(ana, "draw")
    player, watcher = guest_of(ana, person), guest_of(ana, person, "watch")
    rng, names = Random(kind), field_names()
    for method, path in routes(app, ana.game):
        for phone in (person(), watcher, player, *[ana] * 7):
            fields = SENSE | {
                name: rng.choice(NONSENSE) for name in rng.sample(names, rng.choice((8, 30)))
            }
            where = {"data" if method == "POST" else "params": fields}
            headers = {"X-CSRFToken": phone.token, **rng.choice(({}, {}, JSON, STREAM))}
            reply = phone.http.request(
                method, path, headers=headers, follow_redirects=False, **where
            )
            assert reply.status_code < 500, (method, path, fields)
            assert "Zebedee" not in reply.text


@on_both_databases
def test_nonsense_from_the_key_pad_is_refused_and_changes_nothing(ana):
    ana.start()
    good = {"id": "a", "hand": 1, "entries": {"0": "m0"}, "expected": {}}
    bodies = ["", "null", "[]", "{" * 50_000, "[" * 50_000, '{"id": "\\ud800"}', b"\xff\xfe"]
    bodies += [
        json.dumps(good | change)
        for change in (
            *({"hand": hand} for hand in (0, -1, 2, 10**30, 1.5, None, "x")),
            *({"entries": {player: "m5"}} for player in ("2", "-1", "9" * 30, "x")),
            *({"entries": {"0": code}} for code in (5, None, [], "m٣", "m5\n", "x9999999")),
            {"entries": dict.fromkeys(range(13), "m5")},
            {"id": "x" * 65},
            {"expected": {"0": "?"}},
        )
    ]
    for body in bodies:
        reply = ana.http.post(
            ana.game + "entries", content=body, headers={**JSON, "X-CSRFToken": ana.token}
        )
        assert (reply.status_code in (400, 409, 422), "error" in reply.json()) == (True, True), body
    assert "The game started." in ana.read("changes")
    assert "Hand 1" not in ana.read("changes")


def test_an_oversized_form_is_refused_with_the_limit(ana):
    reply = ana.start("A" * 200_000, "Ben")
    assert (reply.status_code, "100 kB for a form" in reply.text) == (413, True)

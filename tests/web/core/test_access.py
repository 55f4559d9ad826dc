"""Every route under a game's address, from every role, in each kind of game."""

import re

import pytest

from scorekeeper.web.core.access import PLAYERS, RULES
from tests.support.books import sharer_of
from tests.support.decks import deal_next, play_hand, start_digital
from tests.support.person import JSON, STREAM, attribute
from tests.support.phones import code_of, tv_code_of

ROLES = ["stranger", "removed", "watcher", "tv", "player", "host", "member"]
EITHER, CARDS, DIGITAL = ("cards", "digital"), ("cards",), ("digital",)
PAPER, EVERY = ("paper",), (*EITHER, "paper")

# Written out again on purpose: a change to who may do what has to be made twice.
EXPECTED = {
    ("watcher", EVERY): "/ /changes /more /story /print /game.json /sheet.csv /follow /new-records",
    ("watcher", EITHER): "/sheet /tv /phases /check",
    ("watcher", DIGITAL): "/table /hands /hands/1 /hands/1/marks",
    ("player", EVERY): "/undo /rematch /invite /invite/code /name",
    ("player", EITHER): "/adjust/1 /end /play-on",
    ("player", PAPER): "/paper",
    ("player", CARDS): "/tie-break /entries /hand/1 /players /players/1 /who /rules",
    ("player", DIGITAL): (
        "/move /look /hide /next-hand /ways /hint /timer /sit/1 /seat /leave /ask-back/1 /rename/1"
    ),
    ("host", EVERY): "/invite/remove /invite/restore /invite/replace /copy /delete",
    ("host", DIGITAL): "/seats /seats/1",
}
LEAST = {path: key for key, paths in EXPECTED.items() for path in paths.split()}


def game_routes(app):
    """Deleting comes last, since it ends the game."""
    routes = [
        (method, re.sub("<[^>]*>", "1", rule.rule.split(">", 1)[1]))
        for rule in app.url_map.iter_rules()
        if "address" in rule.arguments
        for method in rule.methods & {"GET", "POST"}
    ]
    return sorted(routes, key=lambda route: (route[1] == "/delete", route))


def phone_in_role(role, host, person):
    if role == "host":
        return host
    if role == "member":
        return sharer_of(host, person)
    phone = person()
    if role == "stranger":
        phone.start()
    elif role == "tv":
        phone.post("/tv", code=tv_code_of(host))
    else:
        phone.get(host.link("watch" if role == "watcher" else "join"))
    if role == "removed":
        host.post("invite/remove", phone=attribute(host.get("invite"), 'name="phone" value'))
    phone.game = host.game
    return phone


def test_every_route_has_a_rule_and_an_expectation(app):
    assert {r.endpoint for r in app.url_map.iter_rules() if "address" in r.arguments} == set(RULES)
    assert {path for _, path in game_routes(app)} == set(LEAST)


@pytest.mark.parametrize(
    ("role", "kind"),
    [(role, kind) for role in ROLES for kind in (EITHER if role == "tv" else EVERY)],
)
def test_each_role_reaches_its_own_routes_and_no_others(app, ana, person, monkeypatch, role, kind):
    if kind == "digital":
        deal_next(monkeypatch)
        start_digital(ana, ("phone", "Ben"))
        play_hand(app, ana)
    elif kind == "paper":
        ana.add_from_paper()
    else:
        ana.start()
    phone, game = phone_in_role(role, ana, person), ana.game
    for method, path in game_routes(app):
        least, kinds = LEAST[path]
        allowed = ROLES.index(role) >= ROLES.index(least) and kind in kinds
        headers = {**JSON, "X-CSRFToken": phone.token}
        # A hand's form is not found unless it names a player.
        fields = {"rows-0-player": 0} if (method, path) == ("POST", "/hand/1") else None
        reply = phone.http.request(method, game + path[1:], headers=headers, data=fields)
        if allowed:
            # A POST is done, or is refused for what it lacks.
            answers = (200, 400, 409, 422) if method == "POST" else (200,)
            assert reply.status_code in answers, (method, path)
        else:
            assert reply.status_code == (404 if role == "stranger" else 403), (method, path)


def test_a_fixed_deal_has_few_routes_and_only_on_its_own_phone(app, ana, person):
    own = "/ /more /phases /check /table /move /look /hide /ways /hint /hands/1 /hands/1/marks"
    ana.post("/daily", your_name="Ana")
    play_hand(app, ana)
    member, game = sharer_of(ana, person), ana.game
    for method, path in game_routes(app):
        mine, theirs = (
            phone.http.request(
                method, game + path[1:], headers={**JSON, "X-CSRFToken": phone.token}
            )
            for phone in (ana, member)
        )
        assert (mine.status_code != 403) == (path in own.split()), (method, path)
        assert theirs.status_code == 404, (method, path)


@pytest.mark.parametrize("role", ["watcher", "tv"])
def test_a_watcher_can_post_nothing_and_cannot_learn_the_join_link(app, ana, person, role):
    assert all(LEAST[path][0] != "watcher" for method, path in game_routes(app) if method == "POST")
    ana.start(variant="first", count=1)
    ana.score("m0 x50")
    code = code_of(ana)
    secrets = (ana.link("join").rsplit("/", 1)[1], code, code.replace(" ", ""))
    watcher = phone_in_role(role, ana, person)
    for path in [*(path[1:] for path in LEAST), "/", "/history"]:
        for headers in ({}, STREAM):
            page = watcher.get(path, headers=headers).text
            assert not any(secret in page for secret in secrets), path


@pytest.mark.parametrize("players_may", [False, True])
def test_history_deletes_and_restores_by_the_games_own_rule(ana, person, monkeypatch, players_may):
    if players_may:
        monkeypatch.setitem(RULES, "more.delete", PLAYERS)
    ana.start()
    ben, address = phone_in_role("player", ana, person), ana.game.split("/")[2]
    assert (">Delete<" in ben.get("/history").text) == players_may
    ben.post("/history/remove", game=address)
    assert ana.get().status_code == (404 if players_may else 200)
    ben.post("/history/restore", game=address)
    assert ana.get().is_success
    assert ben.get().is_success


def test_a_post_without_its_token_changes_nothing(ana, person):
    ana.start()
    for data in ({}, {"csrf_token": person().token}):
        assert ana.http.post(ana.game + "end", data=data).status_code == 400
    assert ana.read().startswith("Hand 1")

"""Agreeing, remembering, saving and sharing rules, all without a script."""

import html
import re
from dataclasses import replace
from urllib.parse import parse_qs, parse_qsl, urlencode

import pytest

from scorekeeper.games.core.game import load
from scorekeeper.rules.boxes import BOXES
from scorekeeper.rules.variants import Advance, Box, Variant
from scorekeeper.web.lists.links import link_values
from tests.support.books import sharer_of
from tests.support.person import text_of
from tests.support.variants import each_unusual_variant

NAMES = {"players-0": "Ana", "players-1": "Ben"}
TABLE = {"your_name": "Ana", "opponents-0-holder": "", "opponents-1-holder": "phone"}


def fields_in(reply):
    """What a browser would send from this page."""
    sent = {}
    for tag in re.findall("<input [^>]*>", reply.text):
        given = dict(re.findall(r'(\w+)="([^"]*)"', tag))
        if " checked" in tag or given.get("type") not in ("radio", "checkbox"):
            sent.setdefault(given["name"], []).append(html.unescape(given.get("value", "")))
    for name, options in re.findall(
        r'<select [^>]*name="(.*?)".*?>(.*?)</select>', reply.text, re.S
    ):
        tags = re.findall("<option[^>]*>", options)
        chosen = next((tag for tag in tags if " selected" in tag), tags[0])
        sent[name] = re.search('value="(.*?)"', chosen)[1]
    sent["rulings"] = html.unescape(re.search(r"(?s)<textarea.*?>\r\n(.*?)</text", reply.text)[1])
    del sent["csrf_token"]
    return sent


def press(person, reply, words, **changes):
    """Send the page's form by the button with these words, or else by its main one."""
    use = re.search(rf'name="use" value="([^"]*)"[^>]*>(<span>)?{re.escape(words)}', reply.text)
    button = {"use": html.unescape(use[1])} if use else {}
    address = reply.url.raw_path.decode()
    return person.post(address, **fields_in(reply) | changes | button)


def summary(reply):
    return html.unescape(re.search('id="agreed".*?>(.*?)</p>', reply.text, re.S)[1])


@pytest.fixture
def sheet_of(app):
    def read(reply):
        with app.app_context():
            return load(re.search("/g/([^/]+)", reply.url.path)[1]).sheet

    return read


@each_unusual_variant
def test_a_links_rules_beat_the_last_ones_and_become_the_next_default(ana, sheet_of, variant):
    ana.start(skip_points=35)
    for address in (f"/new?{urlencode(link_values(variant))}", "/new"):
        assert sheet_of(press(ana, ana.get(address), "Start game", **NAMES)).variant == variant


def test_a_digital_game_takes_the_last_rules_as_far_as_they_apply(ana, person, sheet_of):
    ana.start(box="masters", advance="any_order", decks=2, out_bonus=10)
    page = ana.get("/play")
    assert summary(page) == "Classic · any order · Going out takes 10 points off"
    assert "Decks" not in text_of(page)
    assert "Masters (American)" not in text_of(page)
    started = press(ana, page, "Start game", **TABLE)
    assert sheet_of(started).variant == Variant(advance=Advance.ANY_ORDER, out_bonus=10)
    assert "for real cards" in ana.read("/play?decks=2")
    assert "real cards only" in text_of(ana.post("/play", decks=2, **TABLE))
    assert summary(person().get("/new")) == ""


@pytest.mark.parametrize(
    ("changes", "kept"),
    [
        ({}, replace(BOXES[Box.MASTERS], decks=2)),
        (
            {"skip_points": 5},
            Variant(advance=Advance.ANY_ORDER, skip_points=5, decks=2, box=Box.MASTERS),
        ),
        ({"advance": "when_made"}, Variant(decks=2)),
    ],
)
def test_a_digital_game_in_between_keeps_the_real_cards(ana, sheet_of, changes, kept):
    ana.start(box="masters", advance="any_order", decks=2)
    press(ana, ana.get("/play"), "Start game", **TABLE, **changes)
    assert sheet_of(press(ana, ana.get("/new"), "Start game", **NAMES)).variant == kept


def test_saving_over_a_set_can_be_undone_once(ana, person):
    ana.post("/new", save="", save_as="Ours", wild_points=20)
    for points in (30, 35, 35):
        picked = press(ana, ana.get("/new"), "Ours")
        saved = press(ana, picked, "Save", save="", save_as="Ours", wild_points=points)
    undo = html.unescape(re.search('id="revert".*?action="(.*?)"', saved.text)[1])
    assert "Saved in your book" not in text_of(person().post(undo))
    for _ in range(2):
        assert "Saved in your book" in text_of(ana.post(undo))
    assert summary(press(ana, ana.get("/new"), "Ours")) == "Ours · A Wild costs 30 points"


@pytest.mark.parametrize(
    ("box", "words"),
    [
        (Box.CLASSIC, "Standard box"),
        (Box.GERMAN, "German classic"),
        (Box.MASTER, "Master (German)"),
        (Box.MASTERS, "Masters (American)"),
    ],
)
def test_a_box_replaces_the_rules_of_the_one_before(ana, sheet_of, box, words):
    page = press(ana, ana.get("/new"), "Masters (American)", **NAMES)
    page = press(ana, press(ana, page, "Master (German)"), words)
    assert page.status_code == 200
    assert sheet_of(press(ana, page, "Start game")).variant == BOXES[box]


def test_a_running_game_changes_box_and_goes_back_to_the_printed_rules(ana, sheet_of):
    ana.start(variant="even")
    page = press(ana, ana.get("rules"), "German classic")
    assert page.status_code == 200
    changed = sheet_of(press(ana, page, "Save rules", skip_points=20)).variant
    assert changed == Variant((2, 4, 6, 8, 10), wild_points=20, skip_points=20, box=Box.GERMAN)
    page = press(ana, ana.get("rules"), "Printed rules")
    assert sheet_of(press(ana, page, "Save rules")).variant == Variant()


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"no_points": "y", "out_bonus": "10"}, "needs points to be counted"),
        ({"no_points": "y", "variant": "ten_hands"}, "only points find a winner"),
        ({"out_bonus": "ten"}, "“ten” is not a number"),
        ({"rulings": "1\n2\n3\n4\n5\n6"}, "up to 5 rulings"),
        ({"starts-1-phase": "3", "variant": "even"}, "Ben starts on a phase that is not"),
        ({"starts-2-points": "5"}, "Nobody sits in seat 3"),
        ({"save": ""}, "name has 1 to 40 characters"),
    ],
)
def test_a_refusal_says_why_and_loses_nothing(ana, fields, reason):
    typed = NAMES | {"rulings": "No <peeking>", "skips": "next"} | fields
    reply = press(ana, ana.get("/new"), "Start game", **typed)
    assert (reply.status_code, reason in text_of(reply)) == (422, True)
    kept = fields_in(reply)
    assert all("".join(kept.get(name, "")).strip() == value for name, value in typed.items())


def test_a_rule_with_no_meaning_is_dropped(ana, sheet_of):
    started = ana.start(variant="ten_hands", move_on_after=2, **{"starts-0-phase": "4"})
    assert sheet_of(started).variant == Variant(advance=Advance.EVERY_HAND)
    assert not sheet_of(started).players[0].has_start


@pytest.mark.parametrize(
    ("address", "table"), [("/new", {"players-0": "Ana", "players-2": "Ben"}), ("/play", TABLE)]
)
def test_a_head_start_goes_to_the_player_in_that_seat(ana, sheet_of, address, table):
    start = {"starts-2-phase": " 6", "starts-2-points": "− 50"}
    started = press(ana, ana.get(address), "Start game", variant="even", **table, **start)
    players = sheet_of(started).players
    assert [(who.start_step, who.start_points) for who in players] == [(0, 0), (2, -50)]


def test_a_head_start_sent_alone_goes_to_nobody_else(ana, sheet_of):
    started = ana.start("Ana", "Ben", "Mia", **{"starts-2-phase": "4"})
    assert [who.start_step for who in sheet_of(started).players] == [0, 0, 3]


def test_a_set_is_saved_once_picked_in_a_tap_and_brought_up_to_date(ana, sheet_of):
    for _ in range(2):
        saved = ana.post("/new", save="", save_as=" Ours ", wild_points=20, **NAMES)
    assert (summary(saved), fields_in(saved)["players-1"]) == (
        "Ours · A Wild costs 20 points",
        ["Ben"],
    )
    link = html.unescape(re.search(r'href="/list\?(.*?)"', saved.text)[1])
    assert parse_qs(link) == {"name": ["Ours"], "wild": ["20"]}
    assert "already has a list called ours" in text_of(ana.post("/new", save="", save_as="ours"))
    picked = press(ana, ana.get("/new"), "Ours", **NAMES)
    started = press(ana, picked, "Start game", wild_points=30, save_as="Ours")
    assert sheet_of(started).variant == Variant(wild_points=30, name="Ours")
    assert summary(press(ana, ana.get("/new?wild=5"), "Ours")) == "Ours · A Wild costs 30 points"


@pytest.mark.parametrize(
    ("link", "changes", "name"),
    [
        ("wild=20", {"must_discard": "y"}, "Ours"),
        ("wild=20", {"wild_points": 25}, ""),
        ("wild=20", {"variant": "even"}, ""),
        ("wild=20&phases=run+7;3", {"wild_points": 25}, "Ours"),
        ("phases=run+7;3", {"variant": "classic"}, ""),
        ("phases=2;5&rulings=a%0Ab", {"rulings": "a\r\nb"}, "Ours"),
    ],
)
def test_a_name_lasts_while_it_is_true(ana, sheet_of, link, changes, name):
    started = press(ana, ana.get(f"/new?name=Ours&{link}"), "Start game", **NAMES, **changes)
    assert sheet_of(started).variant.name == name


@pytest.mark.parametrize("door", ["new", "play"])
def test_the_classic_lists_page_starts_a_classic_game_whatever_came_last(ana, door):
    ana.start(wild_points=20)
    link = re.search(f'href="(/{door}[^"]*)"', ana.get("/list").text)[1]
    assert summary(ana.get(html.unescape(link))) == ""


@pytest.mark.parametrize(
    "typed",
    [
        {"variant": "random"},
        {"variant": "chosen", "chosen": ["1", "2"], "must_discard": "y"},
        {"variant": "chosen", "chosen": ["2", "5"]},
        {"rulings": " No peeking \r\n", "out_bonus": "010"},
    ],
)
def test_the_set_just_saved_is_the_one_that_starts(ana, sheet_of, typed):
    saved = press(ana, ana.get("/new"), "Save", save="", save_as="Ours", **typed)
    link = html.unescape(re.search(r'href="/list\?(.*?)"', saved.text)[1])
    # A script gives each page a new seed.
    started = sheet_of(press(ana, saved, "Start game", seed="another", **NAMES)).variant
    assert link_values(started) == dict(parse_qsl(link))


def sets_in_use(reply):
    return re.findall('aria-pressed="true">([^<]+)</button>', reply.text)


def test_set_up_follows_a_set_that_another_phone_changed(ana, person, sheet_of):
    saved = ana.post("/lists/edit", save="", name="Ours", phases="set 3;run 4")
    press(ana, press(ana, ana.get("/new"), "Ours"), "Start game", out_bonus="10", **NAMES)
    assert summary(ana.get("/new")) == "Ours · Going out takes 10 points off"
    assert sets_in_use(ana.get("rules")) == ["Ours"]
    list_id = re.search(r"id=(\d+)", saved.text)[1]
    sharer_of(ana, person).post("/lists/edit", save="", name="Ours", phases="run 9", id=list_id)
    assert sets_in_use(ana.get("rules")) == sets_in_use(ana.get("/new?name=Ours&phases=2")) == []
    page = ana.get("/new")
    assert sets_in_use(page) == ["Ours"]
    assert str(sheet_of(press(ana, page, "Start game", **NAMES)).variant.phase(0)) == "run 9"


def test_a_set_changed_at_the_digital_table_keeps_its_real_cards(ana, sheet_of):
    ana.post("/new", save="", save_as="Ours", box="masters", advance="any_order", decks=2)
    picked = press(ana, ana.get("/play"), "Ours")
    saved = press(ana, picked, "Save", save="", save_as="Ours", skip_points=5)
    assert sheet_of(press(ana, saved, "Start game", **TABLE)).variant.name == "Ours"
    started = press(ana, press(ana, ana.get("/new"), "Ours"), "Start game", **NAMES)
    kept = replace(BOXES[Box.MASTERS], decks=2, skip_points=5, name="Ours")
    assert sheet_of(started).variant == kept


def test_correcting_an_old_game_does_not_bring_back_its_rules(ana):
    old = ana.start(wild_points=20).url.path
    ana.start(skip_points=5)
    ana.game = old
    ana.score("m0 x50")
    assert summary(ana.get("/new")) == "Classic · A Skip costs 5 points"

"""Two games that differ only in cards that a viewer cannot see look the same to that viewer."""

import json
import re

import pytest

from scorekeeper.web.game.invite import qr_code
from tests.support.decks import address_of, deal_next, move, stacked, start_digital
from tests.support.person import JSON, STREAM, attribute

ANAS = "R3 B3 Y3 G8 R8 W B1 G3 Y7 R9"
PAGES = "table", "", "sheet", "tv", "changes", "more", "phases", "check", "story", "print"
PAGES += "hands", "hands/1", "game.json", "sheet.csv", "/", "/history"
PROBES = "draw", "take", "discard B12", "discard G5", "hit W 1 0", "lay 0 G5 G5 W / R1 R1 W", "undo"

# What is random in any two games: links, nonces, tokens, ids, the time and the fingerprint.
RANDOM = r'/watch/[\w-]+|nonce="[^"]+"|csrf.token" \w+="[^"]+|\b[0-9a-f]{12,64}\b'
RANDOM += r'|"(started|marks)": .*|datetime=\S+|data-changed=\S+'
RANDOM += r'|""started"":""[^"]*'


def everything_received(person, monkeypatch, viewer, bens, hidden_draw, seed):
    anas = ANAS if viewer == "ana" else f"R3 B3 Y3 G8 R8 W Y7 {'G1 G2 G4' if seed else 'R6 R7 R9'}"
    deal_next(monkeypatch, stacked(anas, bens, draws=f"R10 {hidden_draw}", seed=seed))
    ana, ben, watcher = person(), person(), person()
    start_digital(ana, ("open", "Ben"))
    ben.get(ana.link("join"))
    ben.post("sit/1")
    watcher.get(ana.link("watch"))
    who = {"ana": ana, "watcher": watcher}[viewer]
    received = []

    def look():
        for page in PAGES:
            received.extend(who.get(page, headers=h).text for h in ({}, STREAM))
        received.append(who.post("hint", JSON).text)
        received.append(who.post("ways", JSON, cards="G5 G5 W").text)

    look()
    move(ana, "draw", "lay 0 R3 B3 Y3 / G8 R8 W")
    look()
    move(ana, "discard Y7")
    move(ben, "draw")
    position = attribute(ana.get("table"), "data-position")
    received.extend(move(who, probe, position=position).text for probe in PROBES)
    move(ben, "discard B12")
    look()
    ana.post("end")
    look()
    return without_chance(received, ana)


def without_chance(received, host):
    # The big screen draws the watch link, in a page and in a live update.
    drawn = str(qr_code(host.link("watch")))
    received = [text.replace(drawn, "").replace(json.dumps(drawn)[1:-1], "") for text in received]
    return [re.sub(RANDOM, "", text.replace(address_of(host), "")) for text in received]


@pytest.mark.parametrize("viewer", ["ana", "watcher"])
def test_re_dealing_the_hidden_cards_changes_nothing_that_is_received(person, monkeypatch, viewer):
    one = everything_received(person, monkeypatch, viewer, "B12 G5 G5 W W R1 R1", "S", seed=0)
    other = everything_received(person, monkeypatch, viewer, "B12 Y1 Y2 Y4 Y5 S S", "W", seed=1)
    assert one == other


def test_that_comparison_notices_a_page_that_shows_another_hand(person, monkeypatch):
    monkeypatch.setattr(
        "scorekeeper.games.digital.playing.view_for", lambda g, p, hand: hand.table.view(1)
    )
    one = everything_received(person, monkeypatch, "watcher", "B12 G5 G5", "S", seed=0)
    assert one != everything_received(person, monkeypatch, "watcher", "B12 Y1 Y2", "S", seed=1)


def big_screens(person, monkeypatch, anas, bens, draws, seed):
    """What the host, a player and a watcher get, from the deal to the end of the game."""
    deal = stacked(f"R3 B3 Y3 G8 R8 W Y7 {anas}", f"B12 {bens}", draws=draws, seed=seed)
    deal_next(monkeypatch, deal)
    ana, ben, watcher = person(), person(), person()
    start_digital(ana, ("open", "Ben"))
    ben.get(ana.link("join"))
    ben.post("sit/1")
    watcher.get(ana.link("watch"))
    received = {"host": [], "player": [], "watcher": []}

    def look():
        for who, texts in zip((ana, ben, watcher), received.values(), strict=True):
            texts.extend(who.get("tv", headers=h).text for h in ({}, STREAM, JSON))

    look()
    turns = {ana: ("draw", "lay 0 R3 B3 Y3 / G8 R8 W", "discard Y7"), ben: ("draw", "discard B12")}
    for who, moves in turns.items():
        for each in moves:
            assert move(who, each).status_code == 200
            look()
    assert all('data-face="B12"' in texts[-3] for texts in received.values())
    ana.post("end")
    look()
    return {viewer: without_chance(texts, ana) for viewer, texts in received.items()}


def test_the_big_screen_has_no_hand_even_on_the_phone_that_holds_it(person, monkeypatch):
    one = big_screens(person, monkeypatch, "G1 G2 G4", "G5 G5 W W R1 R1", "R10 S", seed=0)
    other = big_screens(person, monkeypatch, "R6 S G3", "Y1 Y2 Y4 Y5 S S", "B3 W", seed=1)
    assert one == other


def cards_named(page):
    """Every card in the markup that motion, sound and the remembered arrangement work from."""
    named = re.findall(r'data-(?:cards|under|face)="([^"]*)"', page)
    return set(" ".join(named).split())


def test_motion_is_sent_only_the_cards_that_the_whole_table_saw(person, monkeypatch):
    deal_next(monkeypatch, stacked(ANAS, "B12 G5 G5 W R1 R1 R2", draws="R10 Y11"))
    ana, ben, watcher = person(), person(), person()
    start_digital(ana, ("open", "Ben"))
    ben.get(ana.link("join"))
    ben.post("sit/1")
    watcher.get(ana.link("watch"))
    move(ana, "draw", "lay 0 R3 B3 Y3 / G8 R8 W", "hit G3 0 0", "undo", "discard Y7")
    move(ben, "take", "discard B12")
    move(ana, "draw")
    seen = {"G12", "R3", "B3", "Y3", "G8", "R8", "W", "G3", "Y7", "B12"}
    logs = set()
    for who in (ana, ben, watcher):
        page = who.get("table").text
        assert cards_named(page) == seen
        logs.add(re.search(r'(?s)<div id="moves".*?<div id="faces".*?</div>', page)[0])
    assert len(logs) == 1


def test_the_keys_that_a_phone_stores_name_no_card(ana, monkeypatch):
    keys = []
    for _ in range(2):
        deal_next(monkeypatch, stacked(ANAS, ANAS.replace("W", "S").replace("3", "4")))
        keys += re.findall(r'data-key="(\w+)"', start_digital(ana, ("easy", "Ben")).text)
    assert len(set(keys)) == 20

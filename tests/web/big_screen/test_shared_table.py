"""A digital game's big screen. tests/web/play/test_secrecy.py shows that it has no hand."""

import re
from html import unescape

import pytest

from tests.support.decks import (
    deal_next,
    game_of,
    move,
    open_digital,
    stacked,
    start_digital,
)
from tests.support.person import JSON, STREAM, text_of
from tests.support.phones import tv_code_of

SETS = "R3 B3 Y3 G8 R8 W S G3 B8 Y8"


def test_it_tells_each_seats_phase_cards_groups_and_total_and_whose_turn_it_is(ana, monkeypatch):
    deal_next(monkeypatch, stacked(SETS, "", "", draws="R1"))
    open_digital(ana, {}, ("Ana", "Ben", "Cy"))
    move(ana, "draw", "lay 0 R3 B3 Y3 / G8 R8 W", "discard S 1")
    said = ana.read("tv")
    assert "Ana Phase 1 4 cards Ana's set of 3: red 3, blue 3, yellow 3" in said
    assert "Ben Phase 1 10 cards skipped 2 sets of 3 Lost a turn 0 points" in said
    assert "Cy's turn" in said


def test_it_waits_with_the_lobby(ana):
    start_digital(ana, ("open", "Ben"))
    assert "Waiting for players" in ana.read("tv")


def test_looking_at_it_changes_nothing_in_a_game_that_people_play(app, ana, monkeypatch):
    deal_next(monkeypatch, stacked(SETS, "", draws="R3"))
    start_digital(ana, ("easy", "Ben"), turn_seconds=60)

    def state():
        game = game_of(app, ana)
        return game.revision, game.due_at

    for moves in (["draw"], ["lay 0 R3 B3 Y3 G3 R3 / G8 R8 B8 Y8 W", "discard S 1"]):
        assert move(ana, *moves).status_code == 200
        before = state()
        assert all(ana.get("tv", headers=h).is_success for h in ({}, JSON, STREAM))
        assert state() == before
    assert "Ana went out." in ana.read("tv")


def test_the_menu_leads_to_it_and_to_the_tv_code(ana, person):
    start_digital(ana, ("easy", "Ben"))
    links = re.findall(r'<a href="([^"]+)">.*?([^<>]+)</a>', ana.get("more").text)
    address = {label: unescape(href) for href, label in links}
    assert "Draw pile" in ana.read(address["Big screen"])
    assert 'id="tv" open' in ana.get(address["Watch on a TV"]).text
    assert "Draw pile" in text_of(person().post("/tv", code=tv_code_of(ana)))


@pytest.mark.parametrize("start", ["/daily", "/learn"])
def test_a_fixed_deal_has_none(ana, start):
    ana.post(start, your_name="Ana")
    assert [ana.get("tv", headers=h).status_code for h in ({}, JSON, STREAM)] == [403] * 3
    assert not re.search("Big screen|TV", ana.read("more"))

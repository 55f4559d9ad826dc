import re
import time

import pytest

from scorekeeper.games.core.tokens import CODE_IDLE_SECONDS
from tests.support.person import STREAM, attribute, text_of
from tests.support.phones import code_of


@pytest.fixture(autouse=True)
def game(ana):
    ana.start("Ana", "Ben", "Cy")


def test_the_code_is_accepted_in_any_case_and_spacing(ana, person):
    code = code_of(ana)
    assert not set(code) & set("0O1IL2Z5S8B")
    for typed in (code.lower(), code.replace(" ", ""), f" {'-'.join(code)}\u00a0"):
        guest = person()
        guest.post("/join", code=typed)
        assert guest.game == ana.game


def test_guessing_codes_is_limited_even_for_a_right_guess(ana, person):
    guest = person()
    assert {guest.post("/join", code="AAAAAAA").status_code for _ in range(20)} == {422}
    assert guest.post("/join", code=code_of(ana)).status_code == 429


def test_a_code_lapses_when_its_game_is_idle_and_does_not_come_back(ana, person, monkeypatch):
    old, later = code_of(ana), time.time() + CODE_IDLE_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert "No game has that code" in text_of(person().post("/join", code=old))
    ana.post("invite/code")
    assert person().post("/join", code=old).status_code == 422
    assert person().post("/join", code=code_of(ana)).status_code == 200


def test_a_phone_that_says_who_it_is_sees_its_own_phase_first(ana, person):
    cy = person()
    assert "Which player are you?" in cy.read(ana.link("join"))
    cy.post("who", player=2)
    assert [row.split()[2] for row in cy.rows()] == ["Cy", "Ana", "Ben"]
    assert "My points" in cy.read()


def test_a_link_preview_takes_no_place_at_the_table(ana, person):
    assert person().http.get(ana.link("join"), follow_redirects=False).status_code == 303
    assert "1 phone at this table" in ana.read("invite")


def test_a_removed_phone_is_out_until_it_gets_a_new_link(ana, person):
    ben, old = person(), ana.link("join")
    ben.get(old)
    ana.post("invite/remove", phone=attribute(ana.get("invite"), 'name="phone" value'))
    assert ben.get().status_code == ben.get(headers=STREAM).status_code == 403
    assert "The host removed this phone" in ben.read()
    assert ben.get(old).status_code == 404
    assert ben.get(ana.link("join")).status_code == 200


def test_links_made_at_localhost_carry_the_address_that_phones_reach(app, person):
    app.extensions["host"].phone_url = lambda: "http://192.168.1.20:8010"
    laptop = person(base_url="http://localhost:8010")
    laptop.start()
    assert laptop.link("join").startswith("http://192.168.1.20:8010/join/")


def test_the_watch_link_never_lowers_a_players_role(ana):
    ana.get(ana.link("watch"))
    assert ana.tap(1, {0: "m0"}).status_code == 200


def test_every_tab_leads_to_its_page(ana):
    tabs = re.search(r'(?s)<nav class="tabs".*?</nav>', ana.get("more").text)[0]
    pages = ("", "sheet", "phases", "more")
    assert re.findall('href="([^"]*)"', tabs) == [ana.game + page for page in pages]

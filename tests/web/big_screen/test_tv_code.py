import re
import time

import pytest

from scorekeeper.games.core.tokens import CODE_IDLE_SECONDS
from scorekeeper.games.phones import tv_codes
from scorekeeper.web.game.invite import qr_code
from tests.support.databases import on_both_databases
from tests.support.person import text_of
from tests.support.phones import code_of, remove_newest, tv_code_of


@pytest.fixture(autouse=True)
def game(ana):
    ana.start()


@on_both_databases
def test_it_leads_to_the_big_screen_as_a_watcher_wherever_it_is_typed(ana, person):
    code = tv_code_of(ana)
    assert re.fullmatch(r"\d{4} \d{4}", code)
    assert "table.test/tv" in ana.read("invite")
    for page, typed in (("/tv", code), ("/tv", f" {'-'.join(code)}"), ("/join", code)):
        tv = person()
        assert tv.post(page, code=typed).url.path == ana.game + "tv"
        assert tv.tap(1, {0: "m0"}).status_code == 403


def test_it_never_lowers_a_role(ana):
    ana.post("/tv", code=tv_code_of(ana))
    assert ana.tap(1, {0: "m0"}).is_success


def test_the_tvs_page_refuses_the_game_code_and_says_why(ana, person):
    tv, code = person(), code_of(ana)
    page = tv.post("/tv", code=code)
    assert "A TV code has 8 digits" in text_of(page)
    assert f'value="{code}"' in page.text
    assert tv.get(ana.game).status_code == 404


def test_guesses_at_both_codes_share_one_limit(ana, person):
    tv = person()
    assert {tv.post(page, code="1").status_code for page in ["/tv", "/join"] * 10} == {422}
    assert tv.post("/tv", code=tv_code_of(ana)).status_code == 429


@pytest.mark.parametrize("change", ["idle", "replaced", "removed"])
def test_it_lapses_and_is_replaced_with_the_game_code(ana, person, monkeypatch, change):
    old = tv_code_of(ana)
    person().post("/tv", code=old)
    if change == "idle":
        later = time.time() + CODE_IDLE_SECONDS + 1
        monkeypatch.setattr(time, "time", lambda: later)
        assert "tv-code" not in ana.get("invite").text
        assert person().post("/tv", code=old).status_code == 422
        ana.post("invite/code")
    elif change == "replaced":
        ana.post("invite/replace")
    else:
        remove_newest(ana)
    assert "No game has that code" in text_of(person().post("/tv", code=old))
    assert person().post("/tv", code=tv_code_of(ana)).status_code == 200


def test_a_deleted_game_or_two_games_with_one_code_open_nothing(ana, person, monkeypatch):
    code = tv_code_of(ana)
    ana.post("delete")
    assert person().post("/tv", code=code).status_code == 422
    monkeypatch.setattr(tv_codes, "tv_code", lambda *_: "12345678")
    for status in (200, 422):
        person().start()
        assert person().post("/tv", code="12345678").status_code == status


def test_the_big_screen_shows_the_watch_link_and_no_way_to_play_even_for_the_host(ana):
    watch, join = ana.link("watch"), ana.link("join")
    assert qr_code(watch) in ana.get("invite").text
    page = ana.get("tv").text
    assert qr_code(watch) in page
    for way_in in (qr_code(join), join, code_of(ana), "/invite"):
        assert way_in not in page

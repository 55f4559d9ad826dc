import re
import time
from datetime import date

import pytest
from sqlalchemy import event, func, select

from scorekeeper.games.core.seat_plan import Holder, SeatPlan
from scorekeeper.games.upkeep import Upkeep
from scorekeeper.rules.sheet.edits import change_heading
from scorekeeper.store.models import EventRow, GameRow, PhoneRow, db
from tests.support.databases import on_both_databases
from tests.support.past_games import give
from tests.support.person import text_of
from tests.support.sheets import sheet_of

DAY = 24 * 3600


def won_by(*names):
    return sheet_of(" ".join(["m0"] + ["x50"] * (len(names) - 1)), phases=1, names=names)


def tables(response):
    return re.findall(r'<span class="names">(.*?)</span>', response.text)


def test_history_lists_the_newest_first_and_leads_back_into_each_game(app, ana):
    give(app, ana, won_by("Cy", "Di"), created_at=1_700_049_600.0)
    give(app, ana, sheet_of("m0 x50"))
    page = ana.get("/history")
    assert tables(page) == ["Ana, Ben", "Cy, Di"]
    assert re.search(r"Resume Hand 2 \w+ \d+, \d+ Ana, Ben", text_of(page))
    assert "Cy won Nov 15, 2023 Cy, Di 1 hand" in text_of(page)
    assert f'href="{ana.game}"' in page.text
    assert tables(ana.get("/history?unfinished=1")) == ["Ana, Ben"]


def test_a_new_phone_has_no_history_and_no_records(app, ana, person):
    give(app, ana, won_by("Ana", "Ben"))
    assert "No games yet" in person().read("/history")
    assert "No records yet" in person().read("/records")
    assert person().get("/records/player?name=Ana").status_code == 404


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        ("JOSE", ["José, Ben"]),
        (" be ", ["José, Ben", "Ana, Ben"]),
        ("ben, ana", ["Ana, Ben"]),
        ("ana", ["Annie, Cy", "Ana, Ben"]),
        ("annie", ["Annie, Cy", "Ana, Ben"]),
        ("%", []),
    ],
)
def test_search_finds_players_by_any_part_of_any_of_their_names(app, ana, asked, found):
    give(app, ana, won_by("Ana", "Ben"), won_by("José", "Ben"), won_by("Annie", "Cy"))
    merged = ana.post("/records/merge", name="Ana", other="Annie")
    assert "Annie counts as Ana." in text_of(merged)
    assert tables(ana.get("/history", params={"q": asked})) == found


def test_games_with_ana_are_not_dianas(app, ana):
    give(app, ana, won_by("Ana", "Ben"), won_by("Diana", "Ben"), won_by("Ana Maria", "Cy"))
    link = re.search(r'href="([^"]+)">Games with Ana<', ana.get("/records/player?name=ana").text)
    assert tables(ana.get(link[1])) == ["Ana, Ben"]
    assert tables(ana.get("/history?q=ana")) == ["Ana Maria, Cy", "Ana, Ben"]
    assert tables(ana.get("/history?q=ian")) == ["Diana, Ben"]


def test_history_goes_by_the_games_days_and_finds_their_names_and_notes(app, ana):
    cup = change_heading(won_by("Ana", "Ben"), title="Cabaña cup", day=date(2021, 6, 1))
    rainy = change_heading(won_by("Cy", "Di"), note="Rain. Ana watched", day=date(2020, 1, 1))
    give(app, ana, cup, rainy)
    assert "2 games Only unfinished Ana won Jun 1, 2021 Cabaña cup" in ana.read("/history")
    for asked, found in (("cabana ben", ["Ana, Ben"]), ("RAIN", ["Cy, Di"]), ("cup cy", [])):
        assert tables(ana.get("/history", params={"q": asked})) == found


def test_a_long_history_comes_in_pages_that_keep_the_search(app, ana):
    give(app, ana, *(won_by("Ana", f"Guest {number}") for number in range(32)))
    first = ana.get("/history?q=ana")
    assert len(tables(first)) == 30
    assert 'href="/history?q=ana&amp;page=2"' in first.text
    assert tables(ana.get("/history?q=ana&page=2")) == ["Ana, Guest 1", "Ana, Guest 0"]


@on_both_databases
def test_the_host_deletes_a_game_for_everyone_and_can_undo_it(app, ana, person):
    address, ben = give(app, ana, won_by("Ana", "Ben")), person()
    ben.get(ana.link("join"))
    for _ in range(2):
        assert "Game deleted. Undo" in text_of(ana.post("/history/remove", game=address))
    assert ben.get().status_code == ben.post("/history/restore", game=address).status_code == 404
    assert "No records yet" in ana.read("/records")
    for _ in range(2):
        assert tables(ana.post("/history/restore", game=address)) == ["Ana, Ben"]
    assert ben.get().status_code == 200
    assert "Game deleted. Undo" in text_of(ana.post("delete"))


@on_both_databases
@pytest.mark.parametrize("kind", ["join", "watch"])
def test_a_guest_takes_a_game_off_their_own_list_only(app, ana, person, kind):
    address, ben = give(app, ana, won_by("Ana", "Ben")), person()
    ben.get(ana.link(kind))
    page = ben.post("/history/remove", game=address)
    assert "Game taken off this list. Undo" in text_of(page)
    assert tables(page) == []
    assert tables(ana.get("/history")) == tables(ben.get("/history/removed")) == ["Ana, Ben"]
    assert tables(ben.post("/history/restore", game=address)) == ["Ana, Ben"]
    assert ben.get("invite").status_code == (200 if kind == "join" else 403)


def test_a_guest_who_came_back_by_a_link_can_still_remove_and_restore(app, ana, person):
    address, ben = give(app, ana, won_by("Ana", "Ben")), person()
    for action in ("remove", "remove", "restore"):
        ben.get(ana.link("join"))
        page = ben.post(f"/history/{action}", game=address)
    assert tables(page) == ["Ana, Ben"]
    assert "2 phones at this table" in ana.read("invite")


def test_a_stranger_can_neither_remove_nor_restore_a_game(app, ana, person):
    address = give(app, ana, won_by("Ana", "Ben"))
    for action in ("remove", "restore"):
        assert person().post(f"/history/{action}", game=address).status_code == 404
    assert "Undo" not in person().read(f"/history?deleted={address}")


@on_both_databases
def test_a_game_deleted_over_thirty_days_ago_is_erased(app, ana, caplog):
    old = give(app, ana, won_by("Ana", "Ben"), deleted_at=time.time() - 31 * DAY)
    give(app, ana, won_by("Cy", "Di"), deleted_at=time.time() - 29 * DAY)
    assert tables(ana.get("/history/removed")) == ["Cy, Di"]
    assert ana.post("/history/restore", game=old).status_code == 404
    Upkeep(app).step()
    with app.app_context():
        for kept in (EventRow, PhoneRow):
            assert db.session.scalar(select(func.count()).select_from(kept)) == 1
        assert "'Ana'" not in str(db.session.execute(select(GameRow.__table__)).all())
    assert (ana.get(f"/g/{old}/").status_code, caplog.text) == (404, "")


def test_a_record_shows_rates_and_follows_a_correction(app, ana):
    give(app, ana, sheet_of("m0 x85", "x50 m0", "m0 m20", phases=2))
    assert "Ana Games 1 Wins 1 Points a hand 16.7 Goes out 67%" in ana.read("/records")
    page = ana.read("/records/player?name=ana")
    assert "Ben 1 0 0" in page
    assert "1 2 sets of 3 1 1 100% 2 Set of 3 + run of 4 2 1 50%" in page
    ana.tap(2, {0: "x150"}, expected={0: "x50"})
    assert "Ana Games 1 Wins 0 Points a hand 50.0" in ana.read("/records")


def test_games_against_computers_have_their_own_table(app, ana):
    robot = SeatPlan((Holder(), Holder(level="easy", ever_computer=True)))
    give(app, ana, won_by("Ana", "Robo"), won_by("Ana", "Robo"), seat_plan=robot)
    assert "Ana, Robo 1 hand · Played on screen" in ana.read("/history")
    assert "Ana wins!" in ana.read("story")
    assert "alone against computers. Ana Games 2 Wins 2" in ana.read("/records")
    give(app, ana, won_by("Ben", "Ana"))
    assert "Ana Games 1 Wins 0" in ana.read("/records")
    assert "Games 2 Wins 2" in ana.read("/records/player?name=Ana&computers=1")


def test_queries_do_not_grow_with_the_number_of_games(app, ana):
    pages = ("/history", "/history?q=ana", "/records", "/records/player?name=Ana")
    ana.get("/history")
    queries = []
    with app.app_context():
        event.listen(db.engine, "before_cursor_execute", lambda *call: queries.append(call))
    for games in (1, 40):
        give(app, ana, *[won_by("Ana", "Ben")] * games)
        counts = []
        for page in pages:
            queries.clear()
            ana.get(page)
            counts.append(len(queries))
        assert counts == [3, 3, 2, 2]


@on_both_databases
def test_odd_input_is_refused_or_ignored(app, ana):
    give(app, ana, won_by("<i>Ana</i>", "a/../b?&#"), created_at=-1e11)
    for odd in ("\x00", "9" * 5000, "-1", "<i>", ""):
        asked = dict.fromkeys(("q", "page", "deleted", "name", "unfinished"), odd)
        for page in ("/history", "/history/removed", "/records"):
            assert ana.get(page, params=asked).status_code == 200
        assert ana.get("/records/player", params=asked).status_code == 404
        for action in ("remove", "restore"):
            assert ana.post(f"/history/{action}", game=odd).status_code == 404
        assert ana.post("/records/merge", name=odd, other=odd).status_code == 422
        assert ana.post("/records/separate", other=odd).status_code == 200
    for link in re.findall(r'href="(/records/player[^"]*)"', ana.get("/records").text):
        page = ana.get(link)
        assert page.status_code == 200
        assert "<i>" not in page.text + ana.get("/history").text

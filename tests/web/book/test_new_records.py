import re
import time

from scorekeeper.games.book.news import NEWS_SECONDS
from tests.support.databases import on_both_databases
from tests.support.past_games import give
from tests.support.person import JSON, attribute
from tests.support.sheets import sheet_of

EARLIER = sheet_of(*["m10 x50", "x50 m5"] * 9, "m10 x50", names=("Cy", "Di"))


def news(person):
    words = person.http.get(attribute(person.get(), "data-new-records"), headers=JSON).json()
    return " ".join(re.sub(r"<[^>]*>", " ", words).split())


def play(person):
    person.start()
    person.score(*["m5 x50"] * 10)


@on_both_databases
def test_a_broken_record_is_announced_to_its_own_book_and_follows_a_correction(app, ana, person):
    give(app, ana, EARLIER)
    play(ana)
    assert news(ana) == (
        "New records! Lowest winning total Ana · 50 points (was 550)"
        " Quickest game Ana · Won in 10 hands (was 19)"
    )
    guest = person()
    guest.get(ana.link("join"))
    assert news(guest) == ""
    for hand in (1, 2, 3):
        assert ana.tap(hand, {0: "m200"}, expected={0: "m5"}).is_success
    assert news(ana) == "New record! Quickest game Ana · Won in 10 hands (was 19)"
    page = ana.get("/records")
    assert re.search(rf'(?s)href="{ana.game}">(?:(?!</a>).)*Quickest game', page.text)


def test_a_first_game_an_equal_one_and_one_from_a_file_break_nothing(app, ana):
    play(ana)
    assert news(ana) == ""
    ana.start("Cy", "Di")
    ana.score(*["m5 x50"] * 10)
    assert news(ana) == ""
    give(app, ana, sheet_of(*["m0 x50"] * 10))
    assert news(ana) == ""


def test_a_record_is_no_news_later_on_or_after_another_game(app, ana, monkeypatch):
    give(app, ana, EARLIER)
    play(ana)
    best, later = ana.game, time.time() + NEWS_SECONDS + 1
    with monkeypatch.context() as clock:
        clock.setattr(time, "time", lambda: later)
        assert news(ana) == ""
    assert news(ana)
    give(app, ana, EARLIER)
    ana.game = best
    assert news(ana) == ""


def test_each_year_has_its_table_and_champion(app, ana):
    give(app, ana, EARLIER, EARLIER, created_at=1_600_000_000.0)
    give(app, ana, sheet_of("x50 m0", phases=1, names=("Cy", "Di")))
    assert "Current champion Cy Most wins: 2 in 3 games Last game: Di won" in ana.read("/records")
    assert "Win rate 67%" in ana.read("/records?year=x")
    assert "Champion of 2020 Cy Most wins: 2 in 2 games" in ana.read("/records?year=2020")
    this_year = ana.read(f"/records?year={time.gmtime().tm_year}")
    assert "Current champion Di" in this_year
    assert "No record has been set yet." in this_year

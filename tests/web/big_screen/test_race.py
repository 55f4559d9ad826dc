import html
import re
import time

import pytest

from scorekeeper.games.phones.evening import EVENING_SECONDS
from scorekeeper.rules.sheet import edits
from tests.support.databases import on_both_databases
from tests.support.past_games import give
from tests.support.person import JSON, text_in
from tests.support.phones import tv_code_of
from tests.support.sheets import sheet_of


def lanes(person):
    found = re.findall(r'(?s)<li id="lane-.*?</li>', person.get("tv").text)
    return [text_in(lane) for lane in found]


def tally(person):
    return person.read("tv").partition("Wins tonight: ")[2].partition(" That entry")[0].split()[:4]


def win(host, hand):
    host.score(hand)
    host.post("rematch")


def test_lanes_are_in_order_of_rank_and_say_what_the_last_hand_did(app, ana):
    give(app, ana, edits.leave(sheet_of("x50 m0 m5", "x60 m0 m15"), 2, False))
    assert lanes(ana) == [
        "Ben Phase 3 Set of 4 + run of 4 0 1st out",
        "Ana Phase 1 2 sets of 3 110 2nd +60",
        "Cy Phase 3 Left the game 20 3rd +15",
    ]
    assert ana.get("tv").text.count('aria-label="Leader"') == 1


def test_nobody_leads_before_the_first_hand(ana):
    ana.start()
    assert 'aria-label="Leader"' not in ana.get("tv").text
    assert "Ana deals · Ben starts" in ana.read("tv")


def test_any_order_shows_what_is_left_and_ten_hands_each_hand(app, ana):
    give(app, ana, sheet_of("m0@1 x50", phases=3, advance="any_order"))
    assert lanes(ana)[0] == "Ana 1 3 Needs 1, 3 0 1st out"
    give(app, ana, sheet_of("m0 x50", "m5 m0", advance="every_hand"))
    assert lanes(ana)[1].startswith("Ben 50 0 Phase 3")


def test_it_marks_who_can_win_through_a_tie_break_and_ends_on_the_podium(app, ana):
    give(app, ana, sheet_of("m0 m5 x50 x60", phases=2))
    assert ["can win" in lane for lane in lanes(ana)] == [True, True, False, False]
    assert "Ana and Ben can each win this hand." in ana.read("tv")
    ana.score("m5 m0 x50 x60")
    assert "Ana and Ben are level. Only they replay" in ana.read("tv")
    ana.post("tie-break", winner=1)
    said = ana.read("tv")
    assert said.startswith("Ben wins!")
    assert "Ben 1st 5 points Ana 2nd 5 points Cy 3rd 100 points 4th Di 120" in said


@pytest.mark.parametrize(
    ("hands", "line"),
    [
        (["m0 x50"], "Ana is 1 phase ahead."),
        (["m0 m15"], "Ana leads by 15 points."),
        (["m0 m5", "m5 m0"], "The lead is shared."),
        (["m0 x120"], "Ben took 120 points, the heaviest hand yet."),
        (["m0 x50", "m0 x50"], "Ben has gone 2 hands without a phase."),
        (["m0 m5", "m0 x50", "m0 m5"], "Ana has made 3 phases in a row."),
    ],
)
def test_the_commentary_is_about_the_game_as_it_stands(app, ana, hands, line):
    give(app, ana, sheet_of(*hands))
    assert line in ana.read("tv")


@on_both_databases
def test_the_tally_counts_this_chains_wins_as_they_now_stand(ana, person, monkeypatch):
    ana.start("Cy", "Di", variant="first", count=1)
    win(ana, "m0 x50")
    ana.start(variant="first", count=1)
    assert tally(ana) == []
    first = ana.game
    for hand in ("m0 x50", "x50 m0", "x50 m0"):
        win(ana, hand)
    tv, last = person(), ana.game
    tv.post("/tv", code=tv_code_of(ana))
    assert tally(tv) == ["Ben", "2", "Ana", "1"]
    ana.get(first)
    ana.post("delete")
    assert tally(tv)[:2] == ["Ben", "2"]
    assert "Ana" not in tally(tv)

    later = time.time() + EVENING_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    ana.get(last)
    ana.post("rematch")
    ana.score("m0 x50")
    assert tally(ana)[:2] == ["Ana", "1"]
    assert "Ben" not in tally(ana)


def test_a_screen_is_sent_back_only_to_a_game_that_it_is_in(ana, person):
    other = person()
    other.start()
    ana.start()
    for after in (other.game.split("/")[2], "", "\0", "../x"):
        assert "data-follow" not in ana.get("tv", params={"after": after}).text
        assert ana.get("/g/gone/tv", params={"after": after}).status_code == 404
    old = ana.game
    after = {"after": old.split("/")[2]}
    assert ana.get("/g/gone/tv", params=after, headers=JSON).status_code == 404
    assert ana.get("/g/gone/tv", params=after).url.path == old + "tv"


def settled(tv, url):
    """Where a screen that is left alone ends up."""
    page = tv.get(str(url))
    link = re.search(r'<a (?=[^>]*data-follow)[^>]*href="([^"]+)"', page.text)
    return settled(tv, html.unescape(link[1])) if link else page.url


@pytest.mark.parametrize("change", ["played on", "deleted"])
def test_a_screen_finds_its_way_back_past_a_rematch_that_was_replaced(ana, person, change):
    ana.start()
    old, tv = ana.game, person()
    url = tv.post("/tv", code=tv_code_of(ana)).url
    for name in ("Kim", "Lu"):
        ana.get(old)
        ana.post("players/1", new_name=name)
        ana.post("rematch")
        url = settled(tv, url)
        assert url.path == ana.game + "tv"
    if change == "deleted":
        ana.post("delete")
    else:
        ana.get(old)
        ana.score("m0 x50")
    url = settled(tv, url)
    assert url.path == old + "tv"
    ana.post(old + "rematch")
    assert settled(tv, url).path == ana.game + "tv" != url.path

"""The lesson and the deal of the day."""

import re
from html import unescape

import pytest

from scorekeeper.bots.teaching import coached_move
from scorekeeper.games.book import fixed_games
from scorekeeper.games.core.game import load
from scorekeeper.rules.moves import DRAW
from scorekeeper.rules.options import discards
from tests.support.books import sharer_of
from tests.support.decks import address_of, cards_shown, hand_of, let_time_pass, move, play_hand
from tests.support.person import text_of

DAY = "2027-01-04"


def daily(person, name="Ana", day=DAY):
    return person.post("/daily", your_name=name, today=day)


def results(person, day=DAY):
    return person.get("/daily", params={"today": day})


def said(person):
    return [
        unescape(line)
        for line in re.findall(r"data-points=[^>]*>([^<]+)", person.get("table").text)
    ]


def test_the_lesson_teaches_each_thing_and_ends_with_a_way_into_a_real_game(app, ana):
    ana.post("/learn")
    lines = []
    while not (hand := hand_of(app, ana)).table.over:
        lines.append(said(ana)[0])
        if hand.table.turn == 0:
            move(ana, str(coached_move(hand.table.view(0))))
        else:
            let_time_pass(app, ana)
    assert [line for line in lines if line != "Now watch Mia play."] == [
        "Tap the pile to start collecting two sets of three.",
        "You do not need your red 12, so tap it.",
        "You can use that green 11, so tap it!",
        "You have two sets of three, so tap Lay down!",
        "Tap your green 3, which matches your set.",
        "You do not need your blue 8, so tap it.",
        "Tap the pile to draw a card.",
        "Tap your yellow 1, which matches Mia's set.",
        "Tap your red 2, which matches Mia's set.",
        "Tap your Skip, which makes Mia miss a turn.",
        "Mia misses a turn, so draw again!",
        "A Wild can be any number, so tap it.",
        "Tap your last card!",
    ]
    page = ana.get("table")
    assert "Well done!" in text_of(page)
    assert "You went out You ✓ Made the phase" in text_of(page)
    assert not re.search("You's|Player 1", text_of(page))
    setup = ana.get(re.search(r'href="([^"]+)">Play a real game', page.text)[1])
    assert re.search(r'<option selected value="(\w*)"', setup.text)[1] == "easy"


def test_the_learner_is_never_spoken_of_in_the_third_person(app, person):
    kind = person(headers={"Accept-Language": "de"})
    kind.post("/learn")
    play_hand(app, kind)
    assert set(re.findall(r"\bDu \S+", kind.read("table"))) == {"Du bist", "Du ✓"}


def test_the_lesson_begins_again_unless_it_was_a_double_tap(ana):
    first = ana.post("/learn").url
    assert ana.post("/learn").url == first
    move(ana, "draw")
    assert ana.post("/learn").url != first
    assert len(cards_shown(ana)) == 10


def test_the_same_moves_meet_the_same_play_and_another_day_has_other_cards(app, ana, person):
    ben, cy = person(), person()
    daily(ana), daily(ben, "Nico"), daily(cy, day="2027-01-05")
    assert cards_shown(ana) == cards_shown(ben) != cards_shown(cy)
    assert play_hand(app, ana).moves == play_hand(app, ben).moves


def test_a_person_has_one_attempt_and_comes_back_to_it(app, ana, person):
    table = daily(ana).url
    move(ana, "draw")
    assert "Carry on as Ana" in text_of(results(ana))
    assert daily(ana, " ANA ").url == table
    assert "Hints are off" in text_of(ana.post("hint"))
    refused = daily(sharer_of(ana, person), "ana")
    assert refused.status_code == 422
    assert "ana has already had this deal, on another phone." in text_of(refused)
    assert "Yesterday's results Ana Still playing Carry on" in text_of(results(ana, "2027-01-05"))
    assert 'value="Ana"' in results(ana, "2027-01-05").text


def test_a_name_is_needed_and_a_book_has_a_limit(ana, monkeypatch):
    monkeypatch.setattr(fixed_games, "MAX_ATTEMPTS", 1)
    assert "Type your name" in text_of(daily(ana, " "))
    assert daily(ana, "A" * 99).status_code == 422
    table = daily(ana).url
    assert "At most 1 people" in text_of(daily(ana, "Ben"))
    assert daily(ana).url == table


def test_the_book_sees_results_side_by_side_and_no_cards(app, ana, person):
    ben = sharer_of(ana, person)
    daily(ana)
    play_hand(app, ana)
    page = results(ben)
    assert re.search(r"Today's results 1 Ana (Went out|Made the phase)", text_of(page))
    assert address_of(ana) not in page.text
    for path in ("table", "hands/1", "hands/1/marks"):
        assert ana.get(path).is_success
        assert ben.get(ana.game + path).status_code == 404
    daily(ben, "<Ben>")
    while not (hand := hand_of(app, ben)).table.over:
        view = hand.table.view(0)
        if view.my_turn:
            throw = view.has_drawn and discards(view, view.drawn)[0]
            move(ben, str(throw or DRAW), position=hand.position)
        else:
            let_time_pass(app, ben)
    points = sum(card.points for card in hand.table.hands[0])
    assert f"2 <Ben> No phase, {points} points" in text_of(results(ana))
    shared = f"Phase 10 deal of the day, Jan 4, 2027 · <Ben>: No phase, {points} points"
    assert shared in ben.read("table")
    assert "Ana" not in text_of(results(person()))


def test_no_finished_hand_opens_while_someone_else_on_the_phone_is_playing(app, ana):
    daily(ana)
    play_hand(app, ana)
    pages = [ana.game + page for page in ("table", "hands/1", "hands/1/marks")]
    assert "hands/1" in results(ana).text
    daily(ana, "Ben")
    assert "hands/1" not in results(ana).text
    for page in (daily(ana, "Ana"), *map(ana.get, pages)):
        assert "Finished hands stay hidden" in text_of(page)
    daily(ana, "Ben")
    play_hand(app, ana)
    daily(ana, "Cy", day="2027-01-05")
    assert [ana.get(page).url.path for page in pages] == pages


@pytest.mark.parametrize("begin", [daily, lambda person: person.post("/learn")])
def test_a_fixed_deal_leaves_no_trace_and_claims_no_shuffle(app, ana, person, begin):
    ana.start("Cy", "Di", variant="first", count=3)
    pages = ("/", "/history", "/records", "/play", "/new", "/everything.json")
    before = [ana.read(page) for page in pages]
    begin(ana)
    assert [ana.read(page) for page in pages] == before
    seen = [ana.get(page) for page in ("table", "more", "phases")]
    play_hand(app, ana)
    assert [ana.read(page) for page in pages] == before
    seen += [ana.get(page) for page in ("table", "more", "hands/1")]
    assert "fixed deal, and not a random shuffle" in text_of(seen[-1])
    assert not any("fingerprint" in text_of(page).lower() for page in seen)
    for page in seen:
        for link in set(re.findall(r'<a [^>]*href="([^"#]+)"', page.text)):
            assert ana.http.get(page.url.join(unescape(link))).is_success, (page.url, link)
    with app.app_context():
        code = load(address_of(ana)).code
    assert "/g/" not in person().post("/join", code=code).url.path

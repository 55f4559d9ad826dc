"""People who come and go at a digital table, and what its players are called."""

import re

import pytest
from sqlalchemy import select

from scorekeeper.games.core.game import load
from scorekeeper.games.core.summary import take_results
from scorekeeper.store.models import GameRow, db
from tests.support.databases import on_both_databases
from tests.support.decks import (
    address_of,
    cards_shown,
    deal_next,
    hand_of,
    let_time_pass,
    look,
    move,
    play_hand,
    stacked,
    start_digital,
)
from tests.support.person import JSON, text_of
from tests.support.phones import guest_of

SETS = "R3 B3 Y3 G3 R3 G8 R8 B8 Y8 G8"


@pytest.fixture(autouse=True)
def deck(monkeypatch):
    deal_next(monkeypatch, stacked(SETS, "B1 B2 B4 B5 B6 B7 B9 B10 B11 B12", draws="R1"))


@pytest.fixture
def ben(ana, person):
    start_digital(ana, ("open", "Ben"))
    ben = guest_of(ana, person)
    ben.post("sit/1")
    return ben


def go_out(ana):
    move(ana, "draw", "lay 0 R3 B3 Y3 G3 R3 / G8 R8 B8 Y8 G8", "discard R1")


def names(app, person):
    with app.app_context():
        return [who.name for who in load(address_of(person)).sheet.players]


def test_a_seat_handed_over_between_hands_is_announced_and_shows_its_level(app, ana, ben):
    go_out(ana)
    ana.post("seats/1", to="hard")
    for phone in (ana, ben):
        assert "A computer now plays for Ben." in phone.read("table")
        assert "Ben ✗ Didn't make it Bot, hard" in phone.read("table")
    assert hand_of(app, ana).number == 1


@pytest.mark.parametrize(
    ("to", "told"), [("easy", "A computer now plays for Ben."), ("phone", "Ben's seat has moved")]
)
def test_the_next_hand_does_not_wait_for_a_phone_that_lost_its_seat(app, ana, ben, to, told):
    go_out(ana)
    ana.post("next-hand", position="1.3")
    table = text_of(ana.post("seats/1", to=to))
    assert (table.startswith("Hand 2"), told in table) == (True, True)


@on_both_databases
def test_a_guest_can_leave_and_take_the_seat_back(app, ana, ben, person):
    assert ("Your seat" in ben.read("more"), "Leave the game" in ben.read("seat")) == (True, True)
    for _ in range(2):
        assert "Take Ben's seat back" in text_of(ben.post("leave"))
    assert cards_shown(ben) == []
    assert "Ben Phase 1 Bot, medium 10 cards" in ana.read("table")
    other = guest_of(ana, person)
    assert "seat back" not in other.read("table")
    assert other.post("ask-back/1", JSON).json()["error"] == "This phone has not had that seat."
    for _ in range(2):
        ben.post("ask-back/1")
        assert cards_shown(ben)[0] == "B1"
    assert "Bot, medium" not in ana.read("table")


def test_a_seat_that_the_host_gave_a_computer_can_be_taken_back_in_the_rematch(ana, ben):
    ana.post("seats/1", to="easy")
    ana.post("rematch")
    ben.game = ana.game
    ben.post("ask-back/1")
    assert len(cards_shown(ben)) == 10


def test_a_seat_that_a_person_has_is_only_asked_for(app, ana, ben):
    ana.post("seats/1", to="phone")
    assert "Ask for Ben's seat back" in ben.read("table")
    for _ in range(2):
        ben.post("ask-back/1")
    assert (cards_shown(ben), ana.read("table").count("Ben asks for their seat back.")) == ([], 1)
    ana.post("seats/1", to="open")
    ben.post("sit/1")
    assert cards_shown(ben)[0] == "B1"


def test_leaving_the_lobby_frees_the_seat(ana, person):
    start_digital(ana, ("open", ""), ("open", ""))
    ben = guest_of(ana, person)
    ben.post("sit/1")
    assert "Seat 2 is free" in text_of(ben.post("leave"))


def test_on_another_phone_leaves_a_guest_in_their_seat(ana, ben):
    ana.post("seats/1", to="open")
    assert cards_shown(ben)[0] == "B1"
    offered = re.findall(r'name="to" value="(\w+)"', ana.get("seats").text)
    assert offered[4:] == ["easy", "medium", "hard", "phone", "free"]


def test_nobody_sits_down_in_an_ended_game(app, ana, person):
    start_digital(ana, ("open", ""))
    ben = guest_of(ana, person)
    ana.post("end")
    assert "Sit here" not in ben.read("table")
    assert ben.post("sit/1", JSON, name="Ben").json()["error"] == "This game is over."
    ana.post("play-on")
    ben.post("sit/1", name="Ben")
    assert len(cards_shown(ben)) == 10


def test_the_host_renames_anyone_and_a_guest_themselves(app, ana, ben):
    assert ("Rename" in ana.read("seats"), "Rename" in ben.read("seat")) == (True, True)
    ben.post("rename/1", name=" Benno ")
    assert "Benno Phase 1" in ana.read("table")
    refusals = [ben.post(f"rename/{p}", JSON, name=n) for p, n in ((0, "X"), (1, "ana"), (1, " "))]
    assert [reply.status_code for reply in refusals] == [422] * 3
    ana.post("rename/1", name="Bernd")
    go_out(ana)
    assert names(app, ana) == ["Ana", "Bernd"]
    assert "Bernd" in ana.get("game.json").text


def test_a_stopped_timer_says_so_and_a_guest_can_restart_it(app, ana, ben, person, monkeypatch):
    deal_next(monkeypatch, stacked("R1", "B1"))
    ana.post("seats", turn_seconds=30)
    go_out(ana)
    ana.post("next-hand", position="1.3", now=1)
    assert "timer has stopped" not in ben.read("table")
    for _ in range(6):
        let_time_pass(app, ana)
    assert "the timer has stopped. Restart the timer" in ben.read("table")
    watcher = guest_of(ana, person, "watch").read("table")
    assert ("timer has stopped" in watcher, "Restart" in watcher) == (True, False)
    stopped_at = hand_of(app, ana).position
    for _ in range(2):
        assert text_of(ben.post("timer")).count("The timer is running again.") == 1
    let_time_pass(app, ana)
    assert hand_of(app, ana).position != stopped_at


def test_a_shared_phone_stays_put_when_the_only_opponent_is_skipped(ana, monkeypatch):
    deal_next(monkeypatch, stacked("S R1", ""))
    start_digital(ana, ("phone", "Ben"))
    move(ana, "draw", "discard S 1")
    table = ana.read("table")
    assert "Ana plays again, so keep the phone." in table
    assert "Pass the phone" not in table
    look(ana, 0)
    move(ana, "draw", "discard R1")
    assert "Ben's turn Pass the phone." in ana.read("table")


@pytest.mark.parametrize("name", ["Mia", " mía ", "MIA B."])
def test_computers_have_names_that_no_person_at_the_table_has(app, ana, name):
    start_digital(ana, *[("easy", "")] * 3, ("hard", ""), ("phone", "Léo"), name=name)
    assert names(app, ana)[1:] == ["Eva", "Nico", "Ida", "Vera", "Léo"]


def test_a_computer_gives_up_its_name_to_a_person_who_comes_later(app, ana, person):
    start_digital(ana, ("easy", ""), ("open", ""), ("open", ""), ("hard", "Robo"))
    mia = guest_of(ana, person)
    mia.post("sit/2", name="Mia")
    ana.post("seats/3", to="medium")
    assert names(app, ana) == ["Ana", "Leo", "Mia", "Nico", "Robo"]
    # These two names were typed by people, so they stay.
    mia.post("leave")
    for name in ("Mia", "Robo"):
        assert "Two players are called" in ana.post("rename/0", JSON, name=name).json()["error"]


def test_a_game_keeps_the_names_that_its_computers_have(app, ana):
    start_digital(ana, ("easy", "Bot 1"), ("hard", "Computer"))
    ana.post("seats/1", to="medium")
    ana.post("rematch")
    assert names(app, ana) == ["Ana", "Bot 1", "Computer"]


def credited(app, person):
    with app.app_context():
        summary = db.session.scalar(select(GameRow.summary).filter_by(address=address_of(person)))
    return [result.name for result in take_results(summary)]


@pytest.mark.parametrize("plays", [False, True])
def test_a_person_loses_their_result_only_once_a_computer_has_moved(app, ana, ben, plays):
    move(ana, "draw", "discard R1")
    ben.post("leave")
    if plays:
        let_time_pass(app, ana)
    ben.post("ask-back/1")
    move(ben, "draw", "discard B12")
    move(ana, "take", "lay 0 R3 B3 Y3 G3 R3 / G8 R8 B8 Y8 G8", "discard B12")
    ana.post("end")
    assert credited(app, ana) == (["Ana"] if plays else ["Ana", "Ben"])


def test_a_seat_given_to_a_computer_for_the_rematch_keeps_its_result(app, ana, ben):
    go_out(ana)
    ana.post("end")
    ana.post("seats/1", to="hard")
    assert credited(app, ana) == ["Ana", "Ben"]
    assert ana.get("game.json").json()["digital"].get("computers", {}) == {}
    assert "Ben Phase 1 Bot, hard" in text_of(ana.post("rematch"))


@pytest.mark.parametrize("third", ["open", "phone"])
def test_whoever_replaces_a_computer_before_its_first_move_has_a_result(app, ana, third):
    start_digital(ana, ("easy", "Ben"), (third, "Cy"))
    for player in (1, 2):
        ana.post(f"seats/{player}", to="phone")
    play_hand(app, ana)
    ana.post("end")
    assert sorted(credited(app, ana)) == ["Ana", "Ben", "Cy"]

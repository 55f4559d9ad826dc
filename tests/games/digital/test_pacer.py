import time
from threading import Event

import pytest
from sqlalchemy import update

from scorekeeper.games.core.game import load
from scorekeeper.games.digital import pacer
from scorekeeper.games.digital.playing import change_settings
from scorekeeper.games.phones.inviting import renew_code
from scorekeeper.games.upkeep import SWEEP_SECONDS, Upkeep
from scorekeeper.server.ticker import Ticker
from scorekeeper.store.models import EventRow, db
from tests.support.databases import app_on, on_both_databases
from tests.support.decks import (
    address_of,
    deal_next,
    hand_of,
    let_time_pass,
    move,
    stacked,
    start_digital,
)
from tests.support.person import JSON, STREAM, Person, attribute
from tests.support.phones import guest_of, remove_newest

HOUR = 3600


class Clock:
    """The wall clock, which moves only when it is told to."""

    def __init__(self, app):
        self.app, self.now = app, time.time()

    def run(self, seconds):
        """With the pacer looking once a second, as it does."""
        for _ in range(seconds):
            with self.app.app_context():
                pacer.make_due_moves()
            self.now += 1


@pytest.fixture
def clock(app, monkeypatch):
    clock = Clock(app)
    monkeypatch.setattr(time, "time", lambda: clock.now)
    deal_next(monkeypatch, stacked("R1", ""))
    return clock


def hand_after(app, person, clock, seconds):
    """Read without the phone, so that its cookie has no part in this."""
    clock.run(seconds)
    return hand_of(app, person)


@on_both_databases
@pytest.mark.parametrize("jump", [-HOUR, -20, HOUR])
def test_a_computer_plays_on_when_the_clock_is_set(app, ana, clock, jump):
    start_digital(ana, ("easy", "Ben"))
    move(ana, "draw", "discard R1")
    clock.now += jump
    assert len(hand_after(app, ana, clock, 2).moves) > 2


@pytest.mark.parametrize("jump", [-HOUR, -20, HOUR])
def test_a_turn_gets_its_time_and_no_more_when_the_clock_is_set(app, ana, clock, jump):
    start_digital(ana, ("easy", "Ben"), turn_seconds=30)
    clock.now += jump
    assert hand_after(app, ana, clock, 29).moves == ()
    assert hand_after(app, ana, clock, 3).timeouts == 1


@on_both_databases
def test_a_change_just_after_the_clock_went_back_does_not_hide_it(app, ana, clock):
    start_digital(ana, ("easy", "Ben"), turn_seconds=30)
    clock.now -= HOUR
    with app.app_context():
        renew_code(load(address_of(ana)))
    assert hand_after(app, ana, clock, 32).timeouts == 1


def test_the_longest_timer_that_a_file_can_set_is_left_to_run(app, ana, clock):
    start_digital(ana, ("easy", "Ben"))
    with app.app_context():
        change_settings(load(address_of(ana)), hints=True, turn_seconds=HOUR, pace=1)
    due = due_at(app, ana)
    clock.run(5)
    assert due_at(app, ana) == due


def due_at(app, person):
    with app.app_context():
        return load(address_of(person)).due_at


def play_unwatched(app, person):
    for _ in range(1000):
        if due_at(app, person) is None:
            return hand_of(app, person)
        let_time_pass(app, person)
    raise AssertionError("The computers never stopped")


@on_both_databases
def test_computers_alone_wait_after_a_hand_until_somebody_looks(
    app, ana, person, database_url, monkeypatch
):
    sets = "R3 B3 Y3 G3 R3 G8 R8 B8 Y8 G8"
    deal_next(monkeypatch, *[stacked(sets, "", draws="R1")] * 5)
    start_digital(ana, ("easy", "Ben"))
    removed = guest_of(ana, person)
    remove_newest(ana)
    ana.post("seats/0", to="easy")
    looks = [("table", {}), ("", JSON), ("tv", STREAM), ("table?since={}", STREAM)]
    for number, (page, headers) in enumerate(looks, 1):
        hand = play_unwatched(app, ana)
        assert (hand.number, hand.table.over) == (number, True)
        assert removed.get("table").status_code == 403
        assert due_at(app, ana) is None
        # Through another worker, or a server that has been started again.
        with app_on(database_url) as other, other.app_context():
            revision = load(address_of(ana)).revision
            Person(other, cookies=ana.http.cookies).get(
                ana.game + page.format(revision), headers=headers
            )
        assert due_at(app, ana)
    # Looking again neither writes nor puts the deal off.
    assert len({attribute(ana.get("table"), "data-revision") for _ in range(3)}) == 1


def test_one_tables_fault_does_not_stop_the_others(app, person, monkeypatch, caplog):
    monkeypatch.setattr(pacer, "LEVELS", {**pacer.LEVELS, "hard": lambda view, rng: 1 / 0})
    deal_next(monkeypatch, stacked("R1", ""), stacked("R1", ""))
    broken, sound = person(), person()
    for phone, level in ((broken, "hard"), (sound, "easy")):
        start_digital(phone, (level, "Ben"), pace="0.1")
        move(phone, "draw", "discard R1")
    running = Ticker(app, app.extensions["host"].due)
    running.start()
    while len(hand_of(app, sound).moves) < 4:
        time.sleep(0.02)
    running.stop()
    assert len(hand_of(app, broken).moves) == 2
    assert caplog.text.count("A computer player could not move") == 1


def test_a_step_says_how_long_there_is_nothing_to_do(app, ana, clock, monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 0)
    upkeep, due = Upkeep(app), app.extensions["host"].due
    assert (upkeep.step(), due.is_set()) == (SWEEP_SECONDS, False)
    start_digital(ana, ("easy", "Ben"), turn_seconds=30)
    assert (upkeep.step(), due.is_set()) == (pytest.approx(30), True)
    clock.now -= HOUR
    assert upkeep.step() == pytest.approx(30)


@on_both_databases
@pytest.mark.parametrize("jump", [30, -HOUR])
def test_a_game_that_cannot_be_loaded_is_tried_once_a_minute(
    app, ana, clock, database_url, caplog, jump
):
    start_digital(ana, ("easy", "Ben"), turn_seconds=30)
    with app.app_context():
        db.session.execute(update(EventRow).values(kind="unheard of"))
        db.session.commit()
    clock.now += jump
    with app_on(database_url) as restarted:
        upkeep = Upkeep(restarted)
        assert [upkeep.step(), upkeep.step()][-1] == pytest.approx(pacer.RETRY_SECONDS)
    assert caplog.text.count("A computer player could not move") == 1


@on_both_databases
def test_time_that_the_server_was_down_does_not_count_against_a_turn(app, ana, clock):
    start_digital(ana, ("easy", "Ben"), turn_seconds=30)
    clock.now += 25
    restarted = Upkeep(app)
    assert restarted.step() == pytest.approx(30)
    clock.now += 10
    assert restarted.step() == pytest.approx(20)


def test_nor_does_time_that_the_laptop_slept(app, ana, clock):
    start_digital(ana, ("easy", "Ben"), turn_seconds=30)
    rests, left, finished = [1, 20, 1], [], Event()

    class Due(Event):
        def wait(self, timeout):
            if rests:
                left.append(round(due_at(app, ana) - clock.now))
                clock.now += rests.pop(0)
            else:
                finished.set()

    running = Ticker(app, Due())
    running.start()
    finished.wait(30)
    running.stop()
    assert left == [30, 29, 30]

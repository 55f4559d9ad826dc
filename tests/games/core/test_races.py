"""Real threads on real databases."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from scorekeeper.games.digital import pacer
from scorekeeper.server.host import ServerHost
from scorekeeper.store.models import db
from tests.support.databases import on_both_databases
from tests.support.decks import (
    address_of,
    deal_next,
    game_of,
    hand_of,
    move,
    stacked,
    start_digital,
)

pytestmark = on_both_databases


def at_once(*actions):
    barrier = Barrier(len(actions))
    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(lambda act: (barrier.wait(), act())[1], actions))


def guests(host, person, count):
    phones = [person() for _ in range(count)]
    for phone in phones:
        phone.get(host.link("join"))
        assert phone.token
    return phones


def test_entries_sent_together_all_land_and_close_the_hand_once(ana, person):
    ana.start("A", "B", "C", "D", "E", "F")
    phones = guests(ana, person, 6)
    replies = at_once(*(lambda p=p: phones[p].tap(1, {p: f"m{5 * p}"}) for p in range(6)))
    assert [reply.status_code for reply in replies] == [200] * 6
    assert [row.split()[1] for row in ana.rows()] == ["2"] * 6
    assert "Hand 1 saved. A went out." in ana.read()


def test_of_phones_that_disagree_one_wins_and_the_rest_are_shown_its_entry(ana, person):
    ana.start()
    phones = guests(ana, person, 5)
    replies = at_once(*(lambda n=n: phones[n].tap(1, {1: f"x{50 + 5 * n}"}) for n in range(5)))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409, 409]
    kept = ana.seats()[1]["entry"]
    assert {reply.json()["earlier"]["1"] for reply in replies if reply.status_code == 409} == {kept}


def test_one_tap_that_arrives_many_times_is_written_once(ana):
    ana.start()
    replies = at_once(*[lambda: ana.tap(1, {0: "m0"}, id="same")] * 6)
    assert {reply.json()["revision"] for reply in replies} == {2}


def test_a_double_tapped_start_or_rematch_makes_one_game(ana):
    ana.get("/new")
    assert ana.token
    assert len({reply.url for reply in at_once(*[lambda: ana.start(seed="same")] * 4)}) == 1
    rematch = ana.game + "rematch"
    assert len({reply.url for reply in at_once(*[lambda: ana.post(rematch)] * 4)}) == 1


def test_a_computers_move_is_made_once_by_however_many_workers(app, database_url, ana, monkeypatch):
    deal_next(monkeypatch, stacked("R1", "B1"))
    start_digital(ana, ("easy", "Ben"))
    move(ana, "draw", "discard R1")
    workers = [ServerHost(database_url).create_app() for _ in range(3)]
    due_at = game_of(app, ana).due_at
    time.sleep(0.01)

    def act(worker):
        with worker.app_context():
            pacer.act(address_of(ana), due_at)
            db.session.remove()
            db.engine.dispose()

    at_once(*(lambda worker=worker: act(worker) for worker in workers))
    assert len(hand_of(app, ana).moves) == 3


def test_the_migrations_build_what_the_models_describe(app):
    with app.app_context(), db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), db.metadata) == []

"""The number of queries does not grow with the game."""

from contextlib import contextmanager

import pytest
from sqlalchemy import event

from scorekeeper.games.core.game import one_reading
from scorekeeper.games.core.runtime import Runtime
from scorekeeper.games.digital.dealer import dealing
from scorekeeper.store.models import db
from tests.support.books import sharer_of
from tests.support.decks import deal_next, hand_of, move, play_hand, start_digital
from tests.support.person import STREAM

QUERIES = {
    "": 1,
    "sheet": 1,
    "tv": 2,
    "changes": 2,
    "phases": 1,
    "game.json": 3,
    "invite": 2,
    "story": 1,
    # The name of the book, its unfinished games, and its latest with and without a day.
    "/": 4,
}


@pytest.fixture
def counted(app):
    with app.app_context():
        engine = db.engine

    @contextmanager
    def counting():
        statements = []

        def note(_connection, _cursor, statement, *_):
            statements.append(statement)

        event.listen(engine, "before_cursor_execute", note)
        yield statements
        event.remove(engine, "before_cursor_execute", note)

    return counting


@pytest.mark.parametrize("hands", [1, 40])
def test_pages_and_taps_take_a_fixed_number_of_queries(app, ana, counted, hands):
    ana.start()
    ana.score(*["x50 x60"] * hands)
    for page, expected in QUERIES.items():
        with counted() as statements:
            ana.get(page)
        assert len(statements) == expected, page
    with counted() as statements:
        ana.tap(hands + 1, {0: "m0"})
    assert len(statements) == 6

    with app.app_context():
        app.extensions["games"] = Runtime()
    with counted() as statements:
        assert f"Hand {hands + 1} is waiting for Ben" in ana.get(headers=STREAM).text
    assert len(statements) == 2


def test_a_tables_updates_share_a_query_and_each_phone_gets_only_its_own(ana, person, counted):
    ana.start()
    ben, watcher, removed, stranger = person(), person(), person(), person()
    for phone, link in ((ben, "join"), (watcher, "watch"), (removed, "join")):
        phone.get(ana.link(link))
    ben.post("who", player=1)
    ana.post("invite/remove", phone=4)
    stranger.game = ana.game
    table = [ana, ben, watcher, removed, stranger]

    def updates(phones):
        return [(r.status_code, r.text) for r in (p.get(headers=STREAM) for p in phones)]

    alone = updates(table)
    assert [status for status, _ in alone] == [200, 200, 200, 403, 404]
    with one_reading():
        with counted() as statements:
            assert updates(table[:3]) == alone[:3]
        assert [status for status, _ in updates(table[3:])] == [403, 404]
        # It has no place in the game until now.
        assert sharer_of(ana, person).get(headers=STREAM).status_code == 200
    assert len(statements) == 1
    ana.tap(1, {0: "m0"})
    assert "waiting for Ben" in ben.get(headers=STREAM).text


def test_a_move_takes_the_same_queries_in_a_later_hand(app, ana, counted, monkeypatch):
    deal_next(monkeypatch)
    start_digital(ana, ("phone", "Ben"))
    counts = []
    for _ in range(3):
        position = hand_of(app, ana).position
        with counted() as statements:
            assert move(ana, "draw", position=position).is_success
        counts.append(len(statements))
        ana.post("next-hand", position=play_hand(app, ana).position)
    assert counts == [6, 6, 6]


def test_a_game_with_no_hand_to_replay_is_read_ahead_of_one_write_only(app, ana, counted):
    start_digital(ana, ("open", "Ben"))
    with app.app_context(), counted() as statements, dealing(ana.game.split("/")[2]) as dealer:
        assert dealer.hand is None
    assert [statement.split()[0] for statement in statements] == ["UPDATE", "SELECT"]

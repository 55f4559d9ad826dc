"""The number of queries does not grow with the game."""

from contextlib import contextmanager

import pytest
from sqlalchemy import event

from scorekeeper.games.core.runtime import Runtime
from scorekeeper.games.digital.dealer import dealing
from scorekeeper.store.models import db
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

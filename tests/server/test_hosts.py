"""What a host adds to the app, and that the app runs with none of it."""

import json
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from sqlalchemy import text

from scorekeeper.server import plain
from scorekeeper.store.models import db
from tests.support.decks import deal_next, hand_of, move, stacked, start_digital
from tests.support.person import Person

# Flask's own client, since httpx imports brotli.
ON_THE_PLAINEST_HOST = r"""
import json, re, sys, threading

threads = []
threading.Thread.start = lambda thread: threads.append(repr(thread))

from scorekeeper.games.core.host import Host
from scorekeeper.games.upkeep import Upkeep
from scorekeeper.web.app import create_app

app = create_app(Host(sys.argv[1]))
phone = app.test_client()
token = re.search(r'name="csrf_token" value="([^"]+)"', phone.get("/new").text)[1]
headers = {"X-CSRFToken": token}
game = phone.post("/new", data={"players-0": "Ana", "players-1": "Ben"}, headers=headers).location
tap = {"id": "a", "hand": 1, "entries": {0: "m0", 1: "x50"}, "expected": {}, "sure": True}
phone.post(game + "entries", json=tap, headers=headers)
Upkeep(app).step()
print(json.dumps([phone.get(game).text, threads, list(sys.modules)]))
"""
SERVERS_OWN = {"brotli", "flask_compress", "limits", "psycopg", "scorekeeper.server", "uvicorn"}


def test_the_plainest_host_scores_a_hand_with_no_thread_and_nothing_of_the_servers(database_url):
    command = [sys.executable, "-c", ON_THE_PLAINEST_HOST, database_url]
    board, threads, modules = json.loads(subprocess.check_output(command, timeout=60))
    assert "Hand 1 saved" in board
    assert threads == []
    assert SERVERS_OWN.intersection(modules) == set()


def test_a_server_writes_ahead_and_waits_for_the_disk(app):
    with app.app_context():
        found = [db.session.scalar(text(f"PRAGMA {it}")) for it in ("journal_mode", "synchronous")]
    assert found == ["wal", 2]


@pytest.fixture
def app_for_flask_run(database_url, monkeypatch):
    monkeypatch.setenv("SCOREKEEPER_DATABASE_URL", database_url)
    at_exit = []
    monkeypatch.setattr(plain, "atexit", SimpleNamespace(register=at_exit.append))
    yield plain.create_app()
    at_exit.pop()()


def test_flasks_own_server_compresses_limits_and_moves_computers(app_for_flask_run, monkeypatch):
    ana = Person(app_for_flask_run)
    assert ana.get("/", headers={"Accept-Encoding": "gzip"}).headers["Content-Encoding"] == "gzip"
    guesses = [ana.post("/join", code="BBBBBBB").status_code for _ in range(21)]
    assert guesses.index(429) == 20
    deal_next(monkeypatch, stacked("R1", ""))
    start_digital(ana, ("easy", "Ben"), pace="0.1")
    move(ana, "draw", "discard R1")
    while len(hand_of(app_for_flask_run, ana).moves) < 4:
        time.sleep(0.02)

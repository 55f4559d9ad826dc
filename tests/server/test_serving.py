"""The real server, on loopback."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

from sqlalchemy import create_engine, text

from scorekeeper.server.lanes import THREADS
from scorekeeper.server.relay import LISTENER_NAME
from scorekeeper.server.shell import MAX_STREAMS_A_GAME
from tests.support.databases import on_both_databases, on_postgres
from tests.support.decks import start_digital
from tests.support.kills import LONG_GAME
from tests.support.laptops import altered
from tests.support.person import Person, attribute
from tests.support.servers import Server, watching


def run(*options):
    command = [sys.executable, "-m", "scorekeeper", "--host", "127.0.0.1", *map(str, options)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)


@contextmanager
def raw_request(server, head):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as connection:
        connection.sendall(head.encode() + b"\r\nHost: table.test\r\n\r\n")
        yield connection


def test_it_prints_a_qr_code_and_stops_cleanly_with_a_stream_open(server):
    assert "█" in server.greeting or "\x1b[" in server.greeting
    with Person(server.url) as ana:
        ana.start()
        with watching(ana) as news:
            news("Hand 1")
            assert "Stopped. Your games are saved." in server.stop()
    assert (server.process.returncode, server.log) == (0, "")


def test_what_stops_it_from_starting_gets_a_clear_message(server, tmp_path):
    (tmp_path / "file").touch()
    for options, message in (
        (("--port", server.port, "--data-dir", tmp_path), f"Port {server.port} is busy"),
        (("--data-dir", tmp_path / "file" / "games"), "Cannot keep games in"),
        (("--workers", 2, "--data-dir", tmp_path), "Several workers need PostgreSQL"),
    ):
        result = run(*options)
        assert (result.returncode != 0, message in result.stderr) == (True, True), result.stderr
        assert "Traceback" not in result.stderr


def test_stalled_uploads_block_nobody_and_oversized_ones_are_refused_at_once(server):
    with ExitStack() as stack, Person(server.url) as ana:
        for _ in range(THREADS + 2):
            stack.enter_context(raw_request(server, "POST /new HTTP/1.1\r\nContent-Length: 99"))
        ana.start()
        tap = {"id": "a", "hand": 1, "entries": {0: "m0"}, "expected": {}}
        chunks = iter([json.dumps(tap).encode()])
        headers = {"X-CSRFToken": ana.token}
        assert ana.http.post(ana.game + "entries", content=chunks, headers=headers).is_success
        huge = "POST /new HTTP/1.1\r\nContent-Type: application/x-www-form-urlencoded"
        with raw_request(server, f"{huge}\r\nContent-Length: 999999999") as connection:
            assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_body_that_stops_arriving_is_given_up_on(database_url):
    impatient = altered("from scorekeeper.server import shell; shell.BODY_SECONDS = 0.2")
    with (
        Server(database_url, command=impatient) as server,
        raw_request(server, "POST /new HTTP/1.1\r\nContent-Length: 99") as connection,
    ):
        connection.sendall(b"name=Ana")
        assert connection.recv(12) == b"HTTP/1.1 408"


def test_streams_on_one_game_are_limited(server):
    with ExitStack() as stack, Person(server.url) as ana:
        ana.start()
        cookie = "{name}={value}".format(**ana.cookie)
        head = f"GET {ana.game}?since=1 HTTP/1.1\r\nAccept: text/event-stream"
        statuses = [
            stack.enter_context(raw_request(server, f"{head}\r\nCookie: {cookie}")).recv(12)
            for _ in range(MAX_STREAMS_A_GAME + 1)
        ]
        assert statuses == [b"HTTP/1.1 200"] * MAX_STREAMS_A_GAME + [b"HTTP/1.1 503"]
        assert ana.tap(1, {0: "m0"}).is_success


@on_both_databases
def test_a_computer_player_carries_on_after_a_kill(server):
    with Person(server.url) as ana:
        start_digital(ana, ("easy", "Ben"), **LONG_GAME)
        ana.post("seats/0", to="easy")
        server.kill()
        server.start()
        revision = int(attribute(ana.get("table"), "data-revision"))
        with watching(ana, f"table?since={revision - 1}") as news:
            for _ in range(4):
                news("data-position")
        assert int(attribute(ana.get("table"), "data-revision")) >= revision + 3


@on_postgres
def test_one_process_sees_anothers_writes_even_across_a_lost_listener(database_url):
    first, second = Server(database_url), Server(database_url)
    with ExitStack() as stack:
        # Both start before either is ready, so they race to migrate.
        for server in (first.launch(), second.launch()):
            stack.callback(server.__exit__)
        ana, ben = (stack.enter_context(Person(s.ready().url)) for s in (first, second))
        ana.start()
        ben.get(ana.link("watch").replace(first.url, ""))
        news = stack.enter_context(watching(ben))
        news("Hand 1")
        ana.score("m0 x50")
        news("Hand 1 saved")
        engine = create_engine(database_url)
        with engine.connect() as connection:
            cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            cut += " WHERE application_name = :name AND datname = current_database()"
            assert len(connection.execute(text(cut), {"name": LISTENER_NAME}).all()) == 2
        engine.dispose()
        ana.score("m0 x50")
        news("Hand 2 saved")
        ana.score("m0 x50")
        news("Hand 3 saved")


@on_postgres
def test_two_workers_serve_one_game(database_url):
    with Server(database_url, "--workers", "2") as server, Person(server.url) as ana:
        ana.http.headers["Connection"] = "close"
        ana.start()
        with watching(ana) as news:
            ana.score(*["m0 x50"] * 5)
            news("Hand 5 saved")
        assert "Stopped." in server.stop()

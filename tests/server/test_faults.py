"""A real server whose process, disk or database fails under it."""

import sqlite3
from contextlib import closing
from queue import Queue

import httpx
import psutil
import pytest
from sqlalchemy import NullPool, create_engine, make_url

from scorekeeper.server.hub import Hub
from scorekeeper.server.relay import Relay
from scorekeeper.store import database
from tests.support.databases import app_on, on_both_databases, on_postgres
from tests.support.kills import survive_kills
from tests.support.person import Person, text_of
from tests.support.servers import Server, watching


@pytest.fixture
def ana(server):
    with Person(server.url) as ana:
        ana.start()
        ana.score("m0 x50")
        yield ana


def recovers(server, ana):
    """The same tap now goes through, once, and no link reached the log."""
    assert ana.tap(2, {0: "m0", 1: "x60"}, id="tap").status_code == 200
    assert "110 2nd" in ana.rows()[1]
    assert ana.game.split("/")[2] not in server.log


def refusal(ana):
    reply = ana.tap(2, {0: "m0", 1: "x60"}, id="tap")
    assert reply.status_code == 503
    return reply.json()["error"]


@on_both_databases
def test_kills_lose_and_double_nothing(app, database_url):
    written = survive_kills(app, database_url, kills=3)
    assert min(written["entries"], written["moves"]) > 0


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="Needs Linux's file size limit.")
def test_a_disk_that_takes_no_more_is_said_plainly(server, ana):
    process = psutil.Process(server.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, limits[1]))
    assert "disk is full" in refusal(ana)
    assert "50 2nd" in ana.rows()[1]
    process.rlimit(psutil.RLIMIT_FSIZE, limits)
    recovers(server, ana)


def test_a_locked_database_is_said_plainly_and_can_still_be_read(server, ana):
    with closing(sqlite3.connect(make_url(server.database_url).database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Another program is holding the database" in refusal(ana)
        assert "50 2nd" in ana.rows()[1]
    recovers(server, ana)


@on_postgres
def test_postgres_going_away_is_said_plainly_and_updates_resume(server, ana):
    url = make_url(server.database_url)
    engine = create_engine(
        url.set(database="postgres"), isolation_level="AUTOCOMMIT", poolclass=NullPool
    )
    with engine.connect() as admin, watching(ana) as news:
        news("Hand 1 saved")
        # What a restart is to its clients, without disturbing other tests' databases.
        admin.exec_driver_sql(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS false")
        admin.exec_driver_sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            f" WHERE datname = '{url.database}'"
        )
        assert "cannot reach its database" in refusal(ana)
        assert "cannot reach its database" in text_of(ana.get())
        admin.exec_driver_sql(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS true")
        recovers(server, ana)
        news("Hand 2 saved")


@on_postgres
def test_updates_cross_processes_whatever_the_url_holds(database_url):
    url = f"{database_url}?options=-c%20statement_timeout%3D60s&application_name=card%20table"
    with (
        Server(url) as server,
        app_on(url) as elsewhere,
        Person(server.url) as ben,
    ):
        ana = Person(elsewhere)
        ana.start()
        ben.get(httpx.URL(ana.link("watch")).path)
        with watching(ben) as news:
            news("Hand 1")
            ana.score("m0 x50")
            news("Hand 1 saved")
        assert server.log == ""


def test_the_listener_gives_the_password_that_the_url_spells(monkeypatch):
    """A server for tests may let in any password, so this looks at what libpq is given."""
    psycopg, given = pytest.importorskip("psycopg"), Queue()

    def refuse(conninfo="", **arguments):
        given.put(psycopg.conninfo.conninfo_to_dict(conninfo) | arguments)
        raise psycopg.OperationalError

    monkeypatch.setattr(psycopg, "connect", refuse)
    relay = Relay(database.database_url("postgres://ana:run%20of%2B7%40@127.0.0.1/cards"), Hub())
    relay.start()
    try:
        assert given.get(timeout=20)["password"] == "run of+7@"
    finally:
        relay.stop()

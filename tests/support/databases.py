"""SQLite for every test, and PostgreSQL too for those marked `on_both_databases`."""

import os
import secrets
import sqlite3
from contextlib import closing, contextmanager

import pytest
from jinja2 import MemcachedBytecodeCache
from sqlalchemy import NullPool, create_engine, select

from scorekeeper.server.host import ServerHost
from scorekeeper.store import database
from scorekeeper.store.models import GameRow, db
from tests.support.person import Person

on_both_databases = pytest.mark.parametrize("database_url", ["sqlite", "postgres"], indirect=True)
on_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)


def need(found, advice):
    """A missing part skips its tests on a laptop, and fails them in CI."""
    if not found:
        (pytest.fail if os.getenv("CI") else pytest.skip)(advice)
    return found


class _Memory(dict):
    set = dict.__setitem__


# Compiling the templates again for each test would be most of its time.
_COMPILED = MemcachedBytecodeCache(_Memory(), ignore_memcache_errors=False)


@contextmanager
def app_on(url):
    app = ServerHost(url).create_app()
    app.jinja_env.bytecode_cache = _COMPILED
    try:
        yield app
    finally:
        with app.app_context():
            db.engine.dispose()


@contextmanager
def new_postgres_database(server_url):
    server, name = database.database_url(server_url), f"scorekeeper_test_{secrets.token_hex(6)}"
    engine = create_engine(server, isolation_level="AUTOCOMMIT", poolclass=NullPool)
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    try:
        yield server.set(database=name).render_as_string(hide_password=False)
    finally:
        with engine.connect() as connection:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def database_url(request, tmp_path):
    if getattr(request, "param", "sqlite") == "sqlite":
        yield f"sqlite:///{tmp_path / 'scorekeeper.sqlite3'}"
        return
    advice = "Set TEST_POSTGRES_URL to a superuser's URL on a PostgreSQL server kept for tests."
    with new_postgres_database(need(os.getenv("TEST_POSTGRES_URL"), advice)) as url:
        yield url


def change(file, statement):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(statement)


def spoil(file, table):
    """Overwrite a table's first page, as a failing disk might."""
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = connection.execute(query, [table]).fetchone()
    with file.open("r+b") as raw:
        raw.seek((page - 1) * size)
        raw.write(b"\xff" * size)


def rows_at(url):
    """What the board of the first game says, to a phone that opens its host link."""
    with app_on(url) as app:
        with app.app_context():
            token = db.session.scalar(select(GameRow.host_token).order_by(GameRow.id))
        host = Person(app)
        host.get(f"/host/{token}")
        return host.rows()


@pytest.fixture
def played(database_url, tmp_path):
    """The file of a stopped installation, in which Ben has 50 points."""
    with app_on(database_url) as app:
        ana = Person(app)
        ana.start()
        ana.score("m0 x50")
    return tmp_path / "scorekeeper.sqlite3"

"""A SQLite installation: one server at a time, its backups, its damage, and its one file."""

import logging
import os
import re
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from threading import Event

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.server import keeper
from scorekeeper.server.keeper import Keeper
from scorekeeper.store.backups import DAYS_KEPT, Backups, Occasion
from scorekeeper.store.damage import DamagedError
from scorekeeper.store.models import db
from tests.support.databases import app_on, change, rows_at, spoil
from tests.support.laptops import altered
from tests.support.person import Person, text_of
from tests.support.servers import Server

# Python drops an exception that is raised in a finalizer, and every import runs some.
CTRL_C_IN_A_FINALIZER = """
import signal, weakref
from scorekeeper.cli import terminal
show = terminal.show_qr_code
def interrupted(url):
    weakref.finalize(set(), signal.raise_signal, signal.SIGINT)
    show(url)
terminal.show_qr_code = interrupted
"""


def refusal(database_url, port=0):
    server = Server(database_url)
    server.port = port
    try:
        assert server.launch().process.wait(60) == 1
        return server.log
    finally:
        server.__exit__()


def backups_in(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.glob("backups/*"))}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_after_a_clean_stop_the_one_file_holds_everything(server, tmp_path, how):
    file = tmp_path / "scorekeeper.sqlite3"
    with Person(server.url) as ana, closing(sqlite3.connect(file)) as idle_program:
        ana.start()
        idle_program.execute("SELECT * FROM games").fetchall()
        ana.score("m0 x50")
        assert "Stopped. Your games are saved." in server.stop(how)
        copy = shutil.copy(file, tmp_path / "copy")
    assert (server.process.returncode, server.log) == (0, "")
    for whole in (copy, Backups(file).latest()):
        assert "50 2nd" in rows_at(f"sqlite:///{whole}")[1]


def test_a_ctrl_c_during_the_greeting_stops_it_cleanly(database_url):
    with Server(database_url, command=altered(CTRL_C_IN_A_FINALIZER)) as server:
        assert (server.process.wait(20), server.log) == (0, "")
        assert "Stopped. Your games are saved." in server.process.stdout.read()


def test_a_stop_that_leaves_entries_in_the_log_says_so(app, ana, tmp_path, monkeypatch):
    monkeypatch.setattr("scorekeeper.store.backup.LOCK_WAIT_SECONDS", 0)
    file = tmp_path / "scorekeeper.sqlite3"
    with closing(sqlite3.connect(file)) as reader:
        reader.executescript("BEGIN; SELECT * FROM games")
        ana.start()
        with pytest.raises(keeper.UnsettledError):
            Keeper(app, file).finish()


def test_a_second_server_says_where_the_first_is(server, database_url, tmp_path):
    for port in (0, server.port):
        said = refusal(database_url, port)
        assert f"already running on these games, at {server.url} " in said
        assert "--port" not in said
    assert f"--port {server.port + 1}" in refusal(f"sqlite:///{tmp_path}/other", server.port)


@pytest.mark.parametrize(
    "harm",
    [lambda file: spoil(file, "events"), lambda file: file.unlink()],
    ids=["spoiled", "removed"],
)
def test_damage_at_start_names_a_command_that_mends_it(played, database_url, harm):
    Backups(played).add(Occasion.DAILY)
    harm(played)
    said = refusal(database_url)
    assert f"{played} is damaged: " in said
    command = shlex.split(re.search(r"scorekeeper (restore .*)", said)[1])
    assert CliRunner().invoke(main, command).exit_code == 0
    assert "50 2nd" in rows_at(database_url)[1]


def test_a_large_database_starts_unread_and_is_checked_by_its_backup(
    played, database_url, monkeypatch, caplog
):
    monkeypatch.setattr(keeper, "QUICK_BYTES", 0)
    Backups(played).add(Occasion.DAILY)
    good = backups_in(played.parent)
    spoil(played, "events")
    keeper.inspect(played)
    with app_on(database_url) as app:
        Keeper(app, played).run(Event())
        with pytest.raises(DamagedError):
            Keeper(app, played).finish()
    assert f'scorekeeper restore "{Backups(played).latest()}"' in caplog.text
    assert backups_in(played.parent) == good


@pytest.mark.parametrize(
    "harm",
    [
        lambda file: spoil(file, "games"),
        lambda file: change(file, "UPDATE games SET summary = '{'"),
        lambda file: change(file, "UPDATE games SET summary = CAST(x'22ff22' AS TEXT)"),
    ],
    ids=["page", "json", "text"],
)
def test_damage_met_later_is_named_and_ends_the_backups(app, ana, tmp_path, caplog, harm):
    file = tmp_path / "scorekeeper.sqlite3"
    ana.start()
    Backups(file).add(Occasion.DAILY)
    good = backups_in(tmp_path)
    with app.app_context():
        db.engine.dispose()
    harm(file)
    for page in (ana.get("/"), ana.get("/")):
        assert page.status_code == 503
        assert re.search(f"database is damaged.* backup {min(good)}", text_of(page))
    [logged] = [record for record in caplog.records if record.levelno >= logging.WARNING]
    assert "scorekeeper restore" in logged.getMessage()
    assert Keeper(app, file).back_up(Event())
    assert backups_in(tmp_path) == good


def test_the_last_days_are_kept_even_when_the_clock_goes_back(played, monkeypatch):
    backups = Backups(played)
    backups.add(Occasion.UPDATE)
    (backups.folder / "scorekeeper-2020-01-01-120000.sqlite3").touch()
    others = set(backups_in(played.parent))
    days = [f"2030-01-{day}" for day in range(20, 10, -1)]
    for day in days:
        monkeypatch.setattr(time, "strftime", lambda _, day=day: day)
        backups.add(Occasion.DAILY)
        backups.add(Occasion.DAILY)
    daily = [f"scorekeeper-{number:04}-{day}.sqlite3" for number, day in enumerate(days, 2)]
    assert set(backups_in(played.parent)) == others | set(daily[-DAYS_KEPT:])
    assert backups.latest().name == daily[-1]


def test_a_backup_gives_way_to_a_stop_and_one_that_fails_is_said(app, ana, tmp_path, caplog):
    file, stopping = tmp_path / "scorekeeper.sqlite3", Event()
    ana.start()
    stopping.set()
    assert Keeper(app, file).back_up(stopping) is None
    assert (backups_in(tmp_path), caplog.text) == ({}, "")
    Backups(file).folder.rmdir()
    Backups(file).folder.touch()
    assert Keeper(app, file).back_up(Event()) is None
    assert "No backup could be made" in caplog.text


@pytest.mark.parametrize("options", [[], ["--reload"]])
def test_flasks_own_server_scores_a_game_and_holds_the_folder(tmp_path, database_url, options):
    command = [sys.executable, "-m", "flask", "--app", "scorekeeper.server.plain", "run", *options]
    with subprocess.Popen(
        [*command, "--host", "127.0.0.1", "--port", "0"],
        env={**os.environ, "SCOREKEEPER_DATA_DIR": str(tmp_path)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as flask:
        try:
            urls = (re.search(r"http://127.0.0.1:\d+", line) for line in flask.stderr)
            with Person(next(filter(None, urls))[0]) as ana:
                ana.start()
                ana.score("m0 x50")
            assert "Flask's own server is running" in refusal(database_url)
        finally:
            os.killpg(flask.pid, signal.SIGINT)
            flask.communicate(timeout=20)
    copy = shutil.copy(tmp_path / "scorekeeper.sqlite3", tmp_path / "copy")
    assert "50 2nd" in rows_at(f"sqlite:///{copy}")[1]

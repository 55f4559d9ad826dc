import re
import shlex
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.cli.backup import backup
from scorekeeper.store import backup as copying
from tests.support.checkout import ROOT
from tests.support.person import Person, attribute
from tests.support.servers import Server

GUIDE = (ROOT / "docs" / "backup.md").read_text(encoding="utf-8")
BACK_UP, RESTORE = re.findall(r"(?s)```sh\n(.*?)```", GUIDE)[:2]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command in an empty folder, on the installation that the tests serve."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("SCOREKEEPER_DATA_DIR", str(tmp_path))
    return lambda *arguments: CliRunner().invoke(backup, list(map(str, arguments)))


def test_the_documented_restore_brings_back_a_game_copied_in_mid_play(run, database_url):
    with Server(database_url) as server, Person(server.url) as ana, ThreadPoolExecutor() as pool:
        ana.start("Ana", "Ben")
        ana.score("m0 x85")
        watch_link = ana.link("watch")
        scoring = pool.submit(ana.score, *["x50 x60"] * 40)
        result = run(*shlex.split(BACK_UP)[2:])
        scoring.result()
        server.kill()
        assert result.output == "Saved 1 game to games.sqlite3\n"

        assert CliRunner().invoke(main, shlex.split(RESTORE)[1:]).exit_code == 0
        with Person(server.start().url) as watcher:
            later = int(attribute(ana.get(), "data-open-hand")) - 2
            assert f" {50 * later} 1st" in ana.rows()[0]
            assert f" {85 + 60 * later} 2nd" in ana.rows()[1]
            ana.score("m0 m5")
            assert watcher.get(watch_link).status_code == 200
            assert f" {90 + 60 * later} 2nd" in watcher.rows()[1]


def test_a_backup_is_one_private_file_without_unfinished_writes(run, ana, tmp_path):
    ana.start()
    with closing(sqlite3.connect(tmp_path / "scorekeeper.sqlite3")) as writer:
        writer.execute("DELETE FROM games")
        assert run().output.startswith("Saved 1 game to scorekeeper-20")
    (copy,) = Path().iterdir()
    assert copy.stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(copy)) as opened:
        assert opened.execute("SELECT count(*) FROM games").fetchone() == (1,)


def test_an_existing_file_is_replaced_only_by_force(run, app):
    Path("copy").write_text("precious")
    assert "Add --force" in run("copy").output
    assert Path("copy").read_text() == "precious"
    assert run("copy", "--force").exit_code == 0
    assert Path("copy").read_bytes().startswith(b"SQLite format 3")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["../scorekeeper.sqlite3", "--force"], "is the database itself"),
        (["missing/copy"], "No such file or directory"),
        (["--data-dir", "mistyped"], "work/mistyped/scorekeeper.sqlite3. Give the --data-dir"),
        (["--database-url", "postgresql://127.0.0.1/games"], "use pg_dump"),
        (["--database-url", "nonsense"], "should look like"),
    ],
)
def test_a_backup_that_cannot_be_made_says_why_and_leaves_nothing(run, app, arguments, cause):
    result = run(*arguments)
    assert result.exit_code == 1
    assert cause in result.output
    assert list(Path().iterdir()) == []


def test_a_damaged_database_does_not_replace_a_good_backup(run, tmp_path):
    (tmp_path / "scorekeeper.sqlite3").write_text("not a database " * 100)
    Path("copy").write_text("precious")
    assert "file is not a database" in run("copy", "--force").output
    assert [path.read_text() for path in Path().iterdir()] == ["precious"]


def test_a_locked_database_is_an_error_and_not_a_wait_for_ever(run, tmp_path, monkeypatch):
    monkeypatch.setattr(copying, "LOCK_WAIT_SECONDS", 0)
    with closing(sqlite3.connect(tmp_path / "scorekeeper.sqlite3")) as holder:
        holder.executescript("CREATE TABLE games (deleted_at); BEGIN EXCLUSIVE")
        assert "database is locked" in run("copy").output

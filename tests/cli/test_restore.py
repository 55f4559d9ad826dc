import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.store.backup import back_up, beside
from scorekeeper.store.backups import Backups, Occasion
from tests.support.databases import app_on, change, rows_at, spoil
from tests.support.decks import cards_shown, move
from tests.support.person import Person, attribute
from tests.support.servers import Server
from tests.test_releases import FIRST, install, old_phone, read


@pytest.fixture
def backup(played, tmp_path):
    back_up(played, tmp_path / "backup")
    return tmp_path / "backup"


@pytest.fixture
def restore(tmp_path):
    def run(backup, *options):
        return CliRunner().invoke(
            main, f"restore '{backup}' --data-dir '{tmp_path}' {' '.join(options)}"
        )

    return run


def kept_by(result):
    assert result.exit_code == 0, result.output
    return result.output.split("is kept as ")[1].strip()


def test_it_waits_for_the_server_and_keeps_hands_that_only_the_log_held(
    restore, backup, played, database_url
):
    with Server(database_url) as server, Person(server.url) as ana:
        with closing(sqlite3.connect(played)) as connection:
            ana.get(
                "/host/{}".format(*connection.execute("SELECT host_token FROM games").fetchone())
            )
        ana.score("m0 x60")
        refused = restore(backup)
        assert (refused.exit_code, server.url in refused.output) == (1, True)
        server.kill()
    assert beside(played, "-wal").stat().st_size
    replaced = kept_by(restore(backup))
    assert " 50 2nd" in rows_at(database_url)[1]
    assert kept_by(restore(replaced)) != replaced
    assert " 110 2nd" in rows_at(database_url)[1]


def test_it_waits_for_a_server_that_holds_no_lock(restore, backup, played, monkeypatch):
    monkeypatch.setattr("scorekeeper.store.backup.LOCK_WAIT_SECONDS", 0)
    with closing(sqlite3.connect(played)) as earlier_release:
        earlier_release.executescript("UPDATE games SET code = 'LATER'")
        refused = restore(backup)
        assert (refused.exit_code, "Stop it first" in refused.output) == (1, True)
        assert not Backups(played).folder.exists()
    with closing(sqlite3.connect(kept_by(restore(backup)))) as kept:
        assert kept.execute("SELECT code FROM games").fetchall() == [("LATER",)]


def test_a_damaged_database_is_kept_as_it_was(restore, backup, played, database_url):
    played.write_text("not a database " * 100)
    beside(played, "-wal").write_text("its log")
    kept = played.parent / kept_by(restore(backup))
    assert kept.read_text() == "not a database " * 100
    assert beside(kept, "-wal").read_text() == "its log"
    assert " 50 2nd" in rows_at(database_url)[1]


def test_a_new_folder_is_made_and_the_backup_is_left_as_it_was(restore, played, tmp_path):
    before = played.read_bytes()
    result = restore(played, f"--data-dir '{tmp_path}/new'")
    assert result.output == f"Restored 1 game to {tmp_path}/new/scorekeeper.sqlite3\n"
    assert played.read_bytes() == before
    assert (tmp_path / "new" / played.name).stat().st_mode & 0o077 == 0


def test_the_days_backup_outlives_the_restore_of_an_older_one(restore, backup, played):
    change(played, "UPDATE games SET code = 'LATER'")
    Backups(played).add(Occasion.DAILY)
    later = shutil.copy(todays := Backups(played).latest(), played.with_name("later"))
    played.unlink()
    assert restore(backup).exit_code == 0
    Backups(played).add(Occasion.DAILY)
    assert todays.read_bytes() == later.read_bytes()


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda backup: backup.write_text("{} " * 100), "file is not a database"),
        (lambda backup: backup.write_text(""), "not a backup"),
        (lambda backup: backup.write_bytes(backup.read_bytes()[:20_000]), "is damaged"),
        (lambda backup: spoil(backup, "events"), "is damaged"),
        (lambda backup: change(backup, "UPDATE events SET data = '{'"), "is unreadable"),
        (lambda backup: change(backup, "UPDATE alembic_version SET version_num = 'x'"), "newer"),
        (lambda backup: backup.unlink(), "does not exist"),
    ],
)
def test_a_bad_backup_changes_nothing(restore, backup, played, harm, cause):
    before = played.read_bytes()
    harm(backup)
    result = restore(backup)
    assert (result.exit_code != 0, cause in result.output) == (True, True), result.output
    assert played.read_bytes() == before
    assert not [path for path in played.parent.iterdir() if path.is_dir()]


def test_it_refuses_the_database_itself_and_postgres(restore, backup, played):
    assert "is the database itself" in restore(played).output
    assert "use pg_restore" in restore(backup, "--database-url postgres://127.0.0.1/games").output


@pytest.mark.parametrize("command", ["games", "backup"])
def test_a_command_that_only_reads_makes_no_mistyped_place(command, tmp_path):
    for option in (
        ["--data-dir", f"{tmp_path}/typo"],
        ["--database-url", f"sqlite:///{tmp_path}/x"],
    ):
        result = CliRunner().invoke(main, [command, *option])
        assert (result.exit_code, "There is no database at" in result.output) == (1, True)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", ["games", "backup"])
def test_a_command_that_meets_damage_names_the_backup(command, played, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Backups(played).add(Occasion.DAILY)
    spoil(played, "games")
    result = CliRunner().invoke(main, [command, "--data-dir", "."])
    assert f'scorekeeper restore "{Backups(played).latest()}"' in result.output


def test_an_entry_that_followed_a_lost_hand_is_questioned_however_the_game_goes_on(
    restore, database_url, tmp_path
):
    with app_on(database_url) as app:
        ana = Person(app)
        ana.start()
        ana.score("m0 x50")
        kept = int(attribute(ana.get(), "data-seq"))
        back_up(tmp_path / "scorekeeper.sqlite3", tmp_path / "backup")
        ana.score("m0 x60")
        seen = int(attribute(ana.get(), "data-seq"))
    for _ in range(2):
        assert restore(tmp_path / "backup").exit_code == 0
        with app_on(database_url) as app:
            game, ana = ana.game, Person(app, cookies=ana.http.cookies.jar)
            ana.game = game
            assert ana.tap(2, {0: "m0"}, seen=kept).is_success
            ana.tap(2, {1: "x70"})
            asked = ana.tap(3, {1: "x85"}, seen=seen).json()
            assert asked["question"] == "which"
            seen = asked["seq"]
            assert ana.tap(3, {1: "x85"}, seen=seen).is_success


def test_a_form_from_a_screen_that_showed_lost_hands_changes_nothing(
    restore, database_url, tmp_path
):
    with app_on(database_url) as app:
        ana = Person(app)
        ana.start()
        ana.score("m0 x50", "m0 x60")
        back_up(tmp_path / "scorekeeper.sqlite3", tmp_path / "backup")
        ana.post("hand/1", delete=1)
        seen = attribute(ana.get(), "data-seq")
    for _ in range(3):
        assert restore(tmp_path / "backup").exit_code == 0
        with app_on(database_url) as app:
            game, ana = ana.game, Person(app, cookies=ana.http.cookies.jar)
            ana.game = game
            assert ana.post("hand/1", delete=1, seen=seen).status_code == 409
            assert " 110 2nd" in ana.rows()[1]
            assert ana.post("hand/1", delete=1).is_success
            assert " 60 2nd" in ana.rows()[1]
            seen = attribute(ana.get(), "data-seq")


def test_a_restore_gives_an_erased_game_no_log(restore, backup, played):
    change(backup, "DELETE FROM events; UPDATE games SET seq = 0, deleted_at = -1")
    assert restore(backup).exit_code == 0
    with closing(sqlite3.connect(played)) as connection:
        assert connection.execute("SELECT * FROM events").fetchall() == []


def test_a_hand_in_play_and_a_files_history_outlast_three_restores_of_the_first_release(
    restore, database_url, tmp_path
):
    facts, files = read(FIRST, "facts.json"), []
    install(FIRST, tmp_path / "backup0")
    for turn in range(3):
        assert restore(tmp_path / f"backup{turn}").exit_code == 0
        with app_on(database_url) as app:
            ana = old_phone(app, FIRST)
            ana.get(facts["digital"])
            assert cards_shown(ana) == facts["cards_held"]
            files.append(ana.get("game.json").json())
            back_up(tmp_path / "scorekeeper.sqlite3", tmp_path / f"backup{turn + 1}")
            assert move(ana, f"discard {facts['cards_held'][0]}").is_success
    assert files == [files[0]] * 3

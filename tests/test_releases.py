"""What each release stored must open, whole, in every later one. Never regenerate a fixture."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from flask.sessions import SecureCookieSessionInterface
from sqlalchemy import MetaData, NullPool, create_engine, func, insert, select

from scorekeeper.cli import main
from scorekeeper.games.book.listing import games_of, removed_games
from scorekeeper.games.book.members import belongings
from scorekeeper.games.book.people import people_of
from scorekeeper.games.book.saved_lists import lists_of
from scorekeeper.games.core.events import SheetEvent
from scorekeeper.games.core.game import Role, visit
from scorekeeper.rules.sheet import Entry, Player
from scorekeeper.store.backups import Backups
from scorekeeper.store.database import sqlite_file
from scorekeeper.store.models import EventRow
from scorekeeper.store.schema import upgrade
from tests.support.books import games_on, open_book
from tests.support.databases import app_on, on_both_databases
from tests.support.decks import cards_shown, move
from tests.support.files import open_file, without_history
from tests.support.person import Person, attribute

FIXTURES = Path(__file__).with_name("fixtures")
FIRST, SECOND = FIXTURES / "0.1.0", FIXTURES / "0.2.0"
GAME_FILES = [(FIRST, "cards"), (FIRST, "digital")]
GAME_FILES += [(SECOND, name) for name in ("cards", "digital", "finished", "paper")]


def read(release, name):
    return json.loads((release / name).read_bytes())


def install(release, file):
    with closing(sqlite3.connect(file)) as database:
        database.executescript((release / "database.sql").read_text(encoding="utf-8"))
    return f"sqlite:///{file}"


def copy_to_postgres(sqlite_url, postgres_url):
    """The same rows, in the tables that the release's own migrations made."""
    source, target = (create_engine(url, poolclass=NullPool) for url in (sqlite_url, postgres_url))
    with source.connect() as old, target.begin() as new:
        revision = old.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        upgrade(new, revision)
        schema = MetaData()
        schema.reflect(new, only=lambda name, _: name != "alembic_version")
        for table in schema.sorted_tables:
            for row in old.execute(select(table)).mappings():
                new.execute(table.insert().values({k: v for k, v in row.items() if v is not None}))
            if "id" in table.c:
                new.execute(select(func.setval(f"{table.name}_id_seq", func.max(table.c.id))))


def install_at(release, database_url, folder):
    installed = install(release, folder / "scorekeeper.sqlite3")
    if installed != database_url:
        copy_to_postgres(installed, database_url)


def old_phone(app, release):
    """Its cookie is signed as Flask's own sessions are."""
    phone, signer = Person(app), SecureCookieSessionInterface().get_signing_serializer(app)
    session = {"device": read(release, "facts.json")["device"], "_permanent": True}
    phone.http.cookies.set("scorekeeper", signer.dumps(session), "table.test")
    return phone


@on_both_databases
def test_the_first_database_opens_with_its_phones_games_and_cards(database_url, tmp_path):
    install_at(FIRST, database_url, tmp_path)
    facts = read(FIRST, "facts.json")
    with app_on(database_url) as app:
        ana = Person(app)
        ana.get(facts["host_links"]["cards"])
        # Files have since gained the colors of those who made way for others in the book.
        colors = {"colors": {"Benny": 6, "李雷": 2}}
        assert without_history(ana.get("game.json").json()) == read(FIRST, "cards.json") | colors
        assert "Ben is now called Benny." in ana.read("changes")
        assert ana.tap(facts["open_hand"], {0: "x50"}).is_success

        ana = old_phone(app, FIRST)
        assert "Sunday list Run of 7 · Set of 4 + run of 4" in ana.read("/lists")
        assert "Zoë Games 1 Wins 1" in ana.read("/records")
        ana.get(facts["digital"])
        colors = {"colors": {"Bot": 11}}
        assert without_history(ana.get("game.json").json()) == read(FIRST, "digital.json") | colors
        assert cards_shown(ana) == facts["cards_held"]
        assert move(ana, f"discard {facts['cards_held'][0]}").is_success


@on_both_databases
def test_the_second_database_opens_with_its_book_and_every_phones_part(database_url, tmp_path):
    install_at(SECOND, database_url, tmp_path)
    facts = read(SECOND, "facts.json")
    games = facts["games"]
    with app_on(database_url) as app:
        phones = {name: Person(app) for name in facts["phones"]}
        for name, cookie in facts["phones"].items():
            phones[name].http.cookies.set(**cookie, domain="table.test")
        ana, ben, tv = phones["ana"], phones["ben"], phones["tv"]
        newcomer = Person(app)
        open_book(newcomer, facts["links"]["book"])
        for member in (ana, phones["tablet"], newcomer):
            assert games_on(member) == set(games.values())
            assert_holds_the_second_book(member)
        assert "The Ortegas" in ana.read("/")
        for name, game in games.items():
            assert ana.get(f"{game}game.json").json() == read(SECOND, f"{name}.json")

        assert games_on(ben) == games_on(tv) == {games["cards"]}
        assert "Hand 2 was deleted." in tv.read(f"{games['cards']}changes")
        assert tv.tap(3, {2: "x50"}).status_code == 403
        assert attribute(ben.get(games["cards"]), "data-me") == "1"
        ben.post("undo", hand=3)
        assert [seat["entry"] for seat in ben.seats()] == ["m0", "", "", ""]
        guest = Person(app)
        guest.get(facts["links"]["join"])
        assert guest.tap(3, {2: "x50"}).is_success

        ana.get(games["digital"])
        assert cards_shown(ana) == facts["cards_held"]
        held = next(card for card in facts["cards_held"] if card != "S")
        assert move(ana, f"discard {held}").is_success


def assert_holds_the_second_book(member):
    assert "Sunday list Run of 7 · Set of 3 + run of 4" in member.read("/lists")
    # One of Zoë's games is Benny's, whose name was merged into hers.
    assert "Zoë Games 2 Wins 1" in member.read("/records")


def test_the_second_releases_whole_book_opens(ana):
    open_file(ana, (SECOND / "everything.json").read_bytes())
    assert_holds_the_second_book(ana)
    files = [ana.get(f"{game}game.json").json() for game in games_on(ana)]
    assert len(files) == 4
    for name in read(SECOND, "facts.json")["games"]:
        assert read(SECOND, f"{name}.json") in files


def test_the_second_releases_csv_tallies_as_its_game_did():
    tallied = CliRunner().invoke(main, ["tally", "--json", str(SECOND / "cards.csv")]).stdout
    players = read(SECOND, "facts.json")["tallies"]["cards.json"]["players"]
    assert json.loads(tallied)["players"] == players


@on_both_databases
def test_each_device_gets_a_private_book_with_all_that_it_had(database_url, tmp_path):
    installed = install(FIRST, tmp_path / "scorekeeper.sqlite3")
    places = [
        (1, "guest", Role.PLAYER),
        (2, "aside:guest", Role.WATCHER),
        (3, "guest", Role.HOST),
        (1, "out", Role.REMOVED),
        (1, "aside:out", Role.PLAYER),
        (1, "joined:9", Role.REMOVED),
    ]
    with closing(sqlite3.connect(sqlite_file(installed))) as old, old:
        old.executemany("INSERT INTO phones VALUES (NULL, ?, ?, ?, 1, 0)", places)
        old.execute("UPDATE games SET deleted_at = ? WHERE id = 3", [time.time()])
        old.execute("INSERT INTO lists VALUES (2, 'reader', 'Short', '1;2', NULL)")
    if installed != database_url:
        copy_to_postgres(installed, database_url)

    def roles(games):
        return {game.id: game.role for game in games}

    with app_on(database_url) as app, app.app_context():
        host = read(FIRST, "facts.json")["device"]
        assert roles(games_of(host)) == {1: Role.HOST, 2: Role.HOST}
        assert roles(games_of("guest")) == {1: Role.PLAYER}
        assert roles(removed_games("guest", Role.HOST)) == {2: Role.WATCHER, 3: Role.HOST}
        assert [*games_of("out"), *removed_games("out", Role.HOST)] == []
        assert visit(games_of("guest")[0].address, "guest")[1].player == 1
        assert [saved.name for saved in lists_of("reader")] == ["Short"]
        assert [people_of(device).aliases for device in (host, "guest")] == [{"benny": "Ben"}, {}]
        assert not any(belongings(device).shared for device in (host, "guest", "out", "reader"))


def test_the_first_database_is_backed_up_before_it_is_migrated_or_else_left_alone(tmp_path):
    file = tmp_path / "scorekeeper.sqlite3"
    listing, backups = ["games", "--database-url", install(FIRST, file)], Backups(file)

    def dump(path):
        with closing(sqlite3.connect(path)) as database:
            return list(database.iterdump())

    before = dump(file)
    backups.folder.touch()
    assert "Cannot keep games in" in CliRunner().invoke(main, listing).output
    assert dump(file) == before
    backups.folder.unlink()
    for _ in range(2):
        assert CliRunner().invoke(main, listing).exit_code == 0
    [backup] = backups.folder.iterdir()
    assert dump(backup) == before != dump(file)


def test_the_first_database_is_not_migrated_under_its_running_server(tmp_path, monkeypatch):
    monkeypatch.setattr("scorekeeper.store.backup.LOCK_WAIT_SECONDS", 0)
    file = tmp_path / "scorekeeper.sqlite3"
    listing = ["games", "--database-url", install(FIRST, file)]
    with closing(sqlite3.connect(file)) as server:
        server.execute("PRAGMA journal_mode=WAL")
        before = list(server.iterdump())
        refused = CliRunner().invoke(main, listing)
        assert (refused.exit_code, "Stop it first" in refused.output) == (1, True)
        assert list(server.iterdump()) == before
    assert CliRunner().invoke(main, listing).exit_code == 0


def test_two_upgraded_installations_no_longer_share_a_cookie(tmp_path):
    first, second = (install(FIRST, tmp_path / name) for name in ("first", "second"))
    with app_on(first) as home, app_on(second) as club:
        club.secret_key = "another"
        ana = old_phone(home, FIRST)
        for _ in range(2):
            Person(club, cookies=ana.http.cookies.jar).start()
            assert "Sunday list" in ana.read("/lists")
            ana.get("/join")


@pytest.mark.parametrize(("release", "game"), GAME_FILES)
def test_game_files_tally_and_open_as_they_did(release, game, ana):
    name = f"{game}.json"
    tallied = CliRunner().invoke(main, ["tally", "--json", str(release / name)]).stdout
    assert json.loads(tallied) == read(release, "facts.json")["tallies"][name]
    ana.post("/open", files={"file": (name, (release / name).read_bytes())})
    assert ana.get("game.json").json() == read(release, name)


@on_both_databases
def test_lists_in_the_log_become_keys_batch_after_batch(database_url, tmp_path):
    """Revision 0002's events also held what a phone had said."""
    player = ["Zoë", 3, 2, 40, 9, [[4, 6], [7, None]]]
    listed = {
        "changes": [["player", 0, 2, None, player], ["entry", 1, 0, [0, False, None, False], None]],
        "by": None,
        "said": {"hand": 1, "entries": {"0": [15, True, 0, False], "1": None}},
    }
    install_at(FIRST, database_url, tmp_path)
    with create_engine(database_url, poolclass=NullPool).begin() as connection:
        row = {"game_id": 1, "deal": 0, "kind": "entry", "data": listed, "at": 0}
        connection.execute(insert(EventRow), [row | {"seq": seq} for seq in range(1000, 5500)])
        upgrade(connection)
        stored = connection.scalars(select(EventRow.data).where(EventRow.seq >= 1000)).all()
    assert len(stored) == 4500
    for data in stored:
        event = SheetEvent.restored(0, "entry", data)
        joined, taken_back = event.changes
        assert joined.after == Player("Zoë", 3, 2, 40, 9, ((4, 6), (7, None)))
        assert (taken_back.before, taken_back.after) == (Entry(0, made=False), None)
        assert event.said.entries == {0: Entry(15, made=True, step=0), 1: None}

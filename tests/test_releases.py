"""What each release stored must open, whole, in every later one. Never regenerate a fixture."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from tests.support.databases import app_on
from tests.support.decks import cards_shown, move
from tests.support.person import Person

RELEASES = sorted(Path(__file__).with_name("fixtures").iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def read(release, name):
    return json.loads((release / name).read_bytes())


@each_release
def test_its_database_opens_with_its_phones_games_and_cards(release, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as database:
        database.executescript((release / "database.sql").read_text(encoding="utf-8"))
    facts = read(release, "facts.json")
    with app_on(f"sqlite:///{tmp_path}/old.sqlite3") as app:
        ana = Person(app)
        ana.get(facts["host_links"]["cards"])
        assert ana.get("game.json").json() == read(release, "cards.json")
        assert "Ben is now called Benny." in ana.read("changes")
        assert ana.tap(facts["open_hand"], {0: "x50"}).is_success

        # The phone as it was, with a cookie made afresh, since the old one will have expired.
        ana = Person(app)
        signer = app.session_interface.get_signing_serializer(app)
        ana.http.cookies.set("scorekeeper", signer.dumps({"device": facts["device"]}), "table.test")
        assert "Sunday list" in ana.read("/lists")
        assert "Zoë Games 1 Wins 1" in ana.read("/records")
        ana.get(facts["digital"])
        assert ana.get("game.json").json() == read(release, "digital.json")
        assert cards_shown(ana) == facts["cards_held"]
        assert move(ana, f"discard {facts['cards_held'][0]}").is_success


@each_release
@pytest.mark.parametrize("name", ["cards.json", "digital.json"])
def test_its_game_files_tally_and_open_as_they_did(release, name, ana):
    tallied = CliRunner().invoke(main, ["tally", "--json", str(release / name)]).stdout
    assert json.loads(tallied) == read(release, "facts.json")["tallies"][name]
    ana.post("/open", files={"file": (name, (release / name).read_bytes())})
    assert ana.get("game.json").json() == read(release, name)

import json

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.games.book.cover import home_token
from tests.support.databases import on_both_databases
from tests.test_releases import FIRST, install


@on_both_databases
def test_a_phones_database_is_merged_into_the_home_book_once(app, ana, database_url, tmp_path):
    file = tmp_path / "phone.sqlite3"
    install(FIRST, file)
    before, command = file.read_bytes(), ["merge", str(file), "--database-url", database_url]
    added = CliRunner().invoke(main, command).output.splitlines()[0]
    with app.app_context():
        link = app.url_map.bind("").build("sharing.link", {"token": home_token()})
    ana.post(link)
    assert added == f"Games added: {len(ana.get('/everything.json').json()['games'])}"
    assert "Zoë" in ana.read("/history")
    assert "Sunday list" in ana.read("/lists")
    assert "Take over its seats in 1 game" in ana.read("/book")
    again = CliRunner().invoke(main, command).output
    assert again == added.replace("added", "that were here already") + "\n"
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"SQLite format 3\0" + b"x" * 5000, "It is damaged"),
        (b'{"format": 2, "games": []}', "newer release"),
        (b'{"format": 1, "games": [7]}', "games #1: This is not a game file."),
        (b"a,b", "Open this one in the app"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(app, database_url, tmp_path, content, cause):
    (file := tmp_path / "bad").write_bytes(content)
    result = CliRunner().invoke(main, ["merge", str(file), "--database-url", database_url])
    assert (result.exit_code, cause in result.output) == (1, True)


def test_tally_reads_each_game_of_a_book_file(ana, tmp_path):
    for name in ("Ben", "Cy"):
        ana.start("Ana", name, variant="first", count=1)
        ana.score("x50 m0")
    (file := tmp_path / "all.json").write_bytes(ana.get("/everything.json").content)
    lines = CliRunner().invoke(main, ["tally", "--json", str(file)]).output.splitlines()
    assert [json.loads(line)["winner"] for line in lines] == ["Ben", "Cy"]

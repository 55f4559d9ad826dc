import json

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.rules.phases import ELEVEN_TO_TWENTY
from tests.support.spreadsheets import ROWS, as_text, as_workbook

GAME = {
    "format": 1,
    "players": ["Ana", "Ben"],
    "phases": [2, "color run 4 + set 3"],
    "hands": [{"Ana": {"points": 0, "made": True}, "Ben": {"points": 85, "made": False}}],
}


def tally(tmp_path, *options, **files):
    for name, content in files.items():
        (tmp_path / name).write_text(json.dumps(content))
    return CliRunner().invoke(main, ["tally", *(str(tmp_path / name) for name in files), *options])


def test_json_gives_the_standings_on_one_line(tmp_path):
    assert json.loads(tally(tmp_path, "--json", game=GAME).stdout) == {
        "status": "playing",
        "winner": None,
        "tied": [],
        "hands_counted": 1,
        "dealer": "Ben",
        "players": [
            {"name": "Ana", "rank": 1, "points": 0, "completed": 1, "phase": 2},
            {"name": "Ben", "rank": 2, "points": 85, "completed": 0, "phase": 2},
        ],
    }


def test_the_plain_form_is_a_table(tmp_path):
    assert tally(tmp_path, game=GAME).stdout.splitlines()[:4] == [
        f"{tmp_path / 'game'}: 1 hand counted. Ben deals next.",
        "Rank  Phase  Completed  Points  Player",
        "   1      2          1       0  Ana",
        "   2      2          0      85  Ben",
    ]


def test_only_the_table_gives_phases_11_to_20_their_numbers(tmp_path):
    game = GAME | {"phases": list(map(str, ELEVEN_TO_TWENTY))}
    rows = tally(tmp_path, game=game).stdout.splitlines()[2:4]
    assert [row.split()[1] for row in rows] == ["12", "11"]
    players = json.loads(tally(tmp_path, "--json", game=game).stdout)["players"]
    assert [player["phase"] for player in players] == [2, 1]


def test_a_bad_file_is_named_with_the_place_and_the_others_are_still_tallied(tmp_path):
    bad = GAME | {"hands": [{"Ana": {"points": -5, "made": True}}]}
    result = tally(tmp_path, "--json", str(tmp_path / "absent"), bad=bad, good=GAME)
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 1)
    assert result.stderr.splitlines() == [
        f"{tmp_path / 'bad'}: hand 1, Ana: Points cannot be negative.",
        f"{tmp_path / 'absent'}: No such file or directory",
    ]


def test_a_file_cannot_send_control_codes_to_the_terminal(tmp_path):
    message = tally(tmp_path, game=GAME | {"phases": ["\x1b]0;title\x07"]}).stderr
    assert "“]0;title” is not a group" in message


def test_a_letter_that_the_output_lacks_is_escaped(tmp_path):
    game = tmp_path / "game.json"
    game.write_text(json.dumps(GAME).replace("Ana", "Łucja"), encoding="utf-8")
    result = CliRunner(charset="cp1252").invoke(main, ["tally", str(game)])
    assert (result.exit_code, "0  \\u0141ucja" in result.stdout) == (0, True)


def test_a_file_may_write_its_phases_in_words(tmp_path):
    worded = tally(tmp_path, game=GAME | {"phases": ["Zwei Drillinge", "a run of 7", "un trío"]})
    short = tally(tmp_path, game=GAME | {"phases": ["2 x set 3", "run 7", "set 3"]})
    assert (worded.exit_code, worded.stdout) == (0, short.stdout)


def tally_bytes(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    return CliRunner().invoke(main, ["tally", str(tmp_path / "file"), "--json"])


def test_a_spreadsheet_gives_a_line_for_each_game_whichever_way_round_its_dates_are(tmp_path):
    ambiguous = as_text(dates="2/3/%y").encode("cp1252")
    for content in (as_workbook(), ambiguous, as_text(row[1:] for row in ROWS).encode()):
        games = [json.loads(line) for line in tally_bytes(tmp_path, content).stdout.splitlines()]
        assert [game["winner"] for game in games] == ["Jörg", "Kim", "Inés"]
        assert [(p["points"], p["rank"]) for p in games[1]["players"]] == [(60, 2), (185, 1)]
        assert games[0].keys() == json.loads(tally(tmp_path, "--json", game=GAME).stdout).keys()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_text(row[:4] for row in ROWS), "Row 2: Nothing says who won"),
        (as_text().replace("185", "many"), "Row 3: Kim: “many” is not a number."),
        ("%PDF-1.7", "Choose a game file"),
        ('{"name": "Ana"}', "Choose a game file"),
        ("Dear Ana, hello.", "Choose a game file"),
    ],
)
def test_a_file_that_cannot_be_tallied_is_told_why(tmp_path, content, cause):
    result = tally_bytes(tmp_path, content.encode())
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert cause in result.stderr

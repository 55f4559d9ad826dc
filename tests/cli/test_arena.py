import json

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main


def arena(arguments):
    return CliRunner().invoke(main, ["arena", *arguments.split()])


def test_json_lists_the_players_in_the_order_given():
    result = json.loads(arena("medium easy hard --games 3 --seed 5 --json").stdout)
    assert list(result) == ["games", "hands_per_game", "turns_per_hand", "players"]
    assert result["games"] == 3
    assert [list(player) for player in result["players"]] == [
        ["level", "win_rate", "turn_ms_p99"]
    ] * 3
    assert [player["level"] for player in result["players"]] == ["medium", "easy", "hard"]
    assert sum(player["win_rate"] for player in result["players"]) == pytest.approx(1)


def test_the_plain_report_gives_each_rate_with_its_interval():
    report = arena("easy easy --games 1").stdout
    assert report.startswith("1 game, ")
    assert "100.0%   20.7% to 100.0%" in report


def test_house_rules_apply():
    rules = "--rule move_on_after=1 --rule count_points=False --rule skips=next"
    printed, quick = (
        json.loads(arena(f"{'easy ' * 6} --games 1 --json {given}").stdout)["hands_per_game"]
        for given in ("", rules)
    )
    assert quick < 14 < printed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("easy", "Name 2 to 6 levels"),
        ("easy " * 7, "Name 2 to 6 levels"),
        ("easy expert", "'expert' is not a level. Choose from easy, medium, hard."),
        ("easy easy --games 0", "--games"),
        ("easy easy --rule jokers=2", "'jokers' is not a house rule. Choose from wild_points,"),
        ("easy easy --rule skips=never", "--rule skips=never: This value is not allowed"),
        ("easy easy --rule wild_points=7", "5 to 50 points"),
        ("easy easy --rule decks=2", "The digital table has one deck."),
    ],
)
def test_a_bad_request_is_refused_with_the_reason(arguments, message):
    result = arena(arguments)
    assert result.exit_code == 2
    assert message in result.stderr

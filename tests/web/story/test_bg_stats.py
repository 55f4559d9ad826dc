import html
import json
import re
from datetime import date
from urllib.parse import unquote

from scorekeeper.rules.sheet.edits import change_heading
from scorekeeper.rules.sheet.paper import paper_sheet
from tests.support.past_games import give
from tests.support.sheets import sheet_of

LINK = r'href="https://app\.bgstatsapp\.com/createPlay\.html\?data=([\w%.~-]+)"'


def play_of(person):
    found = re.search(LINK, html.unescape(person.get("more").text))
    return found and json.loads(unquote(found[1]))


def test_a_finished_game_is_a_play_in_the_documented_form(app, ana):
    sheet = sheet_of("x85 m0", phases=1, names=("Zoë & Al", 'B+"n#'))
    give(app, ana, change_heading(sheet, day=date(2024, 3, 9), title="Cup"), uid="a" * 32)
    both = {"startPlayer": False}
    assert play_of(ana) == {
        "sourceName": "Phase 10 Scorekeeper",
        "sourcePlayId": "a" * 32,
        "playDate": "2024-03-09 12:00:00",
        "board": "",
        "comments": "Cup",
        "game": {
            "name": "Phase 10",
            "sourceGameId": "phase-10",
            "bggId": 1258,
            "highestWins": False,
            "noPoints": False,
        },
        "players": [
            dict(both, name="Zoë & Al", sourcePlayerId="zoë & al", winner=False, rank=2, score=85),
            dict(both, name='B+"n#', sourcePlayerId='b+"n#', winner=True, rank=1, score=0),
        ],
    }


def test_only_what_is_known_is_sent_and_only_of_a_finished_game(app, ana):
    give(app, ana, sheet_of("m0 x50"))
    assert play_of(ana) is None
    give(app, ana, paper_sheet(["Ana", "Ben", "Cy"], [None, 90, 70], 0, None))
    sent = [(player.get("rank"), player.get("score")) for player in play_of(ana)["players"]]
    assert sent == [(1, None), (None, 90), (None, 70)]

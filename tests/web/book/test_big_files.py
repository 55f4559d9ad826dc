"""Whatever the app writes, it opens, and past the limits it refuses before it does the work."""

import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.games.core.events import Edit, SheetEvent
from scorekeeper.games.core.log import folded
from scorekeeper.games.digital.dealer import MAX_MOVES_A_HAND
from scorekeeper.games.files import earlier_copies, file_sheet, game_file, import_export
from scorekeeper.rules.sheet import MAX_HANDS, Player, new_sheet
from scorekeeper.rules.sheet.changes import cells_of, changes_between
from tests.support.big_games import digital_file, longest_sheet
from tests.support.files import open_file
from tests.support.person import text_of
from tests.support.sheets import NAMES, random_edit


def test_the_longest_sheet_is_written_and_opened_again(ana, person):
    open_file(ana, longest_sheet())
    content, ben = ana.get("game.json").content, person()
    assert open_file(ben, content).is_success
    assert (len(content) > 2_000_000, ben.get("game.json").content) == (True, content)


def test_the_most_that_is_written_of_a_digital_game_is_within_the_size_that_opens():
    longest_move = "lay 29 " + " / ".join(["R10 R10"] * 5)
    deal = game_file.FileDeal(
        deck=digital_file(Random(1), 1)["digital"]["deals"][0]["deck"], moves=[]
    )
    file = game_file.read(json.dumps(longest_sheet()).encode())
    # Nothing longer than a discard can be repeated, except with an "undo" after each.
    moves = [longest_move, "undo"] * (game_file.MAX_FILE_MOVES // 2)
    deals = [*[deal] * (game_file.MAX_DEALS - 1), game_file.FileDeal(deck="", moves=moves)]
    file.digital = game_file.FileDigital(deals=deals)
    content = file.to_bytes()
    assert len(content) < game_file.MAX_FILE_BYTES
    # Only a game with real cards has twelve players, who may have nothing but commas for names.
    scored = longest_sheet()
    for player in scored["roster"].values():
        player["breaks"] = [[1, 2]] * game_file.MAX_BREAKS
    names = 13 * 40 * (MAX_HANDS + 4)
    for text, more in ((content.decode(), 0), (json.dumps(scored), names)):
        assert text.count(",") + text.count("[") + more < game_file.MAX_FILE_VALUES


@pytest.mark.parametrize("last", [(), ((7, None),)])
def test_more_breaks_than_a_file_holds_are_written_as_fewer(last):
    sheet = new_sheet(NAMES[:3])
    away = replace(sheet.players[0], breaks=((1, 3), (2, 4), (5, 6)) * 400 + last)
    content = file_sheet.file_of(replace(sheet, players=(away, *sheet.players[1:]))).to_bytes()
    opened = file_sheet.sheet_of(game_file.read(content)).players[0]
    assert opened.breaks == ((1, 2), (2, 3), (3, 4), (5, 6), *last)


def test_a_game_with_too_many_moves_is_written_with_its_scores(ana, person, monkeypatch):
    file = digital_file(Random(1), 2)
    open_file(ana, file)
    assert ana.get("game.json").json()["digital"]["deals"] == file["digital"]["deals"]
    monkeypatch.setattr(import_export, "MAX_FILE_MOVES", 1000)
    ben = person()
    assert "holds at most 1000 moves" in text_of(open_file(ben, file))
    open_file(ben, ana.get("game.json").content)
    assert ben.get("game.json").json()["hands"] == file["hands"]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"phases": [[]] * 700_000}, "This is not a game file."),
        ({"phases": [[[[[]]]]] * 150_000}, "This is not a game file."),
        ({"hands": [{str(n): 0 for n in range(13)}]}, "hand 1: A game needs 2 to 12 players."),
        ({"roster": {str(n): 0 for n in range(13)}}, "roster: A game needs 2 to 12 players."),
        ({"phases": ["set 2+" * 200]}, "is not a group such as"),
        ({"phases": [10**4000]}, "A phase is a number from 1 to 10"),
        ({"roster": {"Ana": {"breaks": [[1, 2]] * 12_000}}}, "breaks: This list is too long."),
        (
            {"digital": {"deals": [{"deck": "", "moves": ["undo"] * (MAX_MOVES_A_HAND + 1)}]}},
            "deals #1: A hand has at most 5000 moves.",
        ),
    ],
)
def test_a_file_past_a_limit_is_refused(ana, more, cause):
    assert cause in text_of(open_file(ana, {"format": 1, "players": ["Ana", "Ben"], **more}))


@given(st.lists(st.tuples(st.integers(1, 12), st.none() | st.integers(1, 12)), max_size=5))
def test_a_player_is_away_in_the_hands_of_their_breaks(breaks):
    player = Player("Ana", breaks=tuple(breaks))
    for hand in range(15):
        assert player.away(hand) == any(first <= hand < (back or 99) for first, back in breaks)


@given(st.randoms(use_true_random=True))
def test_a_file_is_known_for_an_earlier_copy_exactly_when_it_is_one(rng):
    sheets = [new_sheet(NAMES[:3])]
    while len(sheets) < 15:
        sheets.append(random_edit(rng, sheets[-1]))
    cells = [{}, *map(cells_of, sheets[:10])]
    events = [
        SheetEvent(n, Edit.UNDO, changes_between(*cells[n - 1 : n + 1]), None) for n in range(1, 11)
    ]
    log, files = folded(None, events), [file_sheet.file_of(sheet) for sheet in sheets]
    for file in files:
        assert earlier_copies.ever_was(log, file_sheet.sheet_of(file)) == (file in files[:10])

"""What the table shows of each player: faces, the discards that they took, and Skips."""

import re

import pytest

from scorekeeper.games.digital.cast import CAST
from scorekeeper.rules import format_cards
from scorekeeper.web.play.move_log import LOGGED, latest_moves
from tests.support.decks import deal_next, look, move, open_digital, stacked, start_digital
from tests.support.tables import played, table_of

SETS = "R3 B3 G8 R8 B8 R1 R2 R4 R5 R6"


@pytest.mark.parametrize(
    ("moves", "kept"),
    [
        ("take", "Y3"),
        ("take, discard R1", "Y3"),
        ("take, discard Y3", ""),
        ("take, lay 0 R3 B3 Y3 / G8 R8 B8", ""),
        ("take, lay 0 R3 B3 Y3 / G8 R8 B8, undo", "Y3"),
        ("draw, discard R1, take, discard G1, take", "G1"),
    ],
)
def test_a_taken_discard_shows_until_it_is_played(moves, kept):
    table = played(table_of(SETS, "G1", pile="Y3 B12", phase="set 3 + set 3"), moves)
    assert {format_cards(table.view(viewer).taken(0)) for viewer in (0, 1, None)} == {kept}


def test_the_log_says_what_each_card_covers_and_keeps_to_its_length():
    table = played(table_of("R1", "G1", pile="Y3 B12"), "draw, discard R1, take, discard G1")
    log, _ = latest_moves(table.view())
    assert [each.under and str(each.under) for each in log] == [None, None, "Y3", "Y3", "Y3"]
    table = played(table, "take, discard G1," * 20)
    assert [each.number for each in latest_moves(table.view())[0]] == [*range(45)][-LOGGED:]


def test_a_skipped_player_is_told_until_they_draw_again(ana, person, monkeypatch):
    deal_next(monkeypatch, stacked("S R1", "", "G1"))
    start_digital(ana, ("open", "Ben"), ("phone", "Cy"))
    ben = person()
    ben.get(ana.link("join"))
    ben.post("sit/1")
    move(ana, "draw", "discard S 1")
    assert "Ana skipped you." in ben.read("table")
    assert "Ben Phase 1 10 cards skipped" in ana.read("table")
    move(ana, "draw", "discard G1", "draw", "discard R1")
    assert "Ana skipped you. Your turn" in ben.read("table")
    move(ben, "draw")
    assert "skipped you" not in ben.read("table")
    assert "cards skipped" not in ana.read("table")


def test_so_is_one_whom_the_first_card_skips(ana, monkeypatch):
    deal_next(monkeypatch, stacked("", "", turned_up="S"))
    start_digital(ana, ("easy", "Ben"))
    assert "A Skip was turned up, so Ana lost a turn." in ana.read("table")


def test_choosing_whom_to_skip_shows_their_phases_and_cards(ana, monkeypatch):
    deal_next(monkeypatch, stacked("S R1", "R3 B3 Y3 G8 R8 B8 G2", "G1"))
    open_digital(ana, {}, ("Ana", "Ben", "Cy"), roster={"Cy": {"start_phase": 4}})
    move(ana, "draw", "discard R1", "draw", "lay 0 R3 B3 Y3 / G8 R8 B8", "discard G2")
    move(ana, "draw", "discard G1")
    look(ana, 0)
    move(ana, "draw")
    choices = "Ben Phase 1 · 2 sets of 3 laid down 4 cards Cy Phase 4 · Run of 7 10 cards"
    assert choices in ana.read("table")


def test_an_any_order_game_says_what_each_open_phase_needs(ana):
    start_digital(ana, ("easy", "Ben"), advance="any_order", variant="own:1;4;8")
    assert "1 2 sets of 3 4 Run of 7 8 7 of one color" in ana.read("table")


def test_each_computer_has_a_face_of_its_own(ana):
    faces = set()
    for name in (*CAST, "Ben"):
        page = start_digital(ana, ("easy", name)).text
        faces.add(re.search(r'class="portrait[^>]*><svg.*?>(.*?)</svg>', page)[1])
    assert len(faces) == len(CAST) + 1

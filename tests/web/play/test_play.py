import hashlib
import re

import pytest

from scorekeeper.bots import Hint, Reason
from scorekeeper.games.core.game import load
from scorekeeper.rules import parse_cards
from scorekeeper.rules.moves import DRAW
from scorekeeper.web.play.hint_text import hint_words
from tests.support.decks import (
    address_of,
    cards_shown,
    deal_next,
    hand_of,
    let_time_pass,
    move,
    places_of,
    play_hand,
    stacked,
    start_digital,
)
from tests.support.files import open_file
from tests.support.person import JSON, attribute, text_of

READY = "R3 B3 Y3 G8 R8 W W G3 Y7 S"


@pytest.fixture(autouse=True)
def deck(monkeypatch):
    deal_next(
        monkeypatch, stacked(READY, "B1 B2 B4 B5 B6 B7 B9 B10 B11 B12", draws="R10 Y1 Y2 B3 Y4 B8")
    )


@pytest.fixture
def ben(ana, person):
    start_digital(ana, ("open", ""))
    ben = person()
    assert "Seat 2 is free" in ben.read(ana.link("join"))
    ben.post("sit/1", name=" Ben ")
    return ben


def next_hand(person, **fields):
    return person.post(
        "next-hand", position=attribute(person.get("table"), "data-position"), **fields
    )


def test_the_default_is_one_computer_and_you_play_first(ana):
    assert '<option selected value="medium">' in ana.get("/play").text
    assert "Mia Phase 1 Bot, easy 10 cards" in text_of(start_digital(ana, ("easy", "")))
    assert "Your turn Draw, or take the discard." in ana.read("table")


def test_without_a_timer_nobody_moves_for_a_person(app, ana):
    start_digital(ana, ("easy", ""))
    let_time_pass(app, ana)
    assert hand_of(app, ana).moves == ()


def test_the_lobby_deals_once_every_seat_is_taken(ana, ben, person):
    assert sorted(cards_shown(ana)) == sorted(READY.split())
    assert cards_shown(ben)[0] == "B1"
    late = person()
    late.get(ana.link("join"))
    assert "just taken that seat" in text_of(late.post("sit/1", name="Cy"))
    assert cards_shown(late) == []


def test_quick_taps_play_one_wild_once(ana, ben):
    move(ana, "draw", "lay 0 R3 B3 Y3 / G8 R8 W")
    position = attribute(ana.get("table"), "data-position")
    assert move(ana, "hit W 0 0", "hit W 0 0", position=position).status_code == 200
    assert move(ana, "hit G3 0 0", position=position).status_code == 409
    assert cards_shown(ana) == ["G3", "Y7", "R10", "S"]


def test_an_illegal_move_names_the_rule_and_changes_nothing(app, ana, ben):
    assert move(ben, "draw").json()["error"] == "It is not your turn."
    assert move(ana, "discard R3").json()["error"] == "Draw a card first."
    refusal = move(ana, "draw", "lay 0 R3 B3 Y7 / G8 R8 W").json()["error"]
    assert refusal == "Yellow 7 is not the same number as red 3."
    assert len(hand_of(app, ana).moves) == 1


def test_the_page_lists_only_legal_places_and_guards_a_wild(ana, ben):
    assert places_of(ana, "G3") == {}
    move(ana, "draw", "lay 0 R3 B3 Y3 / G8 R8 W")
    assert list(places_of(ana, "G3")) == ["0-0", "discard"]
    assert places_of(ana, "W")["discard"][0].startswith("Throw away a Wild?")
    assert places_of(ana, "S")["discard"] == ["", [["discard S 1", "Skip Ben"]]]


def test_a_player_can_choose_the_cards_and_where_each_wild_goes(ana, ben):
    move(ana, "draw")
    ways = ana.post("ways", JSON, cards="R3 B3 Y3 G8 R8 W W").json()["html"]
    assert len(re.findall("data-move", ways)) == 2
    assert ana.post("ways", JSON, cards="R3 B3").status_code == 422


def test_the_others_get_a_plain_account_and_their_turn(ana, ben):
    move(ana, "take", "lay 0 R3 B3 Y3 / G8 R8 W", "hit W 0 0", "undo", "discard Y7")
    assert "Took green 12, laid down, discarded yellow 7" in ben.read("table")
    assert attribute(ben.get("table"), "data-title") == "Your turn · Hand 1"


def test_a_finished_hand_goes_on_the_sheet_and_the_next_waits_for_both(ana, ben):
    move(ana, "draw", "lay 0 R3 B3 Y3 G3 / G8 R8 W W", "discard S 1", "draw", "discard Y7")
    move(ben, "draw", "discard Y2")
    move(ana, "draw", "hit B3 0 0", "discard Y1")
    move(ben, "draw", "discard Y4")
    move(ana, "draw", "hit B8 0 1", "discard R10")
    assert "Ana went out Ana ✓ Made the phase +0 Total 0 Ben ✗ Didn't make it 1 2" in ben.read(
        "table"
    )
    assert ben.rows()[0].startswith("Phase 1 Ben starts 2 sets of 3 65")
    assert "Waiting for Ben." in text_of(next_hand(ana))
    assert text_of(next_hand(ben)).startswith("Hand 2 Phase 1")


def test_a_shared_phone_shows_a_hand_only_when_asked(ana):
    start_digital(ana, ("phone", "Ben"))
    assert cards_shown(ana) == []
    ana.post("look", position="1.0", player=0)
    move(ana, "draw")
    assert "R10" in cards_shown(ana)
    move(ana, "discard R10")
    assert (cards_shown(ana), "Show Ben's cards" in ana.read("table")) == ([], True)
    assert ana.post("look", position="1.0", player=1).status_code == 409
    assert ana.get("table").headers["Cache-Control"] == "no-store"


def test_the_host_can_give_a_seat_away_and_the_table_is_told(app, ana, ben, person):
    move(ana, "draw", "discard R10")
    cy = person()
    cy.get(ana.link("join"))
    ana.post("seats/1", to="free")
    cy.post("sit/1")
    assert (cards_shown(ben), cards_shown(cy)[0]) == ([], "B1")
    assert "Ben's seat has moved to a different phone." in ana.read("table")
    assert "A computer now plays for Ben." in text_of(ana.post("seats/1", to="easy"))
    let_time_pass(app, ana)
    assert (cards_shown(cy), len(hand_of(app, ana).moves)) == ([], 3)


def test_a_removed_phone_leaves_its_seat_open(ana, ben, person):
    ana.post("invite/remove", phone=attribute(ana.get("invite"), 'name="phone" value'))
    ana.post("invite/replace")
    assert "Take Ben's seat" in person().read(ana.link("join"))


def test_the_timer_plays_a_late_turn_but_not_an_abandoned_game(app, ana, ben):
    ana.post("seats", turn_seconds=30)
    let_time_pass(app, ana, 20)
    assert hand_of(app, ana).moves == ()
    let_time_pass(app, ana, 31)
    assert "Time ran out, so Ana's turn was played for them." in ana.read("table")
    for _ in range(10):
        let_time_pass(app, ana)
    assert hand_of(app, ana).timeouts == 4


def test_on_a_shared_phone_the_timer_waits_until_the_cards_are_shown(app, ana):
    start_digital(ana, ("phone", "Ben"), turn_seconds=30)
    let_time_pass(app, ana)
    assert hand_of(app, ana).moves == ()
    ana.post("look", position="1.0", player=0)
    let_time_pass(app, ana)
    assert hand_of(app, ana).timeouts == 1


def test_a_whole_game_ends_on_the_shared_board_and_has_a_rematch(app, ana):
    start_digital(ana, ("easy", "Ben"), variant="first", count=2)
    while "See who won" not in ana.read("table"):
        next_hand(ana)
        winner = play_hand(app, ana).table.went_out
    with app.app_context():
        game = load(address_of(ana))
    assert game.standings.of(game.standings.winner).completed == 2
    assert game.sheet.hands[-1][winner].went_out
    assert f"{game.name(game.standings.winner)} wins!" in ana.read()
    ana.post("rematch")
    assert (address_of(ana) != game.address, len(cards_shown(ana))) == (True, 10)


def test_a_tie_is_replayed_by_the_tied_players_alone(ana, monkeypatch):
    sets, near = "R3 B3 Y3 G3 R3 G8 R8 B8 Y8 G8", "B1 B1 R1 Y1 G1 B2 B2 R2 Y2 R5"
    lay_sets, lay_near = (
        "lay {} R3 B3 Y3 G3 R3 / G8 R8 B8 Y8 G8",
        "lay {} B1 B1 R1 Y1 G1 / B2 B2 R2 Y2",
    )
    # The deal moves left, so each hand's first player is left with 5 points as the second goes out.
    deal_next(
        monkeypatch,
        stacked(near, sets, "", draws="G11 Y11"),
        stacked(near, "G4", sets, draws="G11 B11 Y11"),
        stacked(sets, "", draws="Y11"),
    )
    start_digital(ana, ("phone", "Ben"), ("phone", "Cy"), variant="own:1;1")
    move(ana, "draw", lay_near.format(0), "discard G11", "draw", lay_sets.format(0), "discard Y11")
    next_hand(ana)
    move(ana, "draw", lay_near.format(1), "discard G11", "draw", "discard G4")
    move(ana, "draw", lay_sets.format(1), "discard Y11")
    assert "Ana and Ben are level" in ana.read("table")
    table = text_of(next_hand(ana))
    assert (table.startswith("Tie-break"), "Cy" in table) == (True, False)
    move(ana, "draw", lay_sets.format(1), "discard Y11")
    assert "Ana wins!" in ana.read()
    assert [row.split()[-2] for row in ana.rows()[:2]] == ["5", "5"]


def test_the_deck_matches_the_fingerprint_shown_before_the_hand(app, ana):
    start_digital(ana, ("easy", "Ben"))
    promised = re.search(r'id="fingerprint">(\w+)', ana.get("hands").text)[1]
    assert promised[:12] in ana.read("more")
    assert ana.get("hands/1").status_code == 404
    moves = len(play_hand(app, ana).moves)
    page = ana.get("hands/1").text
    deck = re.search(r'id="deck">([^<]+)', page)[1]
    assert hashlib.sha256(f"{deck}\n".encode()).hexdigest() == promised
    assert page.count('role="img"') == 22
    assert "went out." in ana.read(f"hands/1?move={moves}")


def test_a_game_ended_early_takes_no_move_until_it_is_played_on(app, ana):
    start_digital(ana, ("easy", "Ben"))
    move(ana, "draw", "discard R10")
    ana.post("end")
    let_time_pass(app, ana)
    assert (len(hand_of(app, ana).moves), ana.get("hands/1").status_code) == (2, 404)
    ana.post("play-on")
    let_time_pass(app, ana)
    assert len(hand_of(app, ana).moves) == 3


def test_a_hint_says_what_and_why_and_plays_nothing(app, ana, ben):
    move(ana, "draw")
    hint = ana.post("hint", JSON).json()
    assert hint["words"].startswith(("Lay down the marked cards.", "Skip Ben."))
    assert all(f'id="{point[1:]}"' in ana.get("table").text for point in hint["points"])
    assert len(hand_of(app, ana).moves) == 1
    assert ben.post("hint", JSON).json()["error"] == "It is not your turn."
    ana.post("seats", no_hints="y")
    assert ana.post("hint", JSON).json()["error"] == "Hints are off in this game."


def test_every_reason_for_a_hint_has_its_own_words(app, ana, ben):
    with app.test_request_context():
        hints = [Hint(DRAW, reason, *parse_cards("R7"), 1, 2) for reason in Reason]
        words = {hint_words(load(address_of(ana)), None, hint) for hint in hints}
    assert len(words) == len(Reason)
    assert "Draw. Keep your red 7: Ben is collecting 7s." in words


@pytest.mark.parametrize(("spare", "advice"), [("Y12", "Discard: "), ("S", "Skip Ben. ")])
def test_a_hint_that_holds_the_phase_back_says_so_and_marks_no_lay_down(
    ana, monkeypatch, spare, advice
):
    deal_next(monkeypatch, stacked(f"R3 B3 Y3 G8 R8 W B1 G5 Y7 {spare}", "", draws="R10"))
    start_digital(ana, ("easy", "Ben"))
    move(ana, "draw")
    hint = ana.post("hint", JSON).json()
    assert hint["words"].startswith(advice)
    assert hint["words"].count("Hold your phase back: nobody has laid down") == 1
    assert hint["points"][1:] == ["#discard-pile"]


def test_letting_someone_go_out_is_worded_as_the_plan(app, ana, ben):
    with app.test_request_context():
        words = hint_words(load(address_of(ana)), None, Hint(DRAW, Reason.LET_OUT, player=1))
    assert "Let Ben go out on it: you have made your phase" in words


def test_a_hand_that_is_dealt_again_takes_the_same_moves_as_before(app, ana, monkeypatch):
    deal_next(monkeypatch)
    start_digital(ana, ("phone", "Ben"))
    theirs = ana.get("game.json").json()
    move(ana, "draw")
    old = hand_of(app, ana).position
    open_file(ana, theirs | {"phases": [2, 4]})
    page = ana.get("/open/copies").text
    ana.post("copy", keep="file", seen=re.search(r'name="seen" value="(\d+)"', page)[1])
    let_time_pass(app, ana)
    move(ana, "draw")
    assert len(cards_shown(ana)) == 11
    assert hand_of(app, ana).position != old

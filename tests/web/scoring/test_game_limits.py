"""A game at one of its limits says so, loses nothing, and can still come to an end."""

import pytest
from sqlalchemy import select

from scorekeeper.games.core import writing
from scorekeeper.games.digital import dealer, pacer, playing
from scorekeeper.games.phones import inviting
from scorekeeper.rules import digital, sheet
from scorekeeper.rules.moves import TAKE, Discard
from scorekeeper.store.models import GameRow, db
from tests.support.decks import (
    deal_next,
    game_of,
    hand_of,
    let_time_pass,
    move,
    play_hand,
    stacked,
    start_digital,
)
from tests.support.person import JSON, text_of
from tests.support.phones import guest_of, remove_newest

SETS = "R3 B3 Y3 G3 R3 G8 R8 B8 Y8 G8"
FULL = "This game has reached its limit of changes. Start a new one."
CLOSED = "This hand has gone on so long that the discard pile and Undo are closed."


def test_a_full_table_takes_no_more_phones_but_its_host(app, ana, person, monkeypatch):
    monkeypatch.setattr(inviting, "MAX_PHONES", 3)
    ana.start()
    ben, late = guest_of(ana, person), person()
    guest_of(ana, person, "watch")
    for kind in ("join", "watch"):
        assert "This game already has 3 phones." in late.read(ana.link(kind))
    assert ben.get(ana.link("join")).is_success
    remove_newest(ana)
    assert late.get(ana.link("join")).is_success
    assert not person().get(ana.link("join")).is_success
    with app.app_context():
        host_link = "/host/" + db.session.scalar(select(GameRow.host_token))
    assert person().get(host_link).is_success


def test_a_sheet_at_its_limit_of_edits_can_only_be_ended(app, ana, monkeypatch):
    monkeypatch.setattr(writing, "MAX_SHEET_EVENTS", 3)
    ana.start()
    ana.score("m0 x50", "m0 x60")
    assert ana.tap(3, {0: "m0"}).json()["error"] == FULL
    assert "Ana wins!" in text_of(ana.post("end"))
    assert ana.post("play-on", JSON).json()["error"] == FULL
    assert ana.post("end", JSON).json()["error"] == "This game is over."
    assert game_of(app, ana).log.length == 4
    assert text_of(ana.post("rematch")).startswith("Hand 1")


def test_a_digital_game_ends_with_its_last_edit(app, ana, monkeypatch):
    monkeypatch.setattr(writing, "MAX_SHEET_EVENTS", 2)
    deal_next(monkeypatch, stacked(SETS, "", draws="R1"))
    start_digital(ana, ("easy", "Ben"))
    play_hand(app, ana)
    assert "Ana wins!" in ana.read()


def allow_hands(monkeypatch, most):
    for module in (sheet, digital, playing):
        monkeypatch.setattr(module, "MAX_HANDS", most)


@pytest.mark.parametrize("dealt_one_more", [False, True])
def test_computers_end_the_game_at_the_limit_of_hands(app, ana, monkeypatch, dealt_one_more):
    """An earlier release dealt the hand after the last."""
    allow_hands(monkeypatch, 1 + dealt_one_more)
    deal_next(monkeypatch, stacked(SETS, "", draws="R1"))
    start_digital(ana, ("easy", "Ben"))
    ana.post("seats/0", to="easy")
    while (game := game_of(app, ana)).due_at:
        if game.deal == 2:
            allow_hands(monkeypatch, 1)
        let_time_pass(app, ana)
        ana.get("table")
    assert (game.deal, game.standings.hands_counted) == (1 + dealt_one_more, 1)
    assert "Ana wins!" in ana.read()
    assert ana.post("play-on", JSON).json()["error"] == "A game has at most 1 hands."


def test_a_hand_near_its_limit_of_moves_can_only_go_forward(app, ana, monkeypatch):
    monkeypatch.setattr(dealer, "MAX_MOVES_A_HAND", dealer.CLOSING_MOVES + 4)
    deal_next(monkeypatch, stacked("R3 B3 Y3 G8 R8 B8 R1", ""))
    start_digital(ana, ("phone", "Ben"))
    lay = "lay 0 R3 B3 Y3 / G8 R8 B8"
    assert move(ana, "take", lay, "undo", lay).is_success
    assert move(ana, "undo").json()["error"] == CLOSED
    assert move(ana, "discard R1", "take").json()["error"] == CLOSED
    assert move(ana, "draw").is_success


def test_computers_that_only_ever_take_the_discard_still_finish(app, ana, monkeypatch):
    def stubborn(view, _rng):
        if not view.has_drawn:
            return TAKE
        return Discard(next(card for card in view.hand if not card.is_skip))

    monkeypatch.setattr(dealer, "MAX_MOVES_A_HAND", dealer.CLOSING_MOVES + 4)
    monkeypatch.setattr(pacer, "LEVELS", {"easy": stubborn})
    deal_next(monkeypatch, stacked("", ""))
    start_digital(ana, ("easy", "Ben"))
    ana.post("seats/0", to="easy")
    while game_of(app, ana).due_at:
        let_time_pass(app, ana)
    assert "The draw pile ran out for the third time." in ana.read("table")
    assert game_of(app, ana).standings.hands_counted == 1


@pytest.mark.parametrize("mover", ["person", "timer"])
def test_a_hand_stored_at_its_limit_of_moves_ends_the_game(app, ana, monkeypatch, mover):
    start_digital(ana, ("easy", "Ben"), turn_seconds=30)
    move(ana, "draw")
    monkeypatch.setattr(dealer, "MAX_MOVES_A_HAND", 1)
    if mover == "timer":
        let_time_pass(app, ana)
    else:
        assert move(ana, "undo").is_success
    assert "The game was ended early." in ana.read("table")
    assert (len(hand_of(app, ana).moves), game_of(app, ana).due_at) == (1, None)

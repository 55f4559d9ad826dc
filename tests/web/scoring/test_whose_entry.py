"""Which phone entered what, and which hand an entry is for."""

import html
import re
import time
from contextlib import suppress
from random import Random

import pytest
from sqlalchemy import select

from scorekeeper.games.core.claims import COUNTING_SECONDS
from scorekeeper.games.core.runtime import Runtime
from scorekeeper.store.models import EventRow, db
from tests.support.databases import on_both_databases
from tests.support.decks import game_of
from tests.support.person import attribute, hand_fields, text_of
from tests.support.phones import guest_of


@pytest.fixture
def ben(ana, person):
    ana.start("Ana", "Ben", "Cy")
    return guest_of(ana, person, player=1)


def entries(person):
    return [seat["entry"] for seat in person.seats()]


def test_a_guests_undo_in_mid_hand_takes_back_only_their_own(ana, ben):
    ana.tap(1, {0: "m0"})
    assert "Undo" not in ben.read()
    assert ben.post("undo", hand=1).status_code == 409
    ben.tap(1, {1: "x90"})
    assert "the entry for Ben was taken back. Continue Redo" in text_of(ben.post("undo", hand=1))
    assert entries(ana) == ["m0", "", ""]
    assert "Hand 1 is waiting for Ben and Cy. Continue Undo" in ana.read()
    ben.undo()
    assert entries(ana) == ["m0", "x90", ""]


def test_undo_of_a_whole_hand_leaves_what_other_phones_entered(ana, ben):
    ben.tap(1, {1: "x90"})
    ana.tap(1, {0: "m0", 2: "m5"})
    assert "Hand 1: the entries for Ana and Cy were taken back." in text_of(ana.undo())
    assert entries(ana) == ["", "x90", ""]


@pytest.mark.parametrize("first", [0, 1])
def test_an_entry_that_two_phones_made_stays_until_both_take_it_back(ana, ben, first):
    for phone in (ben, ana):
        phone.tap(1, {1: "m15"})
    (ana, ben)[first].tap(1, {1: ""}, expected={1: "m15"})
    assert entries(ana) == ["", "m15", ""]
    assert ana.read("changes").count("Hand 1") == 1
    (ben, ana)[first].tap(1, {1: ""}, expected={1: "m15"})
    assert entries(ana) == ["", "", ""]


def test_a_phone_is_told_that_its_entry_was_replaced_and_gets_it_back_on_undo(ana, ben):
    ben.tap(1, {1: "m15"})
    ana.tap(1, {1: "m20"}, expected={1: "m15"})
    told = "Another phone changed Ben's hand 1 from ✓ 15 to ✓ 20."
    assert (told in ben.read(), told in ben.read("sheet"), told in ana.read()) == (
        True,
        True,
        False,
    )
    ana.post("undo", hand=1)
    assert (entries(ana), told in ben.read()) == (["", "m15", ""], False)


def test_undo_turns_into_redo_while_a_hand_is_half_entered(ana, ben):
    ana.score("m0 x50 x50")
    ana.tap(2, {0: "m0"})
    ana.tap(1, {1: "x60"}, expected={1: "x50"})
    assert "Continue Redo" in text_of(ana.undo())
    ana.undo()
    assert (entries(ana), "60 3rd" in ana.rows()[1]) == (["m0", "", ""], True)


def test_undo_redo_undo_says_the_same_short_thing(ana, ben):
    ana.score("m0 x50 x50")
    for said in ("taken back. Redo", "put back. Undo", "taken back. Redo", "put back. Undo"):
        assert f"Hand 1 was {said}" in text_of(ana.undo())


def test_changes_offers_no_undo_that_it_would_refuse(ana, ben):
    ana.score("m0 x50 x50")
    ana.post("players", name="Di", points="0")
    assert ana.read("changes").count("Undo") == 1
    ana.score("m0 x50 x50 x50")
    assert "Undo" not in ana.read("changes")


def test_changes_names_the_phone_of_every_edit(ana, ben, person):
    other = guest_of(ana, person)
    for player, phone in enumerate((ana, ben, other)):
        phone.tap(1, {player: "x50"})
    named = re.findall(r"<small>(.*?)</small>", html.unescape(ana.get("changes").text))
    assert named == ["Phone 3", "From Ben's phone", "The host's phone"]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"wild_points": 20}, "a Wild costs 20 points."),
        ({"variant": "even", "must_discard": "y"}, "Even phases and you must discard to go out."),
    ],
)
def test_a_change_of_rules_names_what_changed(ana, ben, fields, said):
    assert f"The rules were changed: {said}" in text_of(ana.post("rules", **fields))


def test_an_entry_for_a_later_hand_waits_and_names_who_is_missing(ana, ben):
    ana.tap(1, {0: "m0", 1: "x50"})
    reply = ben.tap(2, {1: "m15"}).json()
    assert (reply["question"], reply["error"]) == ("early", "Hand 1 is waiting for Cy.")


def test_a_guess_is_questioned_when_a_whole_hand_could_have_been_played_since(
    ana, ben, monkeypatch
):
    ana.tap(1, {0: "m0"})
    later = time.time() + COUNTING_SECONDS + 5
    monkeypatch.setattr(time, "time", lambda: later)
    assert ben.tap(1, {1: "x90"}, guessed=True).json()["question"] == "which"
    assert ben.tap(1, {1: "x90"}, guessed=True, waited=COUNTING_SECONDS).is_success


def test_a_guess_that_agrees_by_chance_does_not_vanish(ana, ben):
    ana.score("m0 x90 x50")
    ana.tap(2, {0: "m0"})
    assert ben.tap(1, {1: "x90"}, guessed=True).json()["question"] == "which"


def test_an_entry_made_before_a_hand_was_taken_back_or_a_restore_is_questioned(ana, ben):
    ana.score("m0 x50 x50", "m0 x50 x50")
    seen = ben.seq()
    ana.undo()
    ana.score("m0 x60 x60")
    assert ben.tap(3, {1: "m5"}, seen=seen).json()["question"] == "which"
    assert ben.tap(3, {1: "m5"}, seen=ben.seq() + 1).json()["question"] == "which"
    assert ben.tap(3, {1: "m5"}, seen=ben.seq()).is_success


def test_an_old_tabs_guess_is_questioned_where_this_phone_has_entered_that_hand(ana, ben):
    ben.tap(1, {1: "m5"})
    assert ben.tap(1, {1: "m5"}, guessed=True).json()["question"] == "which"
    assert ben.tap(1, {1: "m10"}, expected={1: "m5"}, guessed=True).is_success


def test_only_the_phone_that_took_an_entry_back_can_redo_it(ana, ben):
    ben.tap(1, {1: "x90"})
    assert "Redo" in text_of(ben.post("undo", hand=1))
    assert "Redo" not in ana.read()


def test_a_phone_that_only_agreed_has_nothing_to_undo(ana, ben):
    ana.score("m0 x90 x50")
    ben.tap(1, {1: "x90"}, guessed=True)
    assert "Undo" not in ben.read()
    assert "doubtful" not in attribute(ben.get(), "data-own")


def test_entries_from_before_phones_were_logged_belong_to_their_players_phone(app, ana, ben):
    ana.tap(1, {0: "m0"}), ben.tap(1, {1: "x90"})
    with app.app_context():
        for row in db.session.scalars(select(EventRow)):
            row.data = {key: row.data[key] for key in ("changes", "by")}
        db.session.commit()
        app.extensions["games"] = Runtime()
    ben.post("undo", hand=1)
    assert entries(ana) == ["m0", "", ""]


def test_a_deleted_hand_can_be_put_back_after_play_has_gone_on(ana, ben):
    ana.score("m0 x50 x50", "m0 x60 x60")
    ana.post("hand/1", delete=1)
    ben.tap(2, {1: "x90"})
    ana.post("undo", event=attribute(ana.get("changes"), 'name="event" value'))
    assert (entries(ana), "110" in ana.rows()[1]) == (["", "x90", ""], True)
    assert "Hand 3: the entry for Ben was taken back." in text_of(ben.post("undo", hand=3))


@pytest.mark.parametrize("insert", [{}, {"insert": 1}])
def test_a_form_from_before_a_renumbering_is_refused_however_often_it_is_saved(ana, ben, insert):
    ana.score("m0 m5 x50", "m0 m5 x60", "m0 m5 x70")
    seen = ben.seq()
    ana.post("hand/1", delete=1)
    form = hand_fields(*[{"points": 90}] * 3, **insert)
    for _ in range(2):
        reply = ben.post("hand/2", seen=seen, **form)
        assert "Open the hand again from the Sheet." in text_of(reply)
        seen = attribute(reply, 'name="seen" value')
    assert " 130 " in ana.rows()[2]


@on_both_databases
def test_the_last_claim_is_always_the_sheet_and_replay_finds_the_same(app, ana, ben):
    rng = Random(1)
    for _ in range(150):
        phone, player = rng.choice((ana, ben)), rng.randrange(3)
        sheet = game_of(app, ana).sheet
        hand = max(1, sheet.open_hand - (rng.random() < 0.2))
        was = sheet.entry(hand, player)
        if rng.random() < 0.2:
            with suppress(TypeError):
                phone.undo()
        else:
            code = rng.choice(("", "x50", "x50", "x60", "x60"))
            phone.tap(hand, {player: code}, expected={player: f"x{was.points}" if was else ""})
    log = game_of(app, ana).log
    app.extensions["games"] = Runtime()
    assert game_of(app, ana).log.claims == log.claims
    tops = [{p: claims[-1].entry for p, claims in hand.items() if claims} for hand in log.claims]
    assert (list(filter(None, tops)), len(log.sheet.hands) > 3) == (list(log.sheet.hands), True)

"""A file's copy of a game that the book has already."""

import re

import pytest

from tests.support.databases import on_both_databases
from tests.support.decks import (
    cards_shown,
    deal_next,
    hand_of,
    let_time_pass,
    move,
    play_hand,
    start_digital,
)
from tests.support.files import open_file, without_history
from tests.support.person import attribute, text_of


def file_of(person):
    return person.get("game.json").json()


def keep(person, which):
    page = person.get("/open/copies").text
    return person.post("copy", keep=which, seen=re.search(r'name="seen" value="(\d+)"', page)[1])


def undo_latest(person):
    event = re.search(r'name="event" value="(\d+)"', person.get("changes").text)[1]
    assert person.post("undo", event=event).is_success


@pytest.fixture
def ben(ana, person):
    """He has a copy of Ana's game."""
    ana.start()
    ana.score("m0 x50", "x60 m0")
    ben = person()
    open_file(ben, file_of(ana))
    return ben


def test_a_later_copy_is_an_entry_in_changes_that_can_be_undone_for_good(ana, ben):
    game, before = ana.game, ana.rows()
    ben.post("hand/1", delete=1)
    ben.post("players/1", new_name="Benny")
    assert "brought up to date from a file" in text_of(open_file(ana, file_of(ben)))
    assert (ana.game, ana.rows()) == (game, ben.rows())
    undo_latest(ana)
    open_file(ana, file_of(ben))
    assert (ana.game, ana.rows()) == (game, before)
    undo_latest(ana)
    assert ana.rows() == ben.rows()


def test_a_hand_that_was_deleted_here_does_not_come_back_unasked(ana, ben):
    ana.post("hand/2", delete=1)
    ben.score("m0 x70")
    for file in (file_of(ben), without_history(file_of(ben))):
        said = text_of(open_file(ana, file))
        assert "They first differ in hand 2. Mine 1 hand" in said
        assert "The file's 3 hands" in said


def test_the_question_shows_each_copys_date_and_note(ana):
    ana.add_from_paper()
    said = text_of(open_file(ana, file_of(ana) | {"day": "2024-03-10", "note": "<At Cy's>"}))
    assert "file. Mine Ana won · Mar 9, 2024 Player" in said
    assert "The file's Ana won · Mar 10, 2024 <At Cy's>" in said


def test_copies_that_each_kept_their_own_are_asked_about_when_one_plays_on(ana, ben):
    ana.score("m0 x55")
    ben.score("x70 m0")
    for one, file in [(ana, file_of(ben)), (ben, file_of(ana))]:
        open_file(one, file)
        keep(one, "mine")
    before = ana.rows()
    ben.score("x70 m0")
    assert "They first differ in hand 3." in text_of(open_file(ana, file_of(ben)))
    assert ana.rows() == before


def test_a_file_with_no_history_goes_by_its_scores(ana, ben):
    earlier = without_history(file_of(ben))
    ben.score("m0 x70")
    for file in (without_history(file_of(ben)), earlier):
        open_file(ana, file)
        assert ana.rows() == ben.rows()


def test_a_copy_that_began_as_a_file_with_no_history_comes_back_corrected(ana, person):
    ana.start()
    ana.score("m0 x50", "x60 m0")
    cy = person()
    open_file(cy, without_history(file_of(ana)))
    cy.post("hand/1", delete=1)
    open_file(ana, file_of(cy))
    assert ana.rows() == cy.rows()


def test_the_files_copy_is_not_taken_over_a_hand_that_the_question_did_not_show(ana, ben):
    ana.score("m0 x55")
    ben.score("m0 x70")
    seen = re.search(r'name="seen" value="(\d+)"', open_file(ana, file_of(ben)).text)[1]
    ana.score("m0 x55")
    assert ana.post("copy", keep="file", seen=seen).status_code == 409
    keep(ana, "file")
    assert ana.post("copy", keep="both", seen=seen).is_success
    assert (ana.rows(), len(ana.get("/everything.json").json()["games"])) == (ben.rows(), 1)


@pytest.mark.parametrize("link", ["join", "watch"])
def test_a_guests_file_never_changes_the_hosts_game(ana, ben, person, link):
    guest, before = person(), file_of(ana)
    guest.get(ana.link(link))
    ben.score("m0 x70")
    open_file(guest, {"format": 1, "games": [file_of(ben)]})
    open_file(guest, file_of(ben))
    assert (guest.game != ana.game, guest.rows(), file_of(ana)) == (True, ben.rows(), before)
    open_file(ana, before | {"phases": [2, 4, 6]})
    assert "nothing to decide" in guest.read("/open/copies")
    assert guest.post(ana.game + "copy", keep="file", seen=99).status_code == 403


def next_hand(person):
    person.post("next-hand", position=attribute(person.get("table"), "data-position"))


@on_both_databases
@pytest.mark.parametrize("begun", [False, True])
def test_a_digital_game_takes_the_files_hands_and_undo_brings_back_its_own(
    app, ana, person, monkeypatch, begun
):
    deal_next(monkeypatch)
    start_digital(ana, ("easy", "Ben"))
    play_hand(app, ana)
    next_hand(ana)
    while hand_of(app, ana).table.turn != 0:
        let_time_pass(app, ana)
    if begun:
        assert move(ana, "draw").is_success
    cards, before, ben = cards_shown(ana), file_of(ana), person()
    open_file(ben, before)
    next_hand(ben)
    play_hand(app, ben)
    assert ("A hand is being played here" in text_of(open_file(ana, file_of(ben)))) == begun
    if begun:
        assert cards_shown(ana) == cards
        keep(ana, "file")
    assert file_of(ana) == file_of(ben)
    assert ana.read("hands/2?move=9") == ben.read("hands/2?move=9")
    undo_latest(ana)
    assert (without_history(file_of(ana)), cards_shown(ana)) == (without_history(before), cards)
    play_hand(app, ana)
    cy = person()
    open_file(cy, file_of(ana))
    assert len(file_of(cy)["digital"]["deals"]) == 2

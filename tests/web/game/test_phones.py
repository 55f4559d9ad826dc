"""Telling a table's phones apart, removing one, and undoing that."""

import pytest
from sqlalchemy import update

from scorekeeper.games.core.game import Role, load, one_reading
from scorekeeper.store.models import BookGameRow, db
from scorekeeper.web.game.invite import phone_names
from tests.support.books import member_id, sharer_of
from tests.support.databases import on_both_databases
from tests.support.decks import address_of, cards_shown, start_digital
from tests.support.person import STREAM, text_of
from tests.support.phones import code_of, guest_of, remove_newest


def names(app, host):
    with app.test_request_context():
        return list(phone_names(load(address_of(host))).values())


def test_every_phone_that_had_a_place_has_a_name_of_its_own(app, ana, person):
    ana.start("Ana", "Ben", "Kim")
    for player in (2, None, 2, 1):
        guest_of(ana, person, player=player)
    expected = ["The host's phone", "Kim's phone", "Phone 3", "Kim's phone (2)", "Ben's phone"]
    remove_newest(ana)
    ana.post("invite/replace")
    assert names(app, ana) == expected
    assert all(name in ana.read("invite") for name in expected)


@on_both_databases
def test_two_phones_are_warned_before_and_after_being_one_player(ana, person):
    ana.start("Ana", "Ben", "Kim")
    first, second = guest_of(ana, person, player=2), guest_of(ana, person)
    assert "I am Ben I am Kim already on another phone" in second.read()
    assert "nother phone" not in first.read() + first.read("more")
    second.post("who", player=2)
    for page in (first.read(), second.read(), ana.read("invite")):
        assert "Another phone is also Kim." in page
    remove_newest(ana)
    assert "nother phone" not in first.read() + ana.read("invite")


@on_both_databases
def test_nothing_that_a_removed_phone_knew_lets_it_in_with_a_new_cookie(ana, person):
    ana.start()
    cy, ben = guest_of(ana, person), guest_of(ana, person)
    links = ana.link("join"), ana.link("watch")
    code = code_of(ana)
    phone = remove_newest(ana)
    for again in (ben, person()):
        assert [again.get(link).status_code for link in links] == [404, 404]
        assert again.post("/join", code=code).status_code == 422
    assert cy.tap(1, {0: "m0"}).is_success
    new = ana.link("join")
    ana.post("invite/remove", phone=phone)
    assert ana.link("join") == new


def test_a_phone_removed_while_the_links_stayed_cannot_use_them(app, ana, person):
    """As 0.1.0 left it."""
    ana.start()
    ben = guest_of(ana, person)
    with app.app_context():
        db.session.execute(
            update(BookGameRow).filter_by(role=Role.PLAYER).values(role=Role.REMOVED)
        )
        db.session.commit()
    assert "The host removed this phone" in ben.read(ana.link("join"))
    ana.post("invite/replace")
    assert ben.get(ana.link("join")).is_success


@on_both_databases
@pytest.mark.parametrize(("kind", "player"), [("join", 1), ("watch", None)])
def test_undo_gives_back_the_role_and_the_player(ana, person, kind, player):
    ana.start()
    guest = guest_of(ana, person, kind, player)
    before = guest.read("more")
    phone = remove_newest(ana)
    assert "was removed, and the links are new. Undo" in ana.read(f"invite?removed={phone}")
    assert guest.get(headers=STREAM).status_code == 403
    for _ in range(2):
        assert "Let back in" not in text_of(ana.post("invite/restore", phone=phone))
        assert guest.read("more") == before


def test_another_games_phone_can_be_neither_removed_nor_let_in(ana, person):
    other = person()
    for host in (ana, other):
        host.start()
    ben = guest_of(other, person)
    ana.post("invite/remove", phone=3)
    assert ben.get().is_success
    ana.post("invite/restore", phone=remove_newest(other))
    assert ben.get().status_code == 403


@pytest.mark.parametrize("given_away", [False, True])
def test_undo_gives_back_a_seat_that_is_still_free(app, ana, person, given_away):
    start_digital(ana, ("open", "Ben"))
    ben = guest_of(ana, person)
    ben.post("sit/1")
    cards = cards_shown(ben)
    assert len(cards) == 10
    phone = remove_newest(ana)
    assert names(app, ana) == ["Ana's phone", "Ben's phone"]
    if given_away:
        guest_of(ana, person).post("sit/1")
    ana.post("invite/restore", phone=phone)
    assert ben.get("table").is_success
    assert cards_shown(ben) == ([] if given_away else cards)
    assert names(app, ana)[1] == ("Phone 2" if given_away else "Ben's phone")


@on_both_databases
def test_undo_gives_each_phone_of_a_book_its_own_seat_again(ana, person):
    start_digital(ana, ("open", "Ben"), ("open", "Cy"))
    ben = guest_of(ana, person)
    cy = sharer_of(ben, person)
    ben.post("sit/1")
    cy.post("sit/2")
    cards = cards_shown(ben), cards_shown(cy)
    assert len(cards[0]) == len(cards[1]) == 10
    phone = remove_newest(ana)
    assert ben.get("table").status_code == cy.get("table").status_code == 403
    assert "Let back in" not in text_of(ana.post("invite/restore", phone=phone))
    assert (cards_shown(ben), cards_shown(cy)) == cards


def test_a_removed_phone_that_has_left_its_book_is_not_offered_a_way_back(ana, person):
    ana.start()
    ben = guest_of(ana, person)
    cy = sharer_of(ben, person)
    cy.get()
    remove_newest(ana)
    assert ana.read("invite").count("Let back in") == 2
    cy.post("/book/leave")
    assert ana.read("invite").count("Let back in") == 1


@pytest.mark.parametrize(("kind", "cards"), [("watch", 0), ("join", 10)])
def test_a_phone_put_out_of_its_book_gets_no_cards_back_by_watching(ana, person, kind, cards):
    start_digital(ana, ("open", "Ben"))
    lost = sharer_of(ana, person)
    lost.post("sit/1")
    assert len(cards_shown(lost)) == 10
    ana.post("/book/phones/remove", phone=member_id(lost))
    assert lost.http.get(ana.link(kind), follow_redirects=False).is_redirect
    with one_reading():
        assert ("data-card=" in lost.get("table", headers=STREAM).text) == bool(cards)
    assert len(cards_shown(lost)) == cards

"""One book on several phones."""

import re

import pytest
from sqlalchemy import select

from scorekeeper.games.book import members
from scorekeeper.store.models import GameRow, db
from tests.games.core.test_races import at_once
from tests.support.books import book_link, games_on, member_id, move_to, open_book, sharer_of
from tests.support.databases import on_both_databases
from tests.support.decks import cards_shown, start_digital
from tests.support.person import STREAM, Person, text_of
from tests.support.phones import guest_of, remove_newest
from tests.support.servers import watching

IPHONE = {"User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Safari/604.1"}
PIXEL = {"User-Agent": "Mozilla/5.0 (Linux; Android 10; K) Chrome/126.0 Mobile Safari/537.36"}


def finished(phone, *names):
    phone.start(*names, variant="first", count=1)
    phone.score("m0 x50")
    return phone.game


@on_both_databases
def test_a_new_phone_opens_home_and_shares_everything_from_then_on(ana, person):
    first, ben = finished(ana), person()
    assert "Missing your games?" in ben.read("/")
    assert open_book(ben, book_link(ana)).url.path == "/"
    second = finished(ben, "Annie", "Ben")
    ben.post("/records/merge", name="Ana", other="Annie")
    ben.post("/new", save="", save_as="Ours")
    assert games_on(ana) == games_on(ben) == {first, second}
    assert ana.read("/records") == ben.read("/records")
    assert "Ours" in ana.read("/lists")
    assert "Delete game" in ana.read(second + "more")


def test_looking_at_an_old_game_does_not_move_it_up_the_list(ana, person):
    old, _ = finished(ana), finished(ana, "Cy", "Di")
    before = ana.read("/history")
    assert sharer_of(ana, person).get(old).is_success
    assert ana.read("/history") == before


def test_a_preview_of_the_link_joins_nothing_and_learns_nothing(ana, person):
    finished(ana)
    ana.post("/book/name", name="Sundays")
    link, preview, browser = book_link(ana), person(), person()
    onward = preview.get(link, follow_redirects=False).headers["Location"]
    assert "Sundays" not in person().read(onward)
    assert "Open the book" in browser.read(link)
    assert "1 phone has this book" in ana.read("/book")
    assert book_link(ana) == link


@on_both_databases
def test_a_phone_with_games_is_asked_and_a_second_tap_changes_nothing(ana, person):
    ben = person()
    ours, theirs, link, old_link = finished(ana), finished(ben), book_link(ana), book_link(ben)
    assert re.search("1 game will be added.*Open the book", ben.read(link))
    assert games_on(ana) == {ours}
    assert ben.token
    assert all(
        reply.url.path == "/"
        for reply in at_once(*[lambda: ben.post("/" + link.split("/", 3)[3])] * 3)
    )
    assert games_on(ana) == games_on(ben) == {ours, theirs}
    assert "2 phones have this book" in ana.read("/book")
    assert ben.get(link).url.path == "/"
    assert person().get(old_link).status_code == 404


@pytest.mark.parametrize("fields", [{}, {"alone": 1}])
def test_a_shared_book_loses_nothing_and_its_phones_do_not_come_along(ana, person, fields):
    ben = person()
    ours, theirs, link = finished(ana), finished(ben), book_link(ana)
    bea = sharer_of(ben, person)
    assert "shares another book" in ben.read(link)
    ben.post("/" + link.split("/", 3)[3], **fields)
    assert games_on(ana) == games_on(ben) == ({ours} if fields else {ours, theirs})
    ana.post("/history/remove", game=theirs.split("/")[2])
    assert games_on(bea) == {theirs}
    assert bea.get(ours).status_code == 404


def test_the_question_counts_the_games_that_history_shows(ana, person):
    finished(ana)
    ana.post("delete")
    link = book_link(person())
    assert "This phone's 1 game will be added" in ana.read(link)
    finished(ana, "Cy", "Di")
    finished(ana, "Eve", "Fay")
    assert "This phone's 2 games will be added" in ana.read(link)


def test_a_familys_games_stay_behind_unless_they_are_asked_for(ana, person):
    finished(ana)
    page = sharer_of(ana, person).get(book_link(person()))
    first, second = re.findall(r"(?s)<form.*?</form>", page.text)[:2]
    assert ('name="alone"' in first, "primary" in first) == (True, True)
    assert ('name="alone"' in second, "bring the games" in second) == (False, True)


def test_the_book_and_its_phones_have_names(ana, person):
    for headers in (IPHONE, IPHONE, PIXEL):
        phone = sharer_of(ana, person, headers=headers)
    phone.post("/book/phones/name", phone_name=" Nana's\x00  <b> ")
    phone.post("/book/name", name="Sundays")
    page = ana.read("/book")
    assert page.startswith("Sundays")
    for name in ("iPhone, Safari Added", "iPhone, Safari (2)", "Nana's <b> Android, Chrome"):
        assert name in page
    for path, field in (("/book/name", "name"), ("/book/phones/name", "phone_name")):
        refused = ana.post(path, **{field: "x" * 41})
        assert (refused.status_code, f'value="{"x" * 41}"' in refused.text) == (422, True)
    assert text_of(ana.post("/book/name", name="\u200b")).startswith("Book")


@on_both_databases
def test_nothing_that_a_removed_phone_knew_works_until_undo(ana, person):
    ana.start()
    ben, guest = sharer_of(ana, person), guest_of(ana, person)
    links = book_link(ben), ben.link("join"), ben.link("watch")
    code, phone = re.search(r'id="code">([^<]+)', ben.get("invite").text)[1], member_id(ben)
    for _ in range(2):
        assert "was removed" in text_of(ana.post("/book/phones/remove", phone=phone))
    assert [ben.get(page).status_code for page in (*links, "")] == [404] * 4
    assert ben.post("/join", code=code).status_code == 422
    ben.post("/book/phones/restore", phone=phone)
    assert games_on(ben) == set()
    assert guest.tap(1, {0: "m0"}).is_success
    for _ in range(2):
        assert "2 phones have" in text_of(ana.post("/book/phones/restore", phone=phone))
    assert ben.tap(1, {1: "x50"}).is_success


def test_undo_takes_no_games_that_the_phone_has_started_since(ana, person):
    ben = sharer_of(ana, person)
    phone = member_id(ben)
    ana.post("/book/phones/remove", phone=phone)
    finished(ben)
    assert ana.post("/book/phones/restore", phone=phone).status_code == 422
    assert games_on(ana) == set()


@on_both_databases
@pytest.mark.parametrize("action", ["leave", "phones/remove"])
def test_one_of_two_phones_keeps_the_book_whatever_they_tap_at_once(ana, person, action):
    game = finished(ana)
    ben = sharer_of(ana, person)
    taps = [(ana, member_id(ben), ana.token), (ben, member_id(ana), ben.token)]
    at_once(*(lambda tap=tap: tap[0].post(f"/book/{action}", phone=tap[1]) for tap in taps))
    assert [*games_on(ana), *games_on(ben)] == [game]


def test_an_open_page_ends_when_its_phone_is_removed(server):
    with Person(server.url) as ana, Person(server.url) as ben:
        ana.start()
        sharer_of(ana, lambda: ben).get()
        phone = member_id(ben)
        with watching(ben) as news:
            news("Hand 1")
            ana.post("/book/phones/remove", phone=phone)
            with pytest.raises(AssertionError, match="The stream ended"):
                news("Hand 1")


def test_leaving_can_be_undone_until_the_link_is_replaced(ana, person):
    game = finished(ana)
    assert "Leave the book" not in text_of(ana.post("/book/leave"))
    ben, link = sharer_of(ana, person), book_link(ana)
    for _ in range(2):
        page = ben.post("/book/leave")
    assert (games_on(ana), games_on(ben)) == ({game}, set())
    open_book(ben, re.search(r'href="([^"]+)">Undo', page.text)[1])
    assert (games_on(ben), "Undo" in ben.read("/book")) == ({game}, False)
    ben.post("/book/leave")
    ana.post("/book/link")
    assert "Undo" not in ben.read("/book")
    assert (ben.get(link).status_code, games_on(ana)) == (404, {game})


def test_a_full_book_says_so(ana, person, monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 1)
    assert "already has 1 phones" in text_of(open_book(person(), book_link(ana)))


@on_both_databases
def test_a_full_book_lets_its_idlest_phone_go(ana, person, monkeypatch):
    game, ben = finished(ana), sharer_of(ana, person)
    monkeypatch.setattr(members, "MAX_MEMBERS", 2)
    monkeypatch.setattr(members, "IDLE_SECONDS", 0)
    ana.get(later := finished(ben, "Cy", "Di"))
    assert games_on(sharer_of(ana, person)) == games_on(ana) == {game, later}
    assert games_on(ben) == set()


@pytest.mark.parametrize(("kind", "status"), [("join", 200), ("watch", 403)])
def test_a_guests_book_gets_that_game_with_the_guests_role(ana, person, kind, status):
    finished(ana)
    ana.start()
    other = sharer_of(guest_of(ana, person, kind), person)
    assert games_on(other) == {ana.game}
    assert [other.get(page).status_code for page in ("tv", "invite")] == [200, status]
    assert other.post("delete").status_code == 403


@on_both_databases
def test_removing_a_guest_shuts_out_every_phone_of_their_book(ana, person):
    old = finished(ana)
    ben = guest_of(ana, person)
    bea, unopened = sharer_of(ben, person), sharer_of(ben, person)
    bea.get()
    new = ana.post("rematch").url.path
    ana.get(old)
    phone = remove_newest(ana)
    theirs = (ben, bea, unopened, sharer_of(ben, person))
    for page in (old, new, old + "follow"):
        assert not any(each.get(page).is_success for each in theirs)
    assert not any(map(games_on, theirs))
    ana.post("invite/restore", phone=phone)
    assert all(games_on(each) == {old, new} for each in theirs)


def test_a_phone_of_the_hosts_book_is_not_removed_from_one_game(ana, person):
    ana.start()
    ben = sharer_of(ana, person)
    ben.get()
    assert "In your book" in ana.read("invite")
    remove_newest(ana)
    assert ana.get().is_success
    assert ben.get().is_success


def test_a_host_from_another_book_cannot_take_a_familys_game_away(app, ana, person):
    game, ben, other = finished(ana), sharer_of(ana, person), person()
    rematch = ana.post("rematch").url.path
    with app.app_context():
        tokens = db.session.scalars(select(GameRow.host_token).order_by(GameRow.id.desc())).all()
    for token in tokens:
        other.get(f"/host/{token}")
    first = re.search(r'id="phone-(\d+)"', other.get("invite").text)[1]
    assert "hosts this game too" in text_of(other.post("invite/remove", phone=first))
    assert games_on(ana) == games_on(ben) == {game, rematch}
    ana.get(game)
    remove_newest(ana)
    assert games_on(other) == set()


def test_a_rematch_and_a_deletion_reach_every_phone_of_the_book(ana, person):
    old = finished(ana)
    ben = sharer_of(ana, person)
    new = ana.post("rematch").url.path
    assert ben.get("follow").url.path == new
    ben.post("delete")
    assert games_on(ana) == {old}
    ana.post("/history/restore", game=new.split("/")[2])
    assert games_on(ben) == {old, new}


@on_both_databases
@pytest.mark.parametrize("lost", [False, True])
def test_a_hand_is_seen_only_by_taking_its_seat_in_front_of_the_table(ana, person, lost):
    start_digital(ana, ("open", "Ben"))
    ben = guest_of(ana, person)
    ben.post("sit/1")
    cards, new, old = cards_shown(ben), sharer_of(ben, person), member_id(ben)
    assert (len(cards), cards_shown(new), cards_shown(sharer_of(ana, person))) == (10, [], [])
    ana.post("/book/phones/seats", phone=old)
    assert cards_shown(ben) == cards
    if lost:
        new.post("/book/phones/remove", phone=old)
    assert "Take over its seats in 1 game" in new.read("/book")
    for _ in range(2):
        assert "Take over" not in text_of(new.post("/book/phones/seats", phone=old))
    assert cards_shown(new) == cards_shown(ben) == []
    assert "seat has moved to a different phone" in ana.get("table", headers=STREAM).text
    new.post("look", player=1)
    assert cards_shown(new) == cards


def test_a_new_phone_takes_the_seats_of_every_unfinished_game(ana, person):
    for _ in range(2):
        start_digital(ana, ("easy", "Ben"))
    new = move_to(person(), ana)
    assert ["Show Ana's cards" in new.read(game + "table") for game in games_on(new)] == [True] * 2

"""A rematch takes the whole table along."""

import pytest

from scorekeeper.games.phones import removing
from tests.games.core.test_races import at_once
from tests.support.databases import on_both_databases
from tests.support.decks import cards_shown, deal_next, move, start_digital
from tests.support.person import STREAM, attribute, text_of
from tests.support.phones import guest_of, remove_newest

OFFER = "A rematch has begun"
LEFT_OUT = "The rematch began without this phone"


def rematch_from(game, phone):
    reply = phone.post(game + "rematch")
    assert reply.is_success, text_of(reply)
    return phone.game


def names(phone):
    return [row.split()[2] for row in phone.rows()]


@pytest.fixture
def old(ana):
    """A finished game."""
    ana.start("Ana", "Ben", "Cy", variant="first", count=1)
    ana.score("m0 x50 x60")
    return ana.game


def test_every_page_offers_it_to_every_phone(old, ana, person):
    ben, watcher = guest_of(ana, person, player=1), guest_of(ana, person, "watch")
    assert OFFER not in ben.read()
    revision = attribute(ben.get(), "data-revision")
    new = rematch_from(old, ana)
    assert OFFER in ben.get(f"?since={revision}", headers=STREAM).text
    for page in ("", "sheet", "phases", "check", "more", "changes", "story", "tv"):
        assert all(OFFER in phone.read(page) for phone in (ben, watcher)), page
    assert ben.get("follow").url.path == new
    assert watcher.get("follow?tv=1").url.path == new + "tv"
    assert OFFER not in ben.read()


@on_both_databases
def test_it_leads_along_a_chain_to_the_game_in_progress(old, ana, person):
    ben = guest_of(ana, person)
    second = rematch_from(old, ana)
    ana.score("m0 x50 x60")
    assert OFFER not in ben.read()
    third = rematch_from(second, ana)
    assert len({old, second, third}) == 3
    assert OFFER in ben.read()
    assert rematch_from(old, ben) == third


def test_after_a_finished_rematch_a_new_one_is_offered_in_both_games(old, ana, person):
    second = rematch_from(old, ana)
    di = guest_of(ana, person)
    ana.score("m0 x50 x60")
    revision = attribute(di.get(), "data-revision")
    third = rematch_from(old, ana)
    assert third not in (old, second)
    assert OFFER in di.get(f"?since={revision}", headers=STREAM).text
    assert rematch_from(second, di) == third


@on_both_databases
def test_phones_that_tap_at_once_in_different_games_start_one(old, ana, person):
    phones = [guest_of(ana, person) for _ in range(6)]
    assert all(phone.token for phone in phones)
    second = rematch_from(old, ana)
    ana.score("m0 x50 x60")
    taps = zip([old, second] * 3, phones, strict=True)
    reached = set(at_once(*(lambda tap=tap: rematch_from(*tap) for tap in taps)))
    assert len(reached - {old, second}) == len(reached) == 1


@pytest.mark.parametrize("played", [False, True])
@pytest.mark.parametrize(
    ("page", "fields", "shown"),
    [("players/1", {"new_name": "Kim"}, "Kim"), ("rules", {"variant": "even"}, "Even phases")],
)
def test_new_people_or_rules_replace_only_an_unplayed_one(old, ana, page, fields, shown, played):
    second = rematch_from(old, ana)
    if played:
        ana.tap(1, {0: "m0"})
    ana.get(old)
    ana.post(page, **fields)
    reached = rematch_from(old, ana)
    assert (reached == second, shown in ana.read()) == (played, not played)
    assert rematch_from(old, ana) == reached
    assert ana.get(second + "follow").url.path == reached


def test_home_offers_an_unplayed_one_only_until_it_is_replaced(old, ana):
    second = rematch_from(old, ana)
    assert second in ana.get("/").text
    ana.get(old)
    ana.post("players/1", new_name="Kim")
    third = rematch_from(old, ana)
    home = ana.get("/").text
    assert (second in home, third in home) == (False, True)
    ana.post("delete")
    assert second in ana.get("/").text


def test_home_keeps_a_game_that_was_left_for_a_rematch_after_some_hands(ana):
    ana.start()
    ana.score("m0 x50")
    old = ana.game
    rematch_from(old, ana)
    assert old in ana.get("/").text


def test_a_corrected_score_starts_no_second_rematch(old, ana):
    second = rematch_from(old, ana)
    ana.get(old)
    assert ana.tap(1, {1: "x55"}, expected={1: "x50"}).is_success
    assert rematch_from(old, ana) == second


@on_both_databases
def test_a_deleted_rematch_is_passed_over_even_once_restored(old, ana):
    second = rematch_from(old, ana)
    ana.post("delete")
    assert OFFER not in ana.read(old)
    assert ana.get("follow").url.path == old
    third = rematch_from(old, ana)
    ana.post("/history/restore", game=second.split("/")[2])
    assert rematch_from(old, ana) == rematch_from(second, ana) == third != second


def test_in_mid_game_only_the_host_starts_one_and_playing_on_drops_it(ana, person):
    ana.start()
    old, ben = ana.game, guest_of(ana, person)
    assert "Rematch" not in ben.read("more")
    assert "Only the host can start a rematch" in text_of(ben.post("rematch"))
    assert OFFER not in ana.read()
    assert rematch_from(old, ana) == rematch_from(old, ben) != old
    ana.get(old)
    ana.score("m0 x50")
    assert OFFER not in ana.read("tv")


def test_a_late_phone_comes_along_as_the_player_that_it_was(old, ana, person):
    link, late = ana.link("join"), person()
    new = rematch_from(old, ana)
    late.get(link)
    late.post("who", player=2)
    assert rematch_from(old, late) == new
    assert names(late) == ["Cy", "Ana", "Ben"]
    assert "My points" in late.read()


@pytest.mark.parametrize("before", [True, False])
def test_a_phone_removed_from_the_old_game_is_not_in_the_new_until_undo(old, ana, person, before):
    ben = guest_of(ana, person, player=1)
    if not before:
        rematch_from(old, ana)
        ana.get(old)
    phone = remove_newest(ana)
    new = rematch_from(old, ana)
    assert not any(ben.get(page).is_success for page in (new, old + "follow"))
    ana.post(old + "invite/restore", phone=phone)
    assert ben.get(old + "follow").url.path == new
    assert "My points" in ben.read()


@pytest.mark.parametrize("then", [None, "end", "delete"])
def test_the_old_game_is_no_way_back_into_the_new(old, ana, person, then):
    link, ben, new_cookie = ana.link("join"), guest_of(ana, person), person()
    rematch_from(old, ana)
    remove_newest(ana)
    new_cookie.get(link)
    if then:
        ana.post(then)
        assert LEFT_OUT in text_of(ben.post(old + "rematch"))
    new = rematch_from(old, ana)
    for phone in (ben, new_cookie):
        assert OFFER not in phone.read(old)
        assert LEFT_OUT in phone.read(old + "follow")
        assert LEFT_OUT in text_of(phone.post(old + "rematch"))
        assert not phone.get(new).is_success


def test_a_digital_table_is_offered_it_and_keeps_its_seats(ana, person, monkeypatch):
    deal_next(monkeypatch)
    start_digital(ana, ("open", "Ben"))
    old, ben = ana.game, guest_of(ana, person)
    ben.post("sit/1")
    assert ben.post("rematch").status_code == 422
    ana.post("end")
    second = rematch_from(old, ben)
    assert OFFER in ana.read("table")
    assert ana.get("follow").url.path == second + "table"
    assert len(cards_shown(ana)) == len(cards_shown(ben)) == 10

    ana.post(old + "seats", turn_seconds=30, pace=0.7)
    third = rematch_from(old, ana)
    assert third != second
    assert OFFER in ben.read("table")
    ben.get("follow")
    assert any(move(phone, "draw").is_success for phone in (ana, ben))
    ana.post(old + "seats", turn_seconds=60, pace=0.7)
    assert rematch_from(old, ana) == third


def test_the_rematch_is_dealt_by_the_one_after_whoever_really_dealt_first(ana):
    ana.start("Ana", "Ben", "Cy")
    ana.post("players/0", action="sit_out")
    ana.score("- m0 x50")
    ana.post("rematch")
    assert "Cy deals" in ana.rows()[2]


@pytest.mark.parametrize("then", ["end", "delete"])
def test_watching_a_rematch_is_no_way_back_to_playing(old, ana, person, then):
    link, ben = ana.link("join"), person()
    rematch_from(old, ana)
    ana.post("invite/replace")
    ben.get(ana.link("watch"))
    ben.get(link)
    ana.post(then)
    assert LEFT_OUT in text_of(ben.post(old + "rematch"))
    third = rematch_from(old, ana)
    assert ben.get(old + "follow").url.path == third
    assert ben.tap(1, {0: "m0"}).status_code == 403


def test_a_phone_that_now_only_watches_has_no_seat_in_the_next_game(ana, person):
    start_digital(ana, ("open", "Ben"))
    old, ben = ana.game, guest_of(ana, person)
    ben.post("sit/1")
    rematch_from(old, ana)
    remove_newest(ana)
    ben.get(ana.link("watch"))
    ana.post("end")
    third = rematch_from(old, ana)
    assert ben.get(third + "table").is_success
    assert cards_shown(ben) == cards_shown(ana) == []


@on_both_databases
@pytest.mark.parametrize("then", ["end", "delete"])
def test_undoing_a_removal_reaches_a_rematch_that_the_table_has_left(old, ana, person, then):
    ben = guest_of(ana, person)
    second = rematch_from(old, ana)
    ana.get(old)
    phone = remove_newest(ana)
    ana.post(second + then, seen=1)
    third = rematch_from(old, ana)
    ana.post(old + "invite/restore", phone=phone)
    assert ben.get(old + "follow").url.path == third
    assert ben.tap(1, {0: "m0"}).is_success


def test_a_removal_reaches_a_rematch_that_began_while_it_was_on_its_way(
    old, ana, person, monkeypatch
):
    cy, ben, remove = guest_of(ana, person), guest_of(ana, person), removing.remove_phone

    def overtaken(*arguments):
        at_once(lambda: rematch_from(old, cy))
        remove(*arguments)

    monkeypatch.setattr(removing, "remove_phone", overtaken)
    remove_newest(ana)
    assert cy.game != old
    assert ben.get(cy.game).status_code == 403

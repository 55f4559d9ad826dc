"""What one phone's rematch or removal does on the table's other screens."""

import re

from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.decks import start_digital
from tests.support.person import Person
from tests.support.phones import guest_of, remove_newest
from tests.support.screens import (
    button,
    heading,
    invited,
    link,
    open_as,
    saved,
    score_hand,
    start_game,
    tap_hand,
    total,
)


def test_phones_are_offered_the_rematch_and_a_big_screen_follows(phone, page):
    start_game(page)
    score_hand(page, "Ana", 50)
    guest, screen = phone(), phone()
    guest.goto(invited(page))
    link(guest, "Sheet").click()
    screen.goto(invited(page, "Watch link"))
    old = screen.url
    screen.goto(old + "tv")
    link(page, "More").click()
    button(page, "Rematch").click()
    expect(heading(page, "Hand 1")).to_be_visible()
    expect(screen).to_have_url(re.compile(re.escape(page.url + "tv?")))
    expect(link(guest, "Go to the new game")).to_be_in_viewport()
    audit(guest)
    link(guest, "Go to the new game").click()
    expect(guest).to_have_url(page.url)
    # As one that was switched off meanwhile.
    screen.goto(old + "tv", wait_until="commit")
    expect(screen).to_have_url(re.compile(re.escape(page.url + "tv?")))


def test_a_digital_table_is_offered_the_rematch(ana, person, phone):
    start_digital(ana, ("open", "Ben"))
    ben = guest_of(ana, person)
    ben.post("sit/1")
    host, guest = open_as(ana, phone(), "more"), open_as(ben, phone(), "table")
    button(host, "Rematch").click()
    expect(host.get_by_role("group", name="Your hand")).to_be_visible()
    link(guest, "Go to the new game").click()
    expect(guest).to_have_url(host.url)


def test_a_second_kim_is_warned_and_her_removal_can_be_undone(phone, page):
    start_game(page, ("Ana", "Kim"))
    first, second = phone(), phone()
    for guest, choice in ((first, "I am Kim"), (second, "I am Kim already on another phone")):
        guest.goto(invited(page))
        guest.get_by_text("Which player are you?").click()
        button(guest, choice).click()
        expect(button(guest, "My points")).to_be_visible()
    warning = first.get_by_text("Another phone is also Kim.")
    expect(warning).to_be_visible()
    link(page, "Invite").click()
    page.get_by_text("3 phones at this table").click()
    button(page, "Remove").last.click()
    expect(page.get_by_text("Kim's phone (2) was removed")).to_be_in_viewport()
    expect(second.get_by_text("The host removed this phone")).to_be_visible()
    expect(warning).to_be_hidden()
    audit(page)
    button(page, "Undo").click()
    expect(page.get_by_text("3 phones at this table")).to_be_visible()
    expect(warning).to_be_visible()
    expect(button(second, "My points")).to_be_visible()


def test_a_big_screen_chosen_despite_the_offer_stays_on_the_old_game(ana, page):
    ana.start()
    ana.score("m0 x50")
    old = ana.game
    open_as(ana, page, "more")
    assert link(page, "Big screen").get_attribute("href") == old + "tv"
    ana.post("rematch")
    page.reload()
    link(page, "Big screen").click()
    expect(total(page, "Ben")).to_have_text("50")
    expect(page.locator("[data-follow]")).to_have_count(0)
    link(page, "Go to the new game").click()
    expect(page).to_have_url(re.compile(re.escape(ana.game + "tv?")))


def test_the_offer_can_be_read_on_a_page_without_scripts(ana, page):
    ana.start()
    old = ana.game
    ana.post("rematch")
    open_as(ana, page, old + "hand/1")
    expect(link(page, "Go to the new game")).to_be_visible()
    audit(page)


def test_an_entry_that_waited_on_a_removed_phone_arrives_once_it_is_let_back_in(
    shared_server, page
):
    with Person(shared_server.url) as ana, Person(shared_server.url) as ben:
        ana.start()
        ben.get(ana.link("join"))
        open_as(ben, page)
        page.route("**/entries", lambda route: route.abort())
        tap_hand(page, "Ana", 65)
        removed = remove_newest(ana)
        expect(page.get_by_text("The host removed this phone")).to_be_visible()
        expect(page.locator("#stranded")).to_contain_text("65")
        page.unroute("**/entries")
        ana.post("invite/restore", phone=removed)
        expect(total(page, "Ben")).to_have_text("65")
        saved(page)
        assert "65" in ana.rows()[1]

"""Several phones, and a connection that comes and goes."""

import pytest
from playwright.sync_api import expect

from tests.support.screens import (
    MADE,
    MISSED,
    button,
    heading,
    invited,
    join_as,
    key,
    link,
    saved,
    score_hand,
    set_hidden,
    start_game,
    tap_hand,
    total,
)

THREE = ("Ana", "Ben", "Cy")


@pytest.fixture
def host(page):
    start_game(page, THREE)
    return page


def test_two_phones_enter_one_hand_while_a_big_screen_follows(phone, host):
    cy, screen = join_as(phone, host, "Cy"), phone()
    screen.goto(invited(host, "Watch link"))
    expect(button(screen, "Ana went out")).to_have_count(0)
    screen.goto(screen.url + "tv")
    button(host, "Ana went out").click()
    button(cy, "My points").click()
    key(cy, MADE, 15).click()
    expect(button(host, "Cy ✓ 15")).to_be_visible()
    expect(heading(host, "Ben's points")).to_be_visible()
    key(host, MISSED, 85).click()
    for each in (host, cy, screen):
        expect(each.get_by_text("Hand 1 saved. Ana went out.")).to_be_visible()
        expect(total(each, "Cy")).to_have_text("15")


@pytest.mark.parametrize(("choice", "kept"), [("Keep theirs", "15"), ("Use mine", "20")])
def test_the_later_of_two_phones_is_shown_the_earlier_entry_and_chooses(phone, host, choice, kept):
    ben = join_as(phone, host, "Ben")
    button(host, "Ana went out").click()
    button(ben, "My points").click()
    key(ben, MADE, 15).click()
    saved(ben)
    key(host, MADE, 20).click()
    expect(host.get_by_text("entered this for Ben: made the phase, 15 points")).to_be_visible()
    button(host, choice).click()
    key(host, MISSED, 50).click()
    expect(total(ben, "Ben")).to_have_text(kept)


def test_an_update_leaves_typing_and_open_folds_alone(phone, host):
    ben = join_as(phone, host, "Ben")
    ben.goto(ben.url + "players")
    ben.get_by_text("Add a player").click()
    ben.get_by_label("Name", exact=True).fill("Abue")
    score_hand(host, "Ana", 5, 5)
    expect(ben.locator("#player-1")).to_contain_text("deals")
    ben.keyboard.type("la")
    button(ben, "Add to the game").click()
    expect(button(host, "Abuela went out")).to_be_visible()


def test_hands_wait_offline_through_a_reload_and_arrive_in_order(phone, host):
    ben = join_as(phone, host, "Ben")
    host.context.set_offline(True)
    tap_hand(host, "Ana", 5, 60)
    expect(heading(host, "Hand 2")).to_be_visible()
    tap_hand(host, "Cy", 10, 15)
    expect(host.get_by_text("Entries waiting on this phone: 6")).to_be_visible()
    host.route("**/entries", lambda route: route.abort())
    host.context.set_offline(False)
    host.reload()
    expect(heading(host, "Hand 3")).to_be_visible()
    expect(total(ben, "Cy")).to_have_text("0")
    host.unroute("**/entries")
    expect(ben.locator(".total b")).to_have_text(["20", "60", "10"])
    saved(host)


def test_a_lost_reply_doubles_nothing(host):
    lost = []

    def lose_the_reply(route):
        [cookie] = host.context.cookies()
        headers = {**route.request.headers, "Cookie": "{name}={value}".format(**cookie)}
        address = route.request.url.replace("table.test", "127.0.0.1")
        lost.append(route.fetch(url=address, headers=headers).status)
        route.abort()

    host.route("**/entries", lose_the_reply, times=2)
    score_hand(host, "Ana", 5, 60)
    assert lost == [200, 200]
    host.goto(host.url + "changes")
    expect(host.get_by_role("listitem")).to_have_count(4)


def test_an_entry_that_can_no_longer_apply_is_shown_and_kept(phone, host):
    ben = join_as(phone, host, "Ben")
    ben.context.set_offline(True)
    button(ben, "My points").click()
    key(ben, MADE, 15).click()
    link(host, "More").click()
    button(host, "End the game here").click()
    expect(heading(host, "Game over")).to_be_visible()
    ben.context.set_offline(False)
    expect(ben.get_by_role("dialog")).to_contain_text("This game is over. Hand 1: Ben ✓ 15")
    link(host, "More").click()
    button(host, "Delete game").click()
    expect(heading(ben, "This game is not here")).to_be_visible()
    expect(ben.get_by_text("Hand 1: Ben ✓ 15")).to_be_visible()


def test_a_failed_save_is_said_plainly_and_can_be_retried(host):
    score_hand(host, "Ana", 5, 60)
    host.route("**/undo", lambda route: route.abort(), times=1)
    button(host, "Undo").click()
    expect(host.get_by_text("Not saved: there was no answer.")).to_be_visible()
    button(host, "Try again").click()
    expect(host.get_by_text("Hand 1 was taken back.")).to_be_visible()


def test_every_phone_catches_up_after_the_server_is_killed(phone, server):
    host = phone(server)
    start_game(host, THREE)
    ben = join_as(phone, host, "Ben", server=server)
    score_hand(host, "Ana", 5, 60)
    server.kill()
    tap_hand(host, "Ben", 5, 65)
    expect(ben.get_by_text("No connection")).to_be_visible()
    server.start()
    expect(total(ben, "Cy")).to_have_text("125")
    expect(ben.get_by_text("No connection")).to_have_count(0)


def test_a_hidden_page_holds_no_stream_and_catches_up_on_waking(phone, host):
    ben = join_as(phone, host, "Ben")
    set_hidden(ben, True)
    score_hand(host, "Ana", 5, 60)
    assert total(ben, "Cy").inner_text() == "0"
    set_hidden(ben, False)
    expect(total(ben, "Cy")).to_have_text("60")

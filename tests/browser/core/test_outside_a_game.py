"""Pages that belong to no game, when the connection fails or has failed."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.pocket.test_storage import COPIED
from tests.support.pocket import on_both_hosts
from tests.support.screens import button, heading, link, open_as, start_game, tap_hand

NO_ANSWER = "Not saved: there was no answer."
# In the page, since a route does not see what a service worker answers.
LOSE_ENTRIES = """{
  const send = window.fetch;
  window.fetch = (address, options) =>
    sessionStorage.lost && String(address).endsWith("/entries")
      ? Promise.reject(new TypeError())
      : send(address, options);
}"""


def leave_a_hand_waiting(page):
    page.add_init_script(LOSE_ENTRIES)
    start_game(page)
    page.evaluate("sessionStorage.lost = 1")
    tap_hand(page, "Ana", 60)
    expect(page.get_by_text("Entries waiting on this phone: 2")).to_be_visible()
    while page.evaluate(COPIED) < 2:
        page.wait_for_timeout(50)


def downloaded_hands(page):
    with page.expect_download() as saving:
        link(page, "Download everything").click()
    [game] = json.loads(saving.value.path().read_text("utf-8"))["games"]
    return game.get("hands", [])


@on_both_hosts
def test_a_download_says_that_it_lacks_waiting_entries_and_sends_them_when_it_can(page):
    leave_a_hand_waiting(page)
    page.goto("/history")
    expect(page.get_by_text("A game has entries waiting")).to_be_visible()
    assert downloaded_hands(page) == []
    expect(page.get_by_role("alert")).to_contain_text("This copy lacks entries")
    page.evaluate("sessionStorage.lost = ''")
    assert [hand["Ben"]["points"] for hand in downloaded_hands(page)] == [60]
    expect(page.get_by_text("This copy lacks entries")).to_be_hidden()
    expect(page.get_by_text("A game has entries waiting")).to_be_hidden()


@on_both_hosts
def test_history_sends_waiting_entries_even_if_only_their_copy_is_left(page):
    leave_a_hand_waiting(page)
    page.goto("/")
    page.evaluate("sessionStorage.lost = ''; localStorage.clear()")
    page.goto("/history")
    expect(page.locator(".tiles")).to_contain_text("Hand 2")
    assert page.evaluate(COPIED) == 0


def test_an_entry_that_is_questioned_waits_for_its_games_page(page, ana):
    ana.start()
    page.add_init_script(LOSE_ENTRIES)
    open_as(ana, page).evaluate("sessionStorage.lost = 1")
    tap_hand(page, "Ana", 60)
    expect(page.get_by_text("Entries waiting on this phone: 2")).to_be_visible()
    page.goto("/")
    ana.score("x70 m0")
    page.evaluate("sessionStorage.lost = ''")
    page.goto("/records")
    link(page, "Review").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert ana.get("game.json").json()["hands"][0]["Ana"]["points"] == 70


def fill_set_up(page):
    page.get_by_label("Player 2", exact=True).fill("Ben")
    return page.get_by_label("Player 1", exact=True), "Start game", "Hand 1"


def fill_paper(page):
    page.get_by_role("textbox", name="Player 2").fill("Ben")
    page.get_by_label("A draw").check()
    return page.get_by_role("textbox", name="Player 1"), "Save", "Add another"


def fill_list(page):
    return page.get_by_label("Name (optional)"), "Save list", "Zoë"


@pytest.mark.parametrize(
    ("address", "fill"),
    [("/new", fill_set_up), ("/paper", fill_paper), ("/lists/edit?phases=run 4", fill_list)],
)
def test_a_form_with_no_connection_keeps_what_was_typed_and_tries_again(page, address, fill):
    page.goto(address)
    field, action, arrival = fill(page)
    field.fill("Zoë")
    page.context.set_offline(True)
    button(page, action).click()
    expect(page.get_by_text(NO_ANSWER)).to_be_in_viewport()
    expect(field).to_have_value("Zoë")
    page.context.set_offline(False)
    button(page, "Try again").click()
    expect(heading(page, arrival)).to_be_visible()


@on_both_hosts
def test_a_form_leads_on_or_is_drawn_again_with_its_refusal(page):
    page.goto("/new")
    fill_set_up(page)[0].fill("Ben")
    button(page, "Start game").click()
    expect(page.locator("#setup").get_by_role("alert")).to_contain_text("Two players are called")
    page.goto("/lists/edit?phases=run 4")
    fill_list(page)[0].fill("Zoë")
    button(page, "Save list").click()
    expect(heading(page, "Zoë")).to_be_visible()


def test_a_refused_set_up_outlasts_a_reload_and_back_returns_to_it(page):
    page.goto("/new")
    first = fill_set_up(page)[0]
    first.fill("Ben")
    button(page, "Start game").click()
    expect(page.locator("#setup").get_by_role("alert")).to_be_visible()
    page.wait_for_load_state()
    assert page.reload().request.method == "GET"
    expect(first).to_have_value("Ben")
    button(page, "Start game").click()
    expect(page.locator("#setup").get_by_role("alert")).to_be_visible()
    page.wait_for_load_state()
    first.fill("Zoë")
    button(page, "Start game").click()
    expect(heading(page, "Hand 1")).to_be_visible()
    page.wait_for_load_state()
    page.go_back()
    expect(heading(page, "Who is playing?")).to_be_visible()


def test_a_start_whose_reply_is_lost_keeps_its_draft_and_makes_one_game(page):
    page.goto("/new")
    fill_set_up(page)[0].fill("Zoë")

    def lose_reply(route):
        route.fetch(url=route.request.url.replace("table.test", "127.0.0.1"))
        route.abort()

    page.route("**/new", lose_reply, times=1)
    button(page, "Start game").click()
    expect(page.get_by_text(NO_ANSWER)).to_be_visible()
    assert "Zoë" in page.evaluate("sessionStorage['draft:/new']")
    button(page, "Try again").click()
    expect(heading(page, "Hand 1")).to_be_visible()
    page.goto("/history")
    expect(heading(page, "1 game")).to_be_visible()


def test_a_link_within_the_page_is_followed_while_entries_wait(page):
    leave_a_hand_waiting(page)
    page.goto(page.url.split("#")[0] + "phases")
    expect(button(page, "Review")).to_be_visible()
    link(page, "Rules and answers").click()
    page.wait_for_url("**#rules")
    expect(page.get_by_role("dialog")).to_be_hidden()

import re

from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.pocket import on_both_hosts
from tests.support.screens import button, heading, invited, link, score_hand, start_game

ASKING = re.compile(r"/check\?")


def tap(page, *names):
    for name in names:
        button(page, name).click()


def hand(page):
    return page.get_by_role("group", name="Your hand").get_by_role("button")


@on_both_hosts
def test_tapping_in_a_hand_finds_the_lay_down_and_no_key_moves(page):
    page.goto("/check")
    place = button(page, "Wild").bounding_box()
    assert place["y"] + place["height"] <= page.viewport_size["height"]
    page.get_by_label("Phase", exact=True).select_option("2")
    tap(page, "red 7", "red 7", "green 3", "yellow 4", "red 5", "Skip", "red 7")
    expect(page.get_by_text("The deck has only 2 copies of red 7.")).to_be_visible()
    expect(heading(page, "2 cards missing")).to_be_visible()
    assert button(page, "Wild").bounding_box() == place
    audit(page)
    tap(page, "Wild", "blue 6", "Remove Skip")
    expect(page.get_by_text("That uses every card.")).to_be_visible()
    tap(page, "Clear", "Undo")
    expect(page.locator("#cost")).to_have_text("Points in hand 55")
    page.reload()
    expect(heading(page, "You can lay it down")).to_be_visible()
    audit(page)


def test_taps_show_before_the_server_answers_and_survive_its_silence(page):
    page.goto("/check")
    page.route(ASKING, lambda route: route.abort())
    tap(page, "red 1", "blue 1", "Wild", "Remove blue 1")
    expect(hand(page)).to_have_text([re.compile("Remove red 1"), re.compile("Remove Wild")])
    expect(page.get_by_text("There was no answer. Your taps are kept.")).to_be_visible()
    page.unroute(ASKING)
    tap(page, "Try again")
    expect(heading(page, "4 cards missing")).to_be_visible()
    expect(button(page, "Try again")).to_be_hidden()


def test_a_live_update_leaves_the_hand_alone(phone):
    host, guest = phone(), phone()
    start_game(host)
    guest.goto(invited(host))
    link(guest, "Phases").click()
    link(guest, "Check my hand").click()
    guest.wait_for_load_state()
    tap(guest, "red 7", "Wild")
    expect(heading(guest, "4 cards missing")).to_be_visible()
    with guest.expect_response(ASKING):
        score_hand(host, "Ana", 85)
    expect(hand(guest)).to_have_count(2)
    audit(guest)


def test_it_works_without_scripts(phone):
    page = phone(java_script_enabled=False)
    page.goto("/check?phases=run+4;set+2")
    tap(page, "red 7", "Skip", "blue 7", "Remove Skip")
    page.get_by_label("Phase", exact=True).select_option("2")
    tap(page, "Check")
    expect(page.get_by_text("That uses every card.")).to_be_visible()

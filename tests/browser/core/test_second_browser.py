"""A guest who joined in a chat app's browser, and then tapped Open in Safari."""

from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.screens import button, heading, invited, link, start_game, total


def test_a_guest_gets_in_from_the_page_that_a_stranger_sees_for_any_game(page, phone):
    start_game(page)
    in_app, safari = phone(), phone()
    in_app.goto(invited(page))
    address = in_app.url.split("/")[-2]
    safari.goto(in_app.url.replace(address, address[::-1]))
    for_no_game = safari.locator("body").aria_snapshot()
    safari.goto(in_app.url)
    expect(heading(safari, "This game is not here")).to_be_visible()
    expect(safari.get_by_text("Open in Safari")).to_be_visible()
    assert safari.locator("body").aria_snapshot() == for_no_game.replace(address[::-1], address)
    audit(safari)

    link(page, "Invite").click()
    safari.get_by_label("Game code").fill(page.locator("#code").inner_text())
    button(safari, "Join").click()
    expect(total(safari, "Ben")).to_have_text("0")

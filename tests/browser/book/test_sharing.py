from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.pocket import on_both_hosts
from tests.support.screens import button, heading, link, start_game


def test_a_second_phone_opens_the_book_and_is_removed_in_mid_game(page, phone):
    start_game(page)
    game, other = page.url, phone()
    start_game(other, ("Cy", "Di"))
    page.goto("/history")
    link(page, "Book").click()
    page.get_by_text("Add a phone", exact=True).click()
    other.goto(address := link(page, "Book link").get_attribute("href"))
    button(other, "Open the book").click()
    other.get_by_role("link", name="Ana, Ben").click()
    expect(heading(other, "Hand 1")).to_be_visible()

    page.reload()
    page.get_by_text("Add a phone", exact=True).click()
    audit(page)
    button(page, "Remove").click()
    expect(heading(other, "This game is not here")).to_be_visible()
    button(page, "Undo").click()
    expect(heading(other, "Hand 1")).to_be_visible()
    assert other.url == game

    new = phone()
    assert new.goto(address).status == 404
    page.get_by_text("Add a phone", exact=True).click()
    new.goto(link(page, "Book link").get_attribute("href"))
    assert "2 phones have this book" in page.reload().text()
    button(new, "Open the book").click()
    expect(new.get_by_role("link", name="Ana, Ben")).to_be_visible()


@on_both_hosts
def test_the_book_can_be_named(page):
    page.goto("history")
    link(page, "Book").click()
    page.get_by_label("The book's name").fill("Sundays")
    button(page, "Save").first.click()
    expect(heading(page, "Sundays")).to_be_visible()

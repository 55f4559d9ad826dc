"""A phone whose storage is full or refused never shows an entry as taken when it is not."""

import pytest
from playwright.sync_api import expect

from tests.support.phones import guest_of
from tests.support.screens import MISSED, button, key, open_as, row, saved

NO_ROOM = "This phone's storage is full"
FILL = """() => {
  for (let size = 1 << 22, n = 0; size; n++) {
    try { localStorage.setItem(`filler ${n}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
REFUSE = """() => Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("", "SecurityError"); },
})"""


@pytest.mark.parametrize("trouble", [FILL, REFUSE], ids=["full", "refused"])
def test_an_entry_that_cannot_be_stored_is_not_taken(ana, page, trouble):
    ana.start()
    page.add_init_script(f"({trouble})()")
    open_as(ana, page)
    button(page, "Ana went out").click()
    expect(page.locator("#failure")).to_contain_text(f"That entry was not taken. {NO_ROOM}")
    saved(page)
    expect(button(page, "Ana went out")).to_be_visible()
    assert [seat["entry"] for seat in ana.seats()] == ["", ""]


def test_a_waiting_entry_says_why_and_can_be_asked_about_with_no_room_left(ana, person, page):
    ana.start()
    open_as(ana, page)
    page.route("**/entries", lambda route: route.fulfill(status=507, json={"error": NO_ROOM}))
    button(page, "Ana went out").click()
    key(page, MISSED, 50).click()
    expect(page.locator("#waiting")).to_contain_text(NO_ROOM)
    page.evaluate(FILL)
    # About the first entry, since saving that would make room for the question.
    guest_of(ana, person).tap(1, {0: "x60"})
    page.unroute("**/entries")
    button(page, "Use mine").click()
    saved(page)
    expect(row(page, "Ben")).to_contain_text("50")
    assert "Ana went out" in ana.read()

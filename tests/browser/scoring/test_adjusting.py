from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.screens import button, link, open_as


def test_points_are_taken_off_with_number_keys_alone_and_corrected_from_the_sheet(ana, page):
    ana.start("Ana", "Ben")
    ana.score("m0 x50")
    open_as(ana, page, "players?player=1")
    link(page, "Adjust phase or total").click()
    page.get_by_label("Take points off").check()
    page.get_by_label("Points", exact=True).fill("60")
    button(page, "Save").click()
    expect(page.locator('[data-total="1"]')).to_have_text("−10")
    audit(page)
    page.get_by_role("link", name="Ben −60").click()
    expect(page.get_by_label("Take points off")).to_be_checked()
    button(page, "Remove this adjustment").click()
    expect(page.locator('[data-total="1"]')).to_have_text("50")

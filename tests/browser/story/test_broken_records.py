from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.screens import open_as


def test_the_winner_screen_tells_of_a_record_until_a_correction_takes_it_back(page, host):
    host.start()
    host.score(*["m10 x50"] * 10)
    host.start("Cy", "Di")
    host.score(*["m5 x50"] * 9)
    open_as(host, page)
    host.score("m5 x50")
    news = page.locator(".new-records")
    expect(news).to_contain_text("Lowest winning total Cy · 50 points (was 100)")
    host.tap(1, {0: "m25"}, expected={0: "m5"})
    news.get_by_role("link").filter(has_text="70 points").click()
    expect(page.locator("#hall")).to_contain_text("Cy · 70 points")
    audit(page)
    page.goto(host.game)
    expect(news).to_contain_text("70 points")
    host.tap(1, {0: "m75"}, expected={0: "m25"})
    expect(page.locator(".victory")).to_contain_text("120 points")
    expect(news).to_be_empty()

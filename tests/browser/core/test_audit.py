"""The scoring and digital screens, in the language with the longest words."""

import pytest
from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.decks import deal_next, move, play_hand, stacked, start_digital
from tests.support.screens import open_as

NAMES = ("Ana", "Ben", "Cy", "Di", "Urgroßmutter Maximiliana", "Tom")


@pytest.fixture
def page(phone):
    return phone(locale="de-DE")


def tap(page, *selectors):
    for selector in selectors:
        page.locator(selector).first.click()
        audit(page)


def test_the_pages_outside_a_game(ana, page):
    ana.start(*NAMES)
    open_as(ana, page)
    for path in ("/", "/join", "/tv", "/open", "/nowhere", "/play", "/new"):
        page.goto(path)
        audit(page)
    tap(page, "summary", "[value=chosen]", ".finish button")


def test_the_pages_of_a_game(ana, page):
    ana.start(*NAMES, variant="own:1;2")
    ana.score("m0 m5 x145 m5 x50 s")
    open_as(ana, page)
    for path in ("", "sheet", "tv", "changes", "rules", "hand/2", "more", "invite", "players"):
        page.goto(ana.game + path)
        page.evaluate(
            "document.querySelectorAll('details').forEach((fold) => { fold.open = true })"
        )
        audit(page)
    ana.score("m5 m0 x50 x50 x50 x50")
    page.goto(ana.game)
    expect(page.locator("[name=winner]")).to_have_count(2)
    audit(page)


def test_the_key_pad_and_its_questions(ana, page):
    ana.start(*NAMES, advance="any_order")
    open_as(ana, page)
    tap(page, "[data-row]", "[data-made-step]", "[data-show=count]", "[data-card]")
    tap(page, "[data-verdict=x]", "#pad-change", "#pad-back", "[data-show=other]", "#pad-close")
    page.context.set_offline(True)
    tap(page, "#continue", "[data-code=x85]", "#pad-close", "#waiting-review")


def test_the_digital_screens(app, ana, page, monkeypatch):
    deal_next(monkeypatch, stacked("R3 B3 Y3 G8 R8 W W G3 Y7 S", "", "", draws="R10"))
    start_digital(ana, ("open", NAMES[4]), ("phone", "Cy"))
    audit(open_as(ana, page, "table"))
    ana.post("seats/1", to="phone")
    page.reload()
    audit(page)
    tap(page, ".cover button", "#draw-pile", "#hint")
    move(ana, "lay 0 R3 B3 Y3 / G8 R8 W")
    page.reload()
    tap(page, "#card-W-1", "#act")
    page.goto(ana.game + "hands")
    audit(page)
    play_hand(app, ana)
    for path in ("table", "", "sheet", "seats", "hands/1?move=9"):
        page.goto(ana.game + path)
        audit(page)

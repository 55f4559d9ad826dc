"""What a person does on the screens, by the names that they see."""

import re
import time

from playwright.sync_api import expect

MADE, MISSED = "Made the phase", "Didn't make it"
TV = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def heading(page, name):
    return page.get_by_role("heading", name=name, exact=True)


def start_game(page, names=("Ana", "Ben"), *choices, address="/new"):
    page.goto(address)
    for number, name in enumerate(names, 1):
        if number > 4:
            button(page, "Add a player").click()
        page.get_by_label(f"Player {number}", exact=True).fill(name)
    for choice in choices:
        if not page.get_by_label(choice).first.is_visible():
            page.get_by_text("More options").click()
        page.get_by_label(choice).first.check()
    button(page, "Start game").click()
    expect(heading(page, "Hand 1")).to_be_visible()
    page.wait_for_load_state()


def key(page, group, points):
    return button(page.get_by_role("group", name=group), str(points))


def tap_hand(page, out, *points):
    """Points of 50 or more are tapped under "Didn't make it"."""
    button(page, f"{out} went out").click()
    for held in points:
        key(page, MADE if held < 50 else MISSED, held).click()


def score_hand(page, out, *points):
    tap_hand(page, out, *points)
    saved(page)


def saved(page):
    expect(page.locator("#pad")).to_be_hidden()
    expect(page.locator("#waiting")).to_be_hidden()


def row(page, name):
    return page.locator(".row, .lane").filter(has=page.get_by_text(name, exact=True))


def total(page, name):
    return row(page, name).locator(".total b")


def invited(page, kind="Join link"):
    """The game's link, fetched without leaving the page."""
    other = page.context.new_page()
    other.goto(page.url.split("#")[0].rsplit("/", 1)[0] + "/invite")
    address = link(other, kind).get_attribute("href")
    other.close()
    return address


def join_as(phone, host, name, own="My points", **options):
    guest = phone(**options)
    guest.goto(invited(host))
    guest.get_by_text("Which player are you?").click()
    button(guest, f"I am {name}").click()
    expect(button(guest, own)).to_be_visible()
    return guest


def scrolls(page):
    """Whether the page or an open dialog scrolls sideways, and whether it scrolls down."""
    return page.evaluate(
        """() => {
          const box = document.querySelector("dialog[open]") ?? document.documentElement;
          return [box.scrollWidth > box.clientWidth, box.scrollHeight > box.clientHeight];
        }"""
    )


def open_as(person, page, path=""):
    """Open a person's current game in the browser, as that person."""
    page.become(person)
    page.goto(person.path(path))
    return page


def reconnect(page):
    """The page drops its stream and asks afresh."""
    page.evaluate("dispatchEvent(new Event('online'))")


def set_hidden(page, hidden):
    """As when a phone's screen goes dark, or wakes."""
    page.evaluate(
        """hidden => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def until(page, condition, argument=None, timeout=15_000):
    """Playwright's own wait takes a promise for true, so it cannot ask a cache or a database."""
    deadline = time.monotonic() + timeout / 1000
    while not page.evaluate(condition, argument):
        assert time.monotonic() < deadline, (condition, argument)
        page.wait_for_timeout(50)


def pages_printed(page):
    """On A4, and on Letter."""
    return [len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) for size in ("A4", "Letter")]

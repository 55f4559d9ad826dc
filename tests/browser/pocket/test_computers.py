"""Computer players go on, or the table says why they cannot."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.pocket.test_storage import FILL_UP, in_pocket
from tests.support.pocket import PATIENCE_MS, StaticHost, install, stop_worker
from tests.support.screens import button

pytestmark = pytest.mark.thorough

# A page gives up on a silent stream after this long, which must not be what brings it back.
NEVER_GIVE_UP = """{
  const later = window.setTimeout;
  window.setTimeout = (act, ms, ...more) => (ms >= 20_000 ? 0 : later(act, ms, ...more));
}"""


def sit_down(page, address):
    page.goto(address)
    page.get_by_label("Your name").fill("Ana")
    button(page, "Start game").click()
    await_turn(page)


def await_turn(page):
    expect(page.locator("#draw-pile")).to_be_enabled(timeout=PATIENCE_MS)


def draw_and_discard(page):
    page.locator("#draw-pile").press("Enter")
    expect(page.locator("#hand button")).to_have_count(11, timeout=PATIENCE_MS)
    page.locator("#hand button:not([aria-label*=Skip])").first.press("Enter")
    page.locator("#act").press("Enter")
    expect(page.locator("#hand button")).to_have_count(10, timeout=PATIENCE_MS)


@in_pocket
def test_a_table_follows_again_as_soon_as_a_stopped_worker_is_back(page):
    page.add_init_script(NEVER_GIVE_UP)
    sit_down(page, "/play")
    stop_worker(page)
    draw_and_discard(page)
    await_turn(page)


def test_a_computer_that_finds_no_room_says_so_and_goes_on_when_there_is(page, pocket_site):
    page.context.set_default_timeout(PATIENCE_MS)
    with StaticHost(pocket_site) as host:
        quota = {"origin": host.url.rstrip("/"), "quotaSize": 60_000_000}
        page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
        install(page, host)
    page.goto(f"{host.url}open")
    digital = {"pace": 3, "computers": {"Bo": "easy"}}
    game = {"format": 1, "players": ["Bo", "Ana"], "dealers": {"1": "Ana"}, "digital": digital}
    content = json.dumps(game).encode()
    file = {"name": "game.json", "mimeType": "application/json", "buffer": content}
    page.locator("[type=file]").set_input_files(file)
    button(page, "Open").click()
    expect(page.locator("#hand button")).to_have_count(10)
    table = page.url
    # Computers wait while no game is open.
    page.goto(f"{host.url}index.html?data")
    page.evaluate(FILL_UP)
    page.goto(table)
    note = page.locator("#offline")
    expect(note).to_contain_text("storage is full", timeout=PATIENCE_MS)
    page.evaluate("void indexedDB.deleteDatabase('photos')")
    expect(note).to_be_empty(timeout=PATIENCE_MS)
    await_turn(page)

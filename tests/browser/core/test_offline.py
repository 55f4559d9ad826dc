"""The installed app. Loopback is a secure context, as https is."""

import re
import shutil
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.conftest import launch
from tests.support.audit import audit
from tests.support.checkout import ROOT
from tests.support.person import Person
from tests.support.screens import (
    MISSED,
    button,
    heading,
    key,
    link,
    score_hand,
    start_game,
    total,
    until,
)
from tests.support.servers import Server

KEPT = """async ([path, words]) => {
  const page = await caches.match(path, { ignoreVary: true });
  return Boolean(page && (await page.text()).includes(words));
}"""
EVERYTHING_KEPT = """async (game) => {
  const cache = await caches.open((await caches.keys())[0]);
  const kept = {};
  for (const { url } of await cache.keys()) {
    if (url.startsWith(game)) kept[url] = await (await cache.match(url))?.text();
  }
  return kept;
}"""
NOTE_WAKE_LOCK = """if (navigator.wakeLock) {
  const request = navigator.wakeLock.request.bind(navigator.wakeLock);
  navigator.wakeLock.request = (kind) => request((window.asked = kind));
}"""


def test_the_app_can_be_installed(playwright, shared_server):
    # Only the whole browser checks this.
    with closing(launch(playwright)) as browser:
        page = browser.new_page(base_url=shared_server.url)
        start_game(page)
        tools = page.context.new_cdp_session(page)
        assert tools.send("Page.getAppManifest")["errors"] == []
        faults = {
            f["errorId"] for f in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        }
        assert faults <= {"in-incognito"}


def test_the_reference_and_the_last_board_open_offline_and_entry_queues(phone, server):
    page = phone(base_url=server.url)
    page.add_init_script(NOTE_WAKE_LOCK)
    start_game(page)
    until(page, "window.asked === 'screen'")
    board = page.url
    score_hand(page, "Ana", 60)
    until(page, KEPT, [board, "Hand 1 saved"])

    server.stop()
    page.goto("/phases")
    expect(page.get_by_text("Run of 9").first).to_be_visible()
    page.goto(board)
    button(page, "Ana went out").click()
    key(page, MISSED, 70).click()
    expect(page.get_by_text("Entries waiting on this phone: 2")).to_be_visible()
    server.start()
    expect(page.get_by_text("Hand 2 saved.")).to_be_visible()
    expect(total(page, "Ben")).to_have_text("130")


def test_a_board_is_kept_when_the_worker_starts_while_it_loads(phone, server):
    page = phone(base_url=server.url)
    with Person(server.url) as ana:
        ana.start()
    page.context.add_cookies([{**ana.cookie, "url": server.url}])
    held = []
    page.route("**/install.js", lambda route: held.append(route))
    with page.expect_request("**/install.js"):
        page.goto(ana.game, wait_until="commit")
    page.evaluate("navigator.serviceWorker.register('/service-worker.js').then(() => {})")
    until(page, "Boolean(navigator.serviceWorker.controller)")
    held[0].continue_()
    until(page, KEPT, [ana.game, "Hand 1"])


def test_every_tab_opens_offline_and_any_other_page_leads_back(phone, server):
    page = phone(base_url=server.url)
    start_game(page)
    board = page.url
    score_hand(page, "Ana", 65)
    until(page, KEPT, [board + "sheet", "✗ 65"])
    until(page, KEPT, [board, "Hand 1 saved"])
    for tab in ("phases", "more"):
        until(page, KEPT, [board + tab, "Ben"])
    server.stop()
    for tab in ("Sheet", "Phases", "Board", "More"):
        link(page, tab).click()
        expect(link(page, tab)).to_have_attribute("aria-current", "page")
    link(page, "Invite").click()
    expect(heading(page, "No connection")).to_be_visible()
    audit(page)
    link(page, "Back to the game").click()
    expect(total(page, "Ben")).to_have_text("65")
    page.goto("/history")
    expect(heading(page, "No connection")).to_be_visible()
    expect(link(page, "Back to the game")).to_have_count(0)
    server.start()
    expect(heading(page, "History")).to_be_visible()


def test_no_page_is_kept_with_a_digital_hand_or_of_a_deleted_game(phone, server):
    page = phone(base_url=server.url)
    page.goto("/play")
    button(page, "Start game").click()
    expect(page.locator("#hand button")).to_have_count(10)
    game = page.url.removesuffix("table")
    for tab in ("", "sheet", "phases", "more"):
        until(page, KEPT, [game + tab, "Table"])
    page.reload()
    page.goto(game + "check")
    kept = page.evaluate(EVERYTHING_KEPT, game)
    assert sorted(kept) == [game + tab for tab in ("", "more", "phases", "sheet")]
    assert not any('id="hand"' in html or "data-card=" in html for html in kept.values())
    page.goto(game + "more")
    button(page, "Delete game").click()
    expect(page.get_by_text("Game deleted.")).to_be_visible()
    page.goto(game + "sheet")
    until(page, f"async game => !Object.keys(await ({EVERYTHING_KEPT})(game)).length", game)


def test_a_new_release_replaces_the_kept_one_mid_game(phone, database_url, tmp_path):
    for part in ("scorekeeper", "static", "templates"):
        shutil.copytree(ROOT / part, tmp_path / part)
    server = Server(database_url, cwd=tmp_path)
    with server:
        page = phone(base_url=server.url)
        start_game(page)
        until(page, KEPT, [page.url, "Hand 1"])
        [old] = page.evaluate("caches.keys()")
        server.stop()
        with (tmp_path / "static/js/game/game.js").open("a") as script:
            script.write("window.newRelease = true;\n")
        server.start()
        button(page, "Ana went out").click()
        page.wait_for_function("() => window.newRelease")
        expect(heading(page, "Ben's points")).to_be_visible()
        until(
            page,
            "async old => { const k = await caches.keys(); return k.length === 1 && k[0] !== old }",
            old,
        )
        until(page, KEPT, [page.url.split("#")[0], "Hand 1"])


def test_a_phone_whose_storage_is_full_still_shows_the_game_as_it_stands(phone, server):
    page = phone(base_url=server.url)
    start_game(page)
    until(page, KEPT, [page.url, "Hand 1"])
    until(page, KEPT, [page.url + "sheet", "Ben"])
    tools = page.context.new_cdp_session(page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": server.url, "quotaSize": 1})
    score_hand(page, "Ana", 65)
    assert "✗ 65" in page.goto(page.url + "sheet").text()
    start_game(page, ("Cy", "Di"))
    expect(total(page, "Di")).to_have_text("0")


def test_kept_pages_have_the_colors_that_the_phone_chose(phone, server):
    page = phone(base_url=server.url)
    start_game(page)
    board = page.url
    for tab in ("", "sheet", "more"):
        until(page, KEPT, [board + tab, "Ben"])
    server.stop()
    page.goto(board + "more")
    page.get_by_text("Colors and text size").click()
    page.get_by_role("radio", name="Dark").check()
    for address in (board, board + "sheet", "/history"):
        page.goto(address)
        expect(page.locator("body")).to_have_css("background-color", re.compile(r"rgb\(\d\d,"))
    expect(heading(page, "No connection")).to_be_visible()

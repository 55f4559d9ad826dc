"""The installed app. Loopback is a secure context, as https is."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.support.screens import MISSED, button, heading, key, score_hand, start_game, total
from tests.support.servers import Server

ROOT = Path(__file__).parents[2]
KEPT = """async ([path, words]) => {
  const page = await caches.match(path, { ignoreVary: true });
  return Boolean(page && (await page.text()).includes(words));
}"""


def until(page, condition, argument=None):
    for _ in range(150):
        if page.evaluate(condition, argument):
            return
        page.wait_for_timeout(100)
    raise AssertionError(condition)


def test_the_reference_and_the_last_board_open_offline_and_entry_queues(phone, server):
    page = phone(base_url=server.url)
    page.add_init_script(
        "if (navigator.wakeLock) navigator.wakeLock.request = async (kind) => { awake = kind }"
    )
    start_game(page)
    board = page.url
    score_hand(page, "Ana", 60)
    assert page.evaluate("awake") == "screen"
    tools = page.context.new_cdp_session(page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    faults = {
        f["errorId"] for f in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    }
    assert faults <= {"in-incognito"}
    until(page, KEPT, [board, "Hand 1 saved"])

    server.stop()
    page.goto("/phases")
    expect(page.get_by_text("Run of 9").first).to_be_visible()
    page.goto(board)
    button(page, "Ana went out").click()
    key(page, MISSED, 70).click()
    expect(page.get_by_text("Entries waiting on this phone: 2")).to_be_visible()
    server.start()
    expect(total(page, "Ben")).to_have_text("130")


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
        with (tmp_path / "static/js/game.js").open("a") as script:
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

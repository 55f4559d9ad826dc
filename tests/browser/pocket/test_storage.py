import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect
from sqlalchemy import text

from scorekeeper.store.models import db
from tests.browser.pocket.test_kills import kill_browser, open_browser
from tests.support.pocket import PATIENCE_MS, StaticHost, install, on_both_hosts, stop_worker
from tests.support.screens import (
    button,
    heading,
    link,
    saved,
    score_hand,
    start_game,
    tap_hand,
    total,
    until,
)

in_pocket = pytest.mark.parametrize("edition", ["pocket"], indirect=True)

KEPT_BOARD = """async (hand) => {
  const opening = indexedDB.open("scorekeeper:/");
  await new Promise((opened) => (opening.onsuccess = opened));
  const reading = opening.result.transaction("ready").objectStore("ready").getAll();
  await new Promise((read) => (reading.onsuccess = read));
  opening.result.close();
  return reading.result.some(({ body }) => body && new TextDecoder().decode(body).includes(hand));
}"""
# With its packs out of reach and no host, Python cannot start.
MOVE_PACKS = """async ([from, to]) => {
  const [source, target] = [await caches.open(from), await caches.open(to)];
  for (const key of await source.keys()) await target.put(key, await source.match(key));
  await caches.delete(from);
}"""
PACKS = "scorekeeper:/:packs"
COPIED = """async () => {
  const opening = indexedDB.open("scorekeeper outbox");
  await new Promise((opened) => (opening.onsuccess = opened));
  const reading = opening.result.transaction("entries").objectStore("entries").getAll();
  await new Promise((read) => (reading.onsuccess = read));
  opening.result.close();
  return reading.result.flatMap((copy) => JSON.parse(copy)).length;
}"""
FILL_UP = """async () => {
  const opening = indexedDB.open("photos");
  opening.onupgradeneeded = () => opening.result.createObjectStore("all", { autoIncrement: true });
  await new Promise((opened) => (opening.onsuccess = opened));
  for (let size = 2 ** 22; size > 1000; ) {
    const saving = opening.result.transaction("all", "readwrite");
    saving.objectStore("all").add(Uint8Array.from({ length: size }, () => Math.random() * 256));
    const { type } = await new Promise((ended) => (saving.oncomplete = saving.onabort = ended));
    if (type === "abort") size /= 4;
  }
  opening.result.close();
}"""
# Its answer never reaches the page, whether or not the worker got as far as saving it.
HOLD_THE_SECOND_PART = """{
  const fetchNow = window.fetch;
  let parts = 0;
  window.fetch = (...asked) => {
    if ((parts += 1) !== 2) return fetchNow(...asked);
    window.send = () => void fetchNow(...asked).catch(() => {});
    return new Promise((_, reject) => (window.lose = reject));
  };
}"""
FINISHED = {
    "format": 1,
    "players": ["Eve", "Flo"],
    "phases": [1],
    "hands": [{"Eve": {"made": True, "points": 0}, "Flo": {"made": False, "points": 50}}],
}


def choose_book(page, address, games):
    page.goto(address)
    content = json.dumps({"format": 1, "games": games}).encode()
    file = {"name": "book.json", "mimeType": "application/json", "buffer": content}
    page.get_by_label("File", exact=True).set_input_files(file)
    button(page, "Open").click()


@in_pocket
def test_the_last_board_takes_taps_before_python_has_started(page):
    start_game(page)
    score_hand(page, "Ana", 15)
    until(page, KEPT_BOARD, "Hand 1 saved", PATIENCE_MS)
    page.evaluate(MOVE_PACKS, [PACKS, "elsewhere"])
    stop_worker(page)
    page.goto("/")
    page.get_by_role("link", name="Ana, Ben").click()
    page.wait_for_load_state()
    tap_hand(page, "Ben", 60)
    expect(total(page, "Ana")).to_have_text("60")
    expect(page.locator("#waiting")).to_be_visible()
    page.evaluate(MOVE_PACKS, ["elsewhere", PACKS])
    expect(page.get_by_text("Hand 2 saved")).to_be_visible(timeout=PATIENCE_MS)


def test_a_hand_that_waits_for_python_outlasts_a_kill(playwright, pocket_site, tmp_path):
    page = open_browser(playwright, tmp_path)
    with StaticHost(pocket_site) as host:
        install(page, host)
    start_game(page, address=f"{host.url}new")
    board = page.url
    page.evaluate(MOVE_PACKS, [PACKS, "elsewhere"])
    stop_worker(page)
    tap_hand(page, "Ben", 60)
    until(page, f"async () => (await ({COPIED})()) >= 2", timeout=PATIENCE_MS)
    expect(page.get_by_text("Hand 1 saved")).to_be_hidden()
    kill_browser(page, tmp_path)

    page = open_browser(playwright, tmp_path)
    page.goto(f"{host.url}index.html?data")
    page.evaluate(MOVE_PACKS, ["elsewhere", PACKS])
    # Whether the browser had written this out yet is a matter of luck.
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.get_by_role("listitem")).to_have_text([re.compile("Ben"), re.compile("Ana.*60")])
    page.goto(board)
    expect(page.get_by_text("Hand 1 saved")).to_be_visible(timeout=PATIENCE_MS)
    saved(page)
    expect(total(page, "Ana")).to_have_text("60")
    expect(heading(page, "Hand 2")).to_be_visible()
    assert page.evaluate(COPIED) == 0
    page.context.close()


@in_pocket
def test_two_tabs_share_one_game_and_the_language_outlasts_python(page):
    start_game(page)
    other = page.context.new_page()
    other.goto(page.url)
    score_hand(other, "Ana", 15)
    expect(total(page, "Ben")).to_have_text("15")
    score_hand(page, "Ben", 60)
    expect(heading(other, "Hand 3")).to_be_visible()
    other.goto("/")
    link(other, "Deutsch").click()
    expect(link(other, "Deutsch")).to_have_attribute("aria-current", "true")
    stop_worker(page)
    page.goto(page.url + "changes")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    page.goto("/index.html?data")
    expect(page.locator("html")).to_have_attribute("lang", "de")


def test_a_full_phone_says_so_shows_nothing_as_saved_and_recovers(page, pocket_site):
    page.context.set_default_timeout(PATIENCE_MS)
    with StaticHost(pocket_site) as host:
        quota = {"origin": host.url.rstrip("/"), "quotaSize": 60_000_000}
        page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
        install(page, host)
    start_game(page, address=f"{host.url}new")
    score_hand(page, "Ana", 15)
    board = page.url
    # Nobody looks at this game until there is no room, and the first look writes.
    choose_book(page, f"{host.url}open", [FINISHED])
    expect(heading(page, "File opened")).to_be_visible()
    page.goto(board)
    page.evaluate(FILL_UP)
    tap_hand(page, "Ben", 60)
    button(page, "Review").click()
    expect(page.get_by_role("dialog")).to_contain_text("storage is full")
    button(page, "Later").click()
    hands = "async () => (await (await fetch('game.json')).json()).hands.length"
    assert page.evaluate(hands) == 1
    page.goto(f"{host.url}new")
    page.get_by_label("Player 1", exact=True).fill("Cy")
    page.get_by_label("Player 2", exact=True).fill("Di")
    button(page, "Start game").click()
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    page.goto(f"{host.url}history")
    page.get_by_role("link", name="Eve won").click()
    expect(heading(page, "Eve wins!")).to_be_visible()
    page.goto(f"{host.url}book?language=de")
    expect(heading(page, "Buch")).to_be_visible()

    page.evaluate("void indexedDB.deleteDatabase('photos')")
    page.goto(board)
    saved(page)
    stop_worker(page)
    assert page.evaluate(hands) == 2
    page.goto(f"{host.url}history")
    expect(page.locator("html")).to_have_attribute("lang", "de")


@in_pocket
def test_an_import_that_is_stopped_carries_on_and_adds_each_game_once(page):
    page.add_init_script(HOLD_THE_SECOND_PART)
    choose_book(page, "/open", [{**FINISHED, "id": f"{n:032x}"} for n in range(250)])
    page.wait_for_function("() => window.send")
    page.evaluate("send()")
    stop_worker(page)
    page.evaluate("lose()")
    expect(page.locator(".progress .error")).to_be_visible()
    button(page, "Open").click()
    expect(heading(page, "File opened")).to_be_visible(timeout=PATIENCE_MS)
    link(page, "History").click()
    expect(heading(page, "250 games")).to_be_visible()


@in_pocket
def test_old_summaries_are_all_renewed_after_one_beat_with_no_game_open(page, app, ana):
    book = {"format": 1, "games": [{**FINISHED, "id": f"{n:032x}"} for n in range(250)]}
    ana.post("/open", files={"file": ("book.json", json.dumps(book))})
    with app.app_context():
        db.session.execute(text("UPDATE games SET summary = json_remove(summary, '$.edition')"))
        db.session.commit()
    page.become(ana)
    # This page has no beat of its own.
    page.goto("/index.html?data")

    def old():
        with page.expect_download() as saving:
            button(page, "Download your games").click()
        with closing(sqlite3.connect(saving.value.path())) as games:
            count = "SELECT count(*) FROM games WHERE json_extract(summary, '$.edition') IS NULL"
            return games.execute(count).fetchone()[0]

    assert old() >= 250
    page.evaluate("navigator.serviceWorker.controller.postMessage('visible')")
    while old():
        page.wait_for_timeout(500)


@on_both_hosts
def test_a_game_is_downloaded_and_opened_on_another_phone(page, phone):
    start_game(page, ("Zoë", "Ben"))
    score_hand(page, "Zoë", 15)
    link(page, "More").click()
    page.wait_for_load_state()
    files = {}
    for kind in ("CSV", "game file"):
        with page.expect_download() as saving:
            link(page, f"Download {kind}").click()
        files[saving.value.suggested_filename.rpartition(".")[2]] = saving.value.path()
    assert "Zoë" in files["csv"].read_text(encoding="utf-8-sig")
    other = phone()
    other.goto("/open")
    other.locator("[type=file]").set_input_files(files["json"])
    other.locator("form .primary").click()
    expect(total(other, "Ben")).to_have_text("15")

"""A page keeps writing while its worker is stopped, or its whole browser killed, at random."""

import json
from contextlib import suppress
from random import Random

import psutil
import pytest
from playwright.sync_api import Error, expect

from tests.browser.conftest import PHONE, chromium
from tests.support.pocket import PATIENCE_MS, StaticHost, install, stop_worker
from tests.support.screens import start_game

KILLS = 50
# Nobody makes a phase, so the game never ends. Each hand's points say which hand it is.
WRITE = """async (first) => {
  const token = document.querySelector("meta[name=csrf-token]").content;
  const headers = { Accept: "application/json", "X-CSRFToken": token };
  const mine = (window.writer = {});
  for (let hand = first; window.writer === mine; hand += 1) {
    const entries = { 0: `x${hand % 500}`, 1: "x50" };
    const tap = { id: `hand-${hand}`, hand, entries, expected: { 0: "", 1: "" }, sure: true };
    const reply = await fetch("entries", { method: "POST", headers, body: JSON.stringify(tap) });
    console.log(`answered ${hand} ${reply.status}`);
  }
}"""
READ = "async (page) => (await fetch(page)).text()"


def open_browser(playwright, profile):
    context = playwright.chromium.launch_persistent_context(
        profile, **chromium(light=True), **PHONE, locale="en-US"
    )
    context.set_default_timeout(PATIENCE_MS)
    return context.new_page()


def kill_browser(page, profile):
    ours = psutil.Process().children(recursive=True)
    doomed = []
    for process in ours:
        with suppress(psutil.Error):
            if f"--user-data-dir={profile}" in process.cmdline():
                doomed += [process, *process.children(recursive=True)]
    assert doomed
    for process in doomed:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    with suppress(Error):
        page.context.close()


def write_for_a_while(page, first, milliseconds):
    """Returns the answers, which go on arriving until the kill."""
    answers = []

    def note(line):
        if line.text.startswith("answered"):
            answers.append(tuple(map(int, line.text.split()[1:])))

    page.on("console", note)
    with page.expect_console_message(lambda line: line.text.startswith("answered")):
        page.evaluate(f"(first) => void ({WRITE})(first).catch(() => {{}})", first)
    page.wait_for_timeout(milliseconds)
    return answers, lambda: page.remove_listener("console", note)


@pytest.mark.timeout(1200)
def test_kills_lose_and_double_nothing(playwright, pocket_site, tmp_path):
    rng, page = Random(KILLS), open_browser(playwright, tmp_path)
    with StaticHost(pocket_site, "/family/phase%2010/") as host:
        install(page, host)
    start_game(page, address=f"{host.url}new")
    board, saved = page.url, 0
    for kill in range(KILLS):
        # The last that was answered is sent again, as a phone that missed the answer would.
        answers, stop_listening = write_for_a_while(page, max(saved, 1), rng.uniform(0, 150))
        if kill % 3 == 1:
            kill_browser(page, tmp_path)
            page = open_browser(playwright, tmp_path)
        else:
            stop_worker(page)
            page.evaluate("window.writer = null")
            stop_listening()
        page.goto(board)
        assert {status for _, status in answers} == {200}
        saved = answers[-1][0]
        assert int(page.locator("h1").inner_text().split()[-1]) > saved
        hands = json.loads(page.evaluate(READ, "game.json"))["hands"]
        assert len(hands) >= saved
        assert [hand["Ana"]["points"] for hand in hands] == [
            n % 500 for n in range(1, len(hands) + 1)
        ]
        # A write that was on its way when the page was left can land after the board is drawn.
        expect(page.locator("h1")).to_have_text(f"Hand {len(hands) + 1}")
    assert page.evaluate(READ, "changes").count("Hand 1:") == 1
    page.context.close()

"""Whole games in Safari's engine and in Firefox, with nothing at the site's address."""

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from tests.support import engines
from tests.support.pocket import PATIENCE_MS, READY, StaticHost

pytestmark = engines.despite_deprecation


@pytest.mark.parametrize("engine", ["webkit", "firefox"])
def test_a_game_is_scored_to_its_winner_and_a_computer_takes_its_turn(
    engine, pocket_site, tmp_path
):
    with getattr(engines, engine)(tmp_path) as driver:
        driver.set_window_size(500, 850)
        with StaticHost(pocket_site, "/phase10/") as host:
            tab = engines.Tab(driver, host)
            tab.open("")
            WebDriverWait(driver, PATIENCE_MS / 1000).until(lambda _: READY in tab.texts("body")[0])
        tab.open("new")
        for number, name in enumerate(("Ana", "Ben")):
            driver.find_element("name", f"players-{number}").send_keys(name)
        tab.tap("Start game")
        for hand in range(1, 11):
            tab.shows("h1", f"Hand {hand}")
            tab.tap("Ana went out")
            tab.tap("5", engines.MADE)
            tab.shows("#waiting")
        tab.until(lambda: "Ana wins!" in tab.texts("h1, h2"), "the winner")
        tab.tap("More")
        tab.tap("Download game file")
        tab.until(lambda: any(tmp_path.rglob("phase10-*.json")), "the file")
        tab.open("records")
        assert "Ana" in tab.texts("main")[0]

        tab.open("play")
        tab.tap("Start game")
        for _ in range(2):
            tab.tap("Draw pile")
            tab.until(lambda: len(tab.texts("#hand button")) == 11, "the drawn card")
            tab.run("document.querySelector('#hand button:not(:has(.skip, .wild))').click()")
            tab.until(lambda: tab.texts("#act")[0].startswith("Discard"), "a card to be chosen")
            tab.run("document.querySelector('#act').click()")
            tab.until(lambda: len(tab.texts("#hand button")) == 10, "the discard")
        assert not tab.fault

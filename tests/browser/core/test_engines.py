"""Safari's engine and Firefox, on loopback, which is a secure context as https is."""

from urllib.parse import urlsplit

import pytest

from tests.support import engines
from tests.support.databases import app_on
from tests.support.decks import deal_next, stacked, start_digital
from tests.support.engines import MADE, MISSED
from tests.support.person import Person

HAND, TOTALS = '//*[@id="hand"]', ".total b"
# The browser still grants or refuses each lock. WebKit may collect `navigator.wakeLock` and
# make it afresh, so the note goes on its prototype.
NOTE_LOCKS = """
  const { request } = WakeLock.prototype;
  window.locks = [];
  WakeLock.prototype.request = async (kind) => {
    const lock = await request.call(navigator.wakeLock, kind);
    locks.push(lock);
    return lock;
  };
"""
NOTE_STREAMS = """
  window.reconnected = false;
  window.EventSource = class extends EventSource {
    noted = (window.reconnected = true);
  };
"""

pytestmark = engines.despite_deprecation


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def home(engine, tmp_path_factory):
    return tmp_path_factory.mktemp(engine)


@pytest.fixture(scope="module")
def driver(engine, home):
    with getattr(engines, engine)(home) as driver:
        driver.set_window_size(500, 850)
        yield driver


@pytest.fixture
def tab(driver, server):
    """A script error or a broken CSP fails the test."""
    tab = engines.Tab(driver, server)
    yield tab
    fault = tab.fault
    driver.get("about:blank")
    assert not fault


@pytest.fixture
def app(server):
    with app_on(server.database_url) as app:
        yield app


@pytest.fixture
def host(server):
    """Through the server itself, which then wakes the pages that are watching."""
    with Person(server.url) as host:
        host.start("Ana", "Ben", "Cy")
        yield host


def test_hands_are_scored_with_the_server_and_without_it(tab, host, server):
    tab.open(urlsplit(host.link("join")).path)
    tab.tap("Which player are you?")
    tab.tap("I am Ben")
    tab.until(lambda: "My points" in tab.texts("button"), "Ben's own button")
    tab.tap("Ana went out")
    tab.tap("5", MADE)
    tab.tap("60", MISSED)
    # His own row comes first.
    tab.shows(TOTALS, "5", "60", "0")
    tab.shows("#waiting")
    kept = "return caches.match(location.href, { ignoreVary: true }).then((page) => page?.text())"
    tab.until(lambda: "Hand 1 saved" in (tab.run(kept) or ""), "the board to be kept")

    server.stop()
    tab.open(host.game)
    tab.tap("Cy went out")
    tab.tap("10", MADE)
    tab.tap("85", MISSED)
    tab.shows(TOTALS, "90", "60", "10")
    tab.shows("h1", "Hand 3")
    assert tab.texts(".unsaved")
    tab.tap("My points")
    tab.tap("15", MADE)
    tab.tap("My points")
    tab.shows("#pad-title", "Which hand is this for?")
    tab.tap("Hand 3")
    tab.tap("20", MADE)

    server.start()
    tab.shows("#waiting")
    tab.shows(".unsaved")
    host.score("m0 - x70")
    tab.shows(TOTALS, "110", "130", "10")


def test_a_digital_turn(tab, ana, monkeypatch):
    deal_next(monkeypatch, stacked("R3 B3 Y3 G9 R9 B9 R1 B5 Y7 R12", "", draws="G3"))
    start_digital(ana, ("easy", "Ben"))
    tab.open_as(ana, "table")
    tab.tap("Draw pile")
    tab.until(lambda: len(tab.texts("#hand button")) == 11, "the drawn card")
    tab.tap("Lay down")
    tab.until(lambda: len(tab.texts("#hand button")) == 5, "the phase to be laid")
    tab.tap("red 12", HAND)
    tab.tap("Discard red 12")
    tab.until(lambda: len(tab.texts("#hand button")) == 4, "the discard")
    tab.tap("Draw pile")
    tab.until(lambda: len(tab.texts("#hand button")) == 5, "the next turn's card")


@pytest.mark.parametrize(("name", "ending"), [("game file", "json"), ("CSV", "csv")])
def test_the_page_stays_live_after_a_download(tab, host, home, name, ending):
    tab.open_as(host, "more")
    tab.run(NOTE_STREAMS)
    tab.tap(f"Download {name}")
    tab.until(lambda: any(home.rglob(f"phase10-*.{ending}")), "the file")
    host.post("end")
    tab.until(lambda: "Play on" in tab.texts("button"), "the game to end")
    assert not tab.run("return window.reconnected")


@pytest.mark.parametrize("engine", ["webkit"], indirect=True)
def test_a_tap_keeps_the_screen_awake_after_a_refusal_or_a_release(tab, host):
    def locks_are(*released):
        held = "return locks.map((lock) => lock.released)"
        tab.until(lambda: tab.run(held) == list(released), f"locks released: {released}")

    tab.open_as(host)
    refusal = "return navigator.wakeLock.request('screen').catch((error) => error.name)"
    assert tab.run(refusal) == "NotAllowedError"
    tab.run(NOTE_LOCKS)
    tab.tap("Ana went out")
    locks_are(False)
    tab.run("return locks[0].release()")
    tab.tap("5", MADE)
    locks_are(True, False)
    tab.tap("60", MISSED)
    tab.shows(TOTALS, "0", "5", "60")
    tab.shows("#waiting")
    host.post("end")
    locks_are(True, True)

"""Cold loads and taps in Chromium, at 1.6 Mbit/s, 150 ms latency and a quarter of the CPU."""

import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from tests.browser.conftest import PHONE, launch
from tests.support.decks import start_digital
from tests.support.person import Person
from tests.support.screens import MADE, MISSED, button, key
from tests.support.servers import Server

from .stage import FAMILY, installation

READINGS = 7
SLOW = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}

_WATCH = """
  new PerformanceObserver((list) => { window.painted = list.getEntries().at(-1).startTime })
    .observe({ type: "largest-contentful-paint", buffered: true });
  window.slowest = 0;
  new PerformanceObserver((list) => {
    for (const event of list.getEntries()) {
      if (event.interactionId) window.slowest = Math.max(window.slowest, event.duration);
    }
  }).observe({ type: "event", durationThreshold: 16 });
"""
_LOADED = """() => [painted, performance.getEntriesByType("navigation")[0].loadEventEnd]"""


class PlainText(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<!doctype html><title>Text</title><p>Phase 10")

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def slow_phone(
    browser: Browser, url: str, cookie: dict[str, str] | None = None
) -> Iterator[tuple[Page, list[int]]]:
    """A page that has loaded with an empty cache, and the size of each response."""
    context = browser.new_context(**PHONE)
    if cookie:
        context.add_cookies([{**cookie, "domain": "table.test", "path": "/"}])
    page, sizes = context.new_page(), []
    page.add_init_script(_WATCH)
    tools = context.new_cdp_session(page)
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", SLOW)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.goto(url)
    page.wait_for_timeout(600)
    yield page, sizes
    context.close()


def cold_load(browser: Browser, url: str, cookie: dict[str, str]) -> tuple[float, ...]:
    with slow_phone(browser, url, cookie) as (page, sizes):
        return (*page.evaluate(_LOADED), sum(sizes) / 1000, len(sizes))


def tap_ms(control: Locator) -> float:
    """From the touch to the next paint, as Event Timing reports it, in steps of 8 ms."""
    control.wait_for()
    control.page.evaluate("slowest = 0")
    control.tap()
    control.page.wait_for_timeout(700)
    return max(16, control.page.evaluate("slowest"))


def taps(
    browser: Browser, site: str, games: dict[str, str], cookie: dict[str, str]
) -> Iterator[tuple[str, float]]:
    with slow_phone(browser, site + games["board"], cookie) as (page, _):
        for _ in range(3):
            yield "went out", tap_ms(button(page, "Ana went out"))
            for group, points in [(MISSED, 85)] * 3 + [(MADE, 5)]:
                yield "a key", tap_ms(key(page, group, points))
            yield "the last key", tap_ms(key(page, MISSED, 60))
            yield "undo", tap_ms(button(page, "Undo"))
    for name, path, control in (
        ("checker card", "/check", "[value^='add:']"),
        ("list editor", "/lists/edit", "[name=tap]:enabled"),
    ):
        with slow_phone(browser, site + path, cookie) as (page, _):
            for place in range(5):
                yield name, tap_ms(page.locator(f"{control}:visible").nth(place))


def main() -> None:
    plain = ThreadingHTTPServer(("127.0.0.1", 0), PlainText)
    Thread(target=plain.serve_forever, daemon=True).start()
    with installation() as (_, url), Server(url) as server, sync_playwright() as playwright:
        browser, site = launch(playwright), f"http://table.test:{server.port}"
        with Person(server.url) as ana:
            games = {"board": ana.start(*FAMILY[:6]).url.path}
            ana.score(*["x50 m0 x60 x70 x80 x90"] * 3)
            games["digital table"] = start_digital(ana, ("easy", ""), pace="0.1").url.path
            cookie = ana.cookie
        pages = {"plain text": f"http://table.test:{plain.server_port}/", "home": site + "/"}
        pages |= {name: site + path for name, path in (games | {"phases": "/phases"}).items()}
        # In turn, so that a busy moment falls on all alike.
        rounds = [
            [cold_load(browser, page, cookie) for page in pages.values()] for _ in range(READINGS)
        ]
        print(f"Median of {READINGS}: largest paint and loaded, each against plain text, and size")
        medians = [
            [*map(statistics.median, zip(*readings, strict=True))]
            for readings in zip(*rounds, strict=True)
        ]
        for name, (paint, loaded, size, requests) in zip(pages, medians, strict=True):
            print(
                f"  {name:14}{paint:6.0f} ms{paint / medians[0][0]:6.2f}"
                f"{loaded:6.0f} ms{loaded / medians[0][1]:6.2f}{size:6.1f} kB in {requests:.0f}"
            )
        times: dict[str, list[float]] = {}
        for name, taken in taps(browser, site, games, cookie):
            times.setdefault(name, []).append(taken)
        print("From a tap to the next paint: median and slowest")
        for name, taken in times.items():
            print(f"  {name:14}{statistics.median(taken):6.0f} ms{max(taken):6.0f} ms")
    plain.shutdown()

"""The digital table in motion, under the throttle of `pages`: own moves, and dropped frames."""

import json
import os
import statistics
from collections import Counter
from collections.abc import Iterator

from playwright.sync_api import Page, expect, sync_playwright

from tests.browser.conftest import launch
from tests.support.decks import start_digital
from tests.support.person import Person
from tests.support.servers import Server

from .pages import slow_phone, tap_ms
from .stage import installation

TURNS = 5
FRAMES = ["disabled-by-default-devtools.timeline.frame"]


def own_moves(page: Page) -> Iterator[tuple[str, float]]:
    """A card is in the air by the end of a tap's handler, so the next paint shows it."""
    for _ in range(TURNS):
        page.locator("#draw-pile:enabled, #next-hand").wait_for(timeout=60_000)
        if page.locator("#summary").count():
            return
        yield "draw", tap_ms(page.locator("#draw-pile"))
        expect(page.locator("#hand .drawn")).to_be_attached()
        if page.locator("#lays").count():
            yield "lay down", tap_ms(page.locator("#act"))
            expect(page.locator("#undo")).to_be_attached()
        yield "sort", tap_ms(page.locator("#sort"))
        yield "pick a card", tap_ms(page.locator("#hand button:not(:has(.wild, .skip))").first)
        yield "discard", tap_ms(page.locator("#act"))


def frames(trace: bytes) -> Counter[str]:
    """As Chromium's own tools count them. In a partial one, cards moved but the page was late."""
    found: Counter[str] = Counter()
    for event in json.loads(trace)["traceEvents"]:
        if event["name"] == "DrawFrame":
            found["drawn"] += 1
        elif event["name"] == "DroppedFrame":
            found["partial" if event["args"].get("hasPartialUpdate") else "dropped"] += 1
    return found


def main() -> None:
    with installation() as (_, url), Server(url) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for players in (2, 6):
            with Person(server.url) as ana:
                path = start_digital(ana, *[("easy", "")] * (players - 1)).url.path
            address = f"http://table.test:{server.port}{path}"
            times: dict[str, list[float]] = {}
            with slow_phone(browser, address, ana.cookie) as (page, sizes):
                print(f"{players} players: loaded in {sum(sizes) / 1000:.1f} kB")
                browser.start_tracing(page=page, categories=FRAMES)
                for name, taken in own_moves(page):
                    times.setdefault(name, []).append(taken)
                seen = frames(browser.stop_tracing())
            for name, taken in times.items():
                print(f"  {name:14}{statistics.median(taken):6.0f} ms{max(taken):6.0f} ms at most")
            total = seen["drawn"] + seen["dropped"]
            shares = (f"{seen[kind] / total:.1%} {kind}" for kind in ("dropped", "partial"))
            print(f"  Of {total} frames: {', '.join(shares)}. Load {os.getloadavg()[0]:.1f}")

"""The pocket edition in Chromium: its download, its waking, and its taps."""

import shutil
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

from playwright.sync_api import Page, Playwright, sync_playwright

from pocket.site import PYODIDE, build
from scorekeeper.games.core.tokens import digest
from scorekeeper.pocket.host import Pocket
from scorekeeper.store.models import db
from tests.browser.conftest import PHONE, chromium
from tests.support.pocket import StaticHost, install, stop_worker, unzipped_pack

from .stage import fill_book, scored_game

READINGS, PLAYERS, HANDS = 7, 6, 6
STORED = (1, 1000)
BARE = {"compiled": "compiled.zip", "stock": "python_stdlib.zip"}
# Long enough for the worker to have drawn the pages that it keeps.
SETTLE_MS = 2500

_STORE = """async ([storage, name]) => {
  const { BLOCK_BYTES, Storage } = await import(storage);
  const bytes = new Uint8Array(await (await fetch(name)).arrayBuffer());
  const blocks = new Map();
  for (let n = 0; n * BLOCK_BYTES < bytes.length; n += 1)
    blocks.set(n, bytes.slice(n * BLOCK_BYTES, (n + 1) * BLOCK_BYTES));
  await new Storage("scorekeeper:/").save(0, bytes.length, blocks);
}"""
_POST = """async ([hand, player, code]) => {
  const tap = { id: crypto.randomUUID(), hand, entries: { [player]: code }, expected: {} };
  const token = document.querySelector("[name=csrf-token]").content;
  const headers = { Accept: "application/json", "X-CSRFToken": token };
  const started = performance.now();
  const reply = await fetch("entries", { method: "POST", headers, body: JSON.stringify(tap) });
  if (!reply.ok) throw new Error(await reply.text());
  return performance.now() - started;
}"""
# Inside the page, so that the times hold none of Playwright's.
_FINISH_HAND = """if (location.hash === "#timed") addEventListener("DOMContentLoaded", async () => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const durable = new Promise((done) => {
    new PerformanceObserver((list) => {
      const tap = list.getEntries().find(({ name }) => name.endsWith("/entries"));
      if (tap) done(tap.responseEnd);
    }).observe({ type: "resource" });
  });
  const player = document.querySelector("#player-%d");
  const total = () => player.querySelector(".total b").textContent;
  const before = total();
  player.querySelector("[data-row]").click();
  [...document.querySelectorAll("#pad button")].find((key) => key.textContent === "85").click();
  do await painted();
  while (total() === before);
  window.times = [performance.now(), await durable];
})"""


class Phone:
    """A browser with a profile on the disk, since a private window's storage is only in memory."""

    def __init__(self, playwright: Playwright, site: Path, games: int) -> None:
        profile = site.with_name(f"profile-{games}")
        self.context = playwright.chromium.launch_persistent_context(
            profile, **chromium(light=True), **PHONE
        )
        self.page = self.context.pages[0]
        self.page.add_init_script(_FINISH_HAND % (PLAYERS - 1))
        self.hand, self.pauses = HANDS, Random(1)
        file = site / f"{games}.sqlite3"
        address = _store_games(file, games)
        with StaticHost(site) as host:
            self.page.goto(f"{host.url}licenses.txt")
            [storage] = site.glob("*/storage.js")
            self.page.evaluate(_STORE, [f"/{storage.parent.name}/storage.js", file.name])
            install(self.page, host)
        self.board = f"{host.url}g/{address}/"

    def tap_all_but_the_last(self) -> Iterator[float]:
        """With the board open, at a person's pace."""
        self.hand += 1
        self.page.goto(self.board)
        out = self.hand % (PLAYERS - 1)
        for player in range(PLAYERS - 1):
            self.page.wait_for_timeout(self.pauses.uniform(300, 1200))
            yield self.page.evaluate(_POST, [self.hand, player, "m0" if player == out else "x60"])
        self.page.wait_for_timeout(SETTLE_MS)

    def wake_and_tap(self) -> list[float]:
        """From opening the board: until its totals follow a tap, and until that is durable."""
        _open_stopped(self.page, f"{self.board}#timed")
        times = self.page.wait_for_function("() => window.times", polling=500).json_value()
        self.page.wait_for_timeout(SETTLE_MS)
        self.page.goto("about:blank")
        return times


def _store_games(file: Path, games: int) -> str:
    app = Pocket(str(file), "https://phone/", str(file.with_suffix(".templates"))).app
    device = digest(app.secret_key, "device")
    fill_book(app, device, games - 1, 4)
    address = scored_game(app, [device], PLAYERS, HANDS)
    with app.app_context():
        db.engine.dispose()
    return address


def _open_stopped(page: Page, url: str) -> None:
    page.goto("about:blank")
    stop_worker(page)
    page.wait_for_timeout(500)
    page.goto(url)


def _install_bare(page: Page, site: Path) -> str:
    folder = shutil.copytree(PYODIDE, site.with_name("bare"))
    for module in folder.glob("*.mjs"):
        module.replace(module.with_suffix(".js"))
    (folder / "compiled.zip").write_bytes(unzipped_pack(site, "stdlib"))
    shutil.copy(Path(__file__).with_name("bare-worker.js"), folder)
    with StaticHost(folder) as host:
        page.goto(host.url)
        page.evaluate("navigator.serviceWorker.register('bare-worker.js', { type: 'module' })")
        page.evaluate("navigator.serviceWorker.ready")
    return host.url


def _bare_ms(page: Page, url: str) -> float:
    _open_stopped(page, url)
    assert page.inner_text("body") == "Started"
    return page.evaluate("performance.getEntriesByType('navigation')[0].responseEnd")


def main() -> None:
    times: dict[tuple[str, object], list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = Path(scratch, "site")
        print(f"The download: {build(site) / 1e6:.1f} MB")
        phones = {games: Phone(playwright, site, games) for games in STORED}
        page = phones[STORED[0]].page
        bare = _install_bare(page, site)
        # In turn, so that a busy moment falls on all alike.
        for _ in range(READINGS):
            for games, phone in phones.items():
                times["tap", games] += phone.tap_all_but_the_last()
                board, awake = phone.wake_and_tap()
                times["board", games].append(board)
                times["awake", games].append(awake)
            for name, stdlib in BARE.items():
                times["bare", name].append(_bare_ms(page, f"{bare}?{stdlib}"))
        for phone in phones.values():
            phone.context.close()
    median = {key: statistics.median(taken) for key, taken in times.items()}
    print(f"Medians of {READINGS}, from opening a page with the worker stopped")
    for name in BARE:
        print(f"  {f'Bare Pyodide, {name} library':38}{median['bare', name]:6.0f} ms")
    for games in STORED:
        awake, taps = median["awake", games], times["tap", games]
        ratios = ", ".join(f"{awake / median['bare', name]:.2f} × {name}" for name in BARE)
        print(f"Games stored: {games:,}")
        print(f"  {'The totals follow a tap':38}{median['board', games]:6.0f} ms")
        print(f"  {'That tap is durable':38}{awake:6.0f} ms: {ratios}")
        print(
            f"  {f'Awake, {len(taps)} taps until durable':38}{median['tap', games]:6.0f} ms", end=""
        )
        print(f", slowest {max(taps):.0f}")

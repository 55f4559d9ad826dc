"""How long a browser takes to download a book, and to open that file, on either host."""

import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from flask import Flask
from playwright.sync_api import Page, sync_playwright

from pocket.site import build
from scorekeeper.games.core.events import Edit, Said, SheetEvent
from scorekeeper.games.core.log import SHEET
from scorekeeper.games.files.bulk import NewGame, add_games
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.sheet.changes import Cell, Change
from tests.browser.conftest import PHONE, launch
from tests.support.pocket import StaticHost, install
from tests.support.servers import Server

from .records import DIFFERENT_GAMES, finished_game
from .stage import credentials, databases, installation

SIZES = (100, 1000)


def fill_tap_by_tap(app: Flask, device: str, games: int) -> None:
    """Games of four, with an event for each entry as at a table. Their summaries are not kept."""

    def tapped(sheet: Sheet) -> NewGame:
        taps = (
            SheetEvent(0, Edit.ENTRY, (change,), None, 1, said=Said(hand, {player: entry}))
            for hand, entries in enumerate(sheet.hands, 1)
            for player, entry in entries.items()
            for change in [Change(Cell("entry", hand, player), None, entry)]
        )
        events = [(SHEET, str(tap.kind), tap.stored()) for tap in taps]
        return NewGame(replace(sheet, hands=()), "", events=events)

    rng = Random(1)
    models = [tapped(finished_game(rng, 4)) for _ in range(DIFFERENT_GAMES)]
    new = (models[n % len(models)] for n in range(games))
    with app.app_context():
        add_games(
            device,
            (g._replace(origin=f"{device} {n}", started=1.7e9 + n) for n, g in enumerate(new)),
        )


def downloading(page: Page, site: str, file: Path) -> float:
    page.goto(f"{site}history")
    started = time.perf_counter()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download everything").click()
    download.value.save_as(file)
    return time.perf_counter() - started


def opening(page: Page, site: str, file: Path) -> float:
    page.goto(f"{site}open")
    page.locator("[type=file]").set_input_files(file)
    started = time.perf_counter()
    page.get_by_role("button", name="Open").click()
    page.get_by_role("heading", name="File opened").wait_for()
    return time.perf_counter() - started


def main() -> None:
    print(f"{'Seconds':28}{'download':>10}{'open':>10}{'again':>10}")
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        closing(launch(playwright, light=True)) as browser,
    ):

        def new_page() -> Page:
            page = browser.new_context(**PHONE).new_page()
            page.set_default_timeout(180_000)
            return page

        def row(host: str, games: int, *seconds: float) -> None:
            print(f"{f'{host}, {games:,} games':28}" + "".join(f"{s:10.1f}" for s in seconds))

        files = {games: Path(folder, f"{games}.json") for games in SIZES}
        for kind in databases():
            with installation(kind) as (app, url), Server(url) as server:
                site = f"{server.url}/"
                for games, file in files.items():
                    fill_tap_by_tap(app, f"family of {games}", games)
                    name, value = credentials(app, f"family of {games}")[0].split("=", 1)
                    with closing(new_page()) as family, closing(new_page()) as other:
                        family.context.add_cookies([{"name": name, "value": value, "url": site}])
                        download = downloading(family, site, file)
                        row(kind, games, download, *(opening(other, site, file) for _ in "12"))
        build(Path(folder, "site"))
        with StaticHost(Path(folder, "site")) as host:
            for games, file in files.items():
                with closing(new_page()) as phone:
                    install(phone, host)
                    opened = [opening(phone, host.url, file) for _ in "12"]
                    row("Pocket", games, downloading(phone, host.url, Path(folder, "x")), *opened)

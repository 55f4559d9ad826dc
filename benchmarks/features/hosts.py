"""Takes the tour in Chromium on either host, and names any route that it did not time."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from playwright.sync_api import sync_playwright
from werkzeug.exceptions import HTTPException

from pocket.site import build
from scorekeeper.web.core.access import FOR_OTHER_PHONES
from tests.browser.conftest import PHONE, chromium, launch
from tests.support.pocket import StaticHost, install, put_games
from tests.support.servers import Server

from ..stage import credentials
from . import tour
from .family import DEVICE, Family, Times
from .phone import Phone

OPENING = ("Open everything, on a new phone", "games were added")


def on_server(family: Family) -> Times:
    with (
        Server(family.url) as server,
        sync_playwright() as playwright,
        closing(launch(playwright, light=True)) as browser,
    ):
        site, times, timed = f"{server.url}/", {}, set()

        def new_phone(device: str = "") -> Phone:
            # As on a home network, where there is no secure context to have a worker.
            context = browser.new_context(**PHONE, service_workers="block")
            if device:
                name, value = credentials(family.app, device)[0].split("=", 1)
                context.add_cookies([{"name": name, "value": value, "url": site}])
            return Phone(context, site, times, timed)

        tour.open_everything(new_phone(), family, *OPENING)
        _go_round(new_phone(DEVICE), family, new_phone)
    return times


def in_pocket(family: Family, site: Path) -> Times:
    if not site.exists():
        build(site)
    with (
        StaticHost(site) as host,
        sync_playwright() as playwright,
        # A private window's storage would be only in memory.
        playwright.chromium.launch_persistent_context(
            family.folder / "profile", **chromium(light=True), **PHONE, base_url=host.url
        ) as context,
    ):
        page = context.pages[0]
        install(page, host)
        page.goto("about:blank")
        phone = Phone(context, host.url, {}, set())
        tour.open_everything(phone, family, *OPENING)
        put_games(page, family.url, DEVICE)
        page.goto("about:blank")
        phone.rest()
        _go_round(phone, family, None)
    return phone.times


def _go_round(phone: Phone, family: Family, new_phone: Callable[[], Phone] | None) -> None:
    tour.take(phone, family, new_phone)
    routes = {
        (method, rule.endpoint)
        for rule in family.app.url_map.iter_rules()
        for method in rule.methods & {"GET", "POST"}
        if new_phone or not rule.endpoint.startswith(FOR_OTHER_PHONES)
    }
    for method, path in phone.timed:
        with suppress(HTTPException):
            routes.discard((method, family.app.url_map.bind("").match(path, method)[0]))
    untimed = ", ".join(map(" ".join, sorted(routes))) or "none"
    host = "server" if new_phone else "pocket edition"
    print(f"  Routes of the {host} with no timing: {untimed}")

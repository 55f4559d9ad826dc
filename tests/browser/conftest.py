"""Chromium at phone size, over plain http on a name that is not a secure context."""

import os
import shutil
from contextlib import ExitStack, closing, suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.databases import app_on, need
from tests.support.person import Person
from tests.support.pocket import PATIENCE_MS, StaticHost, built_once, device_of, install, put_games
from tests.support.servers import Server

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
ADVICE = "Browser tests need Chromium on PATH (apt install chromium), or its path in CHROMIUM."
FLAGS = [
    "--host-resolver-rules=MAP table.test 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]

expect.set_options(timeout=15_000)


def launch(playwright, light=False):
    return playwright.chromium.launch(**chromium(light))


def chromium(light):
    """The `light` build draws pages alike but has no window round them, for a third of the CPU."""
    names = ["chromium-headless-shell"] * light + ["chromium", "chromium-browser", "google-chrome"]
    found = (shutil.which(name) for name in (os.getenv("CHROMIUM"), *names) if name)
    path = need(next(filter(None, found), None), ADVICE)
    return {"executable_path": path, "args": FLAGS}


def close(context):
    """Chromium can lose a request to close a page that is navigating, so bring each to rest."""
    for page in context.pages:
        for _ in range(3):
            with suppress(Error):
                page.goto("about:blank")
                break
    context.close()


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    with closing(launch(playwright, light=True)) as browser:
        yield browser


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('games') / 'games.sqlite3'}") as server:
        yield server


@pytest.fixture
def app(shared_server):
    """On the server's own database, so that a test can stack its deck."""
    with app_on(shared_server.database_url) as app:
        yield app


@pytest.fixture
def host(shared_server):
    """Acts through the server itself, which then wakes the pages that are watching."""
    with Person(shared_server.url) as host:
        yield host


@pytest.fixture
def other_tab(shared_server):
    """Makes a person again, in the same game, but acting through the server as `host` does."""
    with ExitStack() as tabs:

        def open_tab(person):
            tab = tabs.enter_context(Person(shared_server.url))
            tab.http.cookies.set(**person.cookie, domain="127.0.0.1")
            tab.game = person.game
            return tab

        yield open_tab


@pytest.fixture
def edition(request):
    """Which host a test's phone uses. `on_both_hosts` asks for each in turn."""
    return getattr(request, "param", "server")


@pytest.fixture
def phone(request, browser, shared_server, edition):
    """Opens a new phone's browser. A script error or a broken CSP fails the test."""
    contexts, faults = [], []

    def open_phone(server=shared_server, **options):
        if edition == "server":
            return new_page(f"http://table.test:{server.port}", options)
        # The test then runs with nothing at the site's address.
        with StaticHost(request.getfixturevalue("pocket_site")) as host:
            page = new_page(host.url, options)
            install(page, host)
        page.context.set_default_timeout(PATIENCE_MS)
        page.become = lambda person: put_games(page, server.database_url, device_of(person))
        return page

    def new_page(site, options):
        context = browser.new_context(**{**PHONE, "base_url": site, "locale": "en-US", **options})
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", lambda line: "Content Security" in line.text and faults.append(line))
        page = context.new_page()
        page.become = lambda person: context.add_cookies([{**person.cookie, "url": site}])
        return page

    yield open_phone
    for context in contexts:
        close(context)
    assert not faults


@pytest.fixture
def page(phone):
    return phone()


@pytest.fixture(scope="session")
def pocket_site(tmp_path_factory):
    return built_once(tmp_path_factory)

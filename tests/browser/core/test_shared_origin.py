"""The server under a path, and beside other sites on its host."""

from playwright.sync_api import expect

from tests.browser.core.test_offline import KEPT
from tests.support.databases import app_on
from tests.support.decks import deal_next, stacked, start_digital
from tests.support.person import Person
from tests.support.screens import (
    button,
    heading,
    join_as,
    link,
    score_hand,
    start_game,
    tap_hand,
    total,
    until,
)
from tests.support.servers import Server, spare_port

FILL_CACHES = """async (files) => {
  for (const [name, path] of Object.entries(files)) {
    await (await caches.open(name)).put(path, new Response());
  }
}"""
OTHER_SITES = {
    "scorekeeper:/pocket/:packs": "/pocket/pack",
    "scorekeeper-pages /other/ 0123456789": "/other/",
    "abcdef0123": "/blog/",
}
FIRST_RELEASE = {"0123456789": "/static/0123456789/icons/icon.svg"}
IN_CONTROL = "navigator.serviceWorker.controller?.state === 'activated'"


def test_an_evening_under_a_path(phone, database_url, monkeypatch):
    port = spare_port()
    site = f"http://127.0.0.1:{port}/g/a%C3%B1o%20nuevo/"
    with Server(database_url, "--public-url", site, port=port) as server:
        assert f"is at {site[:-1]}\n" in server.greeting
        ana, asked = phone(base_url=site), set()
        ana.context.on("request", lambda request: asked.add(request.url))
        ana.goto("manifest.webmanifest")
        ana.evaluate(FILL_CACHES, OTHER_SITES | FIRST_RELEASE)
        start_game(ana, address="new")
        board = ana.url
        ben = join_as(phone, ana, "Ben")
        score_hand(ana, "Ana", 60)
        expect(total(ben, "Ben")).to_have_text("60")
        until(ana, KEPT, [board, "Hand 1 saved"])
        assert set(ana.evaluate("caches.keys()")) > {*OTHER_SITES, *FIRST_RELEASE}

        server.stop()
        ana.reload()
        tap_hand(ana, "Ana", 70)
        expect(ana.get_by_text("Entries waiting on this phone: 2")).to_be_visible()
        # Where every release has kept them.
        keys = ana.evaluate("Object.keys(localStorage)")
        assert [key.split(":")[:2] for key in keys] == [["waiting", board.split("/")[-2]]] * 2
        link(ana, "Invite").click()
        expect(heading(ana, "No connection")).to_be_visible()
        expect(ana.locator("#stranded li")).to_have_count(2)
        link(ana, "Back to the game").click()
        server.start()
        expect(total(ben, "Ben")).to_have_text("130")

        deal_next(monkeypatch, stacked("R1", "B2", draws="R9"))
        with app_on(database_url) as app:
            host = Person(app)
            start_digital(host, ("easy", "Ben"))
        cy = phone(base_url=site)
        cy.context.on("request", lambda request: asked.add(request.url))
        cy.context.add_cookies([{**host.cookie, "url": site}])
        cy.goto(f".{host.game}table")
        cy.get_by_role("button", name="Draw pile").click()
        expect(cy.locator("#hand button")).to_have_count(11)
        cy.locator("#hand [data-card=R9]").first.click()
        button(cy, "Discard red 9").click()
        expect(cy.locator("#hand button")).to_have_count(10)
    assert [url for url in asked if not url.startswith(site)] == []


def test_at_the_root_the_worker_clears_away_only_what_earlier_releases_kept(phone, shared_server):
    page = phone(base_url=shared_server.url)
    page.goto("/manifest.webmanifest")
    page.evaluate(FILL_CACHES, OTHER_SITES | FIRST_RELEASE)
    page.goto("/")
    until(page, IN_CONTROL)
    *others, own = page.evaluate("caches.keys()")
    assert others == list(OTHER_SITES)
    assert own.startswith("scorekeeper-pages / ")

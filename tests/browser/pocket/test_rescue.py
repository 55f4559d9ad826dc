"""Where Python cannot start, the games still reach a server, as docs/pocket.md says."""

import re

from click.testing import CliRunner
from playwright.sync_api import expect

from scorekeeper.cli import main
from tests.support.audit import audit
from tests.support.pocket import PATIENCE_MS, StaticHost, install, stop_worker
from tests.support.screens import (
    MADE,
    button,
    heading,
    key,
    link,
    score_hand,
    start_game,
    tap_hand,
    total,
)
from tests.support.servers import Server


def cards(page):
    hand = page.get_by_role("group", name="Your hand").get_by_role("button")
    expect(hand).to_have_count(10)
    return sorted(card.get_attribute("data-card") for card in hand.all())


def test_games_are_downloaded_without_python_and_carry_on_at_a_server(phone, pocket_site, tmp_path):
    page = phone()
    with StaticHost(pocket_site, "/cards/") as host:
        install(page, host)
    page.context.set_default_timeout(PATIENCE_MS)
    page.goto(f"{host.url}play")
    page.get_by_label("Your name").fill("Cy")
    button(page, "Start game").click()
    held = cards(page)
    start_game(page, ("Ana", "<b>Ben"), address=f"{host.url}new")
    score_hand(page, "Ana", 15)

    # With its Python thrown away and no host to fetch it from, the next entry has to wait.
    page.evaluate("caches.delete('scorekeeper:/cards/:packs')")
    stop_worker(page)
    tap_hand(page, "Ana", 25)
    page.goto(f"{host.url}history")
    expect(heading(page, "The app could not start")).to_be_visible()
    expect(page.get_by_role("listitem").last).to_contain_text(re.compile("<b>Ben.*25"))
    audit(page)
    with page.expect_download() as download:
        button(page, "Download your games").click()
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)

    folder = ["--data-dir", str(tmp_path / "from-phone")]
    assert "Restored 2 games" in CliRunner().invoke(main, ["restore", str(file), *folder]).output
    with Server(f"sqlite:///{tmp_path}/from-phone/scorekeeper.sqlite3") as server:
        listed = CliRunner().invoke(main, ["games", *folder, "--public-url", server.url]).output
        scored, digital = re.findall(r"host +(http\S+)", listed)
        page = phone(server)
        page.goto(scored)
        expect(total(page, "<b>Ben")).to_have_text("15")
        button(page, "Ana went out").click()
        # Another phone entered the last hand a moment ago, so the server asks.
        button(page, "Hand 2").click()
        key(page, MADE, 25).click()
        expect(total(page, "<b>Ben")).to_have_text("40")

        page.goto(digital)
        link(page, "Menu").click()
        link(page, "Seats").click()
        page.locator("#seat-0 summary").click()
        page.locator("#seat-0 [value=phone]").click()
        button(page, "Show Cy's cards").click()
        assert cards(page) == held

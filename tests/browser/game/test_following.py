"""Open pages through a connection that hangs, a restored backup and a deletion that is undone."""

import shutil

import pytest
from playwright.sync_api import expect

from scorekeeper.store.backup import back_up
from tests.support.person import Person
from tests.support.screens import heading, open_as, set_hidden, total
from tests.support.servers import Server


@pytest.mark.parametrize("screen", ["", "tv"])
def test_a_connection_that_hangs_is_reported_within_40_seconds(ana, page, screen):
    ana.start()
    page.clock.install()
    held = []

    def hang(route):
        if route.request.resource_type in ("eventsource", "fetch"):
            held.append(route)
        else:
            route.continue_()

    page.route("**/g/**", hang)
    open_as(ana, page, screen)
    ana.score("m0 x50")
    page.clock.run_for(39_000)
    assert page.locator("#offline").inner_text() == "No connection. Trying again…"
    expect(page.locator("#offline")).to_be_in_viewport()
    page.unroute("**/g/**")
    page.clock.run_for(39_000)
    expect(total(page, "Ben")).to_have_text("50")
    expect(page.locator("#offline")).to_be_empty()


@pytest.mark.parametrize(
    ("asleep", "since", "points"), [(False, [], "50"), (True, [], "50"), (True, ["m0 x70"], "120")]
)
def test_an_open_page_follows_a_restored_backup(phone, tmp_path, asleep, since, points):
    database, backup = tmp_path / "data" / "games.sqlite3", tmp_path / "backup.sqlite3"
    database.parent.mkdir()
    with Server(f"sqlite:///{database}") as server, Person(server.url) as ana:
        ana.start()
        ana.score("m0 x50")
        back_up(database, backup)
        ana.score("m0 x60")
        page = open_as(ana, phone(server))
        expect(total(page, "Ben")).to_have_text("110")
        page.evaluate("window.before = true")
        set_hidden(page, asleep)
        server.stop()
        shutil.rmtree(database.parent)
        database.parent.mkdir()
        shutil.copy(backup, database)
        server.start()
        ana.score(*since)
        if asleep:
            set_hidden(page, False)
        expect(total(page, "Ben")).to_have_text(points)
        assert page.evaluate("window.before") is None


def test_screens_come_back_when_a_deletion_is_undone_and_a_stranger_learns_nothing(host, phone):
    host.start()
    game, screen, stranger = host.game, open_as(host, phone(), "tv"), phone()
    host.post("delete")
    stranger.goto(game)
    for page in (screen, stranger):
        expect(heading(page, "This game is not here")).to_be_visible()
    with stranger.expect_response(f"**{game}") as while_deleted:
        pass
    host.post("/history/restore", game=game.split("/")[2])
    expect(total(screen, "Ben")).to_have_text("0")
    with stranger.expect_response(f"**{game}") as once_restored:
        pass
    assert while_deleted.value.status == once_restored.value.status == 404
    expect(heading(stranger, "This game is not here")).to_be_visible()

"""Which of a game's pages the installed app keeps when the server refuses one."""

from playwright.sync_api import expect

from tests.browser.core.test_offline import EVERYTHING_KEPT, KEPT, until
from tests.support.decks import start_digital
from tests.support.phones import remove_newest
from tests.support.screens import heading

NONE_KEPT = f"async game => !Object.keys(await ({EVERYTHING_KEPT})(game)).length"


def test_a_paper_game_keeps_its_pages_though_it_has_no_sheet(phone, shared_server, ana):
    ana.add_from_paper()
    page, game = phone(base_url=shared_server.url), shared_server.url + ana.game
    page.context.add_cookies([{**ana.cookie, "url": shared_server.url}])
    page.goto(game)
    for tab in ("", "more"):
        until(page, KEPT, [game + tab, "Ben"])
    assert page.goto(game + "sheet").status == 403
    assert sorted(page.evaluate(EVERYTHING_KEPT, game)) == [game, game + "more"]


def test_a_phone_that_is_removed_at_the_table_loses_every_page(phone, shared_server, ana):
    start_digital(ana, ("easy", "Ben"))
    page, game = phone(base_url=shared_server.url), shared_server.url + ana.game
    page.goto("/join/" + ana.link("join").rpartition("/")[2])
    for tab in ("", "sheet", "phases", "more"):
        until(page, KEPT, [game + tab, "Table"])
    remove_newest(ana)
    page.reload()
    expect(heading(page, "This phone cannot do that")).to_be_visible()
    until(page, NONE_KEPT, game)

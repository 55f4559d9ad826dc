"""A server with no room for another live page."""

from playwright.sync_api import expect

from tests.support.laptops import altered
from tests.support.screens import join_as, score_hand, start_game, total
from tests.support.servers import Server


def test_a_page_that_is_refused_a_stream_keeps_up_by_polling(phone, database_url):
    full = altered("from scorekeeper.server import shell; shell.MAX_STREAMS = 0")
    with Server(database_url, command=full) as server:
        host = phone(server)
        start_game(host, ("Ana", "Ben", "Cy"))
        ben = join_as(phone, host, "Ben", server=server)
        for points in ("60", "120"):
            ben.wait_for_event("response", lambda response: response.status == 503)
            score_hand(host, "Ana", 5, 60)
            expect(total(ben, "Cy")).to_have_text(points)
        expect(ben.get_by_text("No connection")).to_have_count(0)

"""A module that is not preloaded costs a phone another round trip before the page works."""

from tests.support.decks import start_digital
from tests.support.screens import open_as

NAMED = """[...document.querySelectorAll('script[src], link[rel=modulepreload]')]
    .map((tag) => tag.src || tag.href)"""


def test_a_page_names_every_script_that_the_browser_asks_for(ana, page):
    start_digital(ana, ("phone", "Ben"))
    paths = [ana.game + "table", "/new", "/play", "/check", "/phases", "/lists/edit", "/history"]
    ana.start()
    paths += [ana.game + name for name in ("", "phases", "check", "story", "print", "rules")]
    open_as(ana, page)
    asked = set()
    page.on("request", lambda sent: sent.resource_type == "script" and asked.add(sent.url))
    for path in paths:
        asked.clear()
        assert page.goto(path).ok
        assert asked == set(page.evaluate(NAMED)), path

"""The files that are kept for offline use."""

import re

from scorekeeper.web.core import assets
from tests.support.decks import start_digital


def test_the_scripts_that_pages_link_to_are_listed_and_those_inside_pages_are_not(ana):
    ana.start()
    pages = [ana.get(page).text for page in ("", "sheet", "more", "phases", "check", "rules")]
    start_digital(ana, ("easy", "Ben"))
    pages += [ana.get(page).text for page in ("table", "/new", "/history", "/lists/edit")]
    linked = set(re.findall(r'src="/static/\w+/([^"]+)"', "".join(pages)))
    assert {"js/play/table.js", "js/core/page.js"} <= linked <= {*assets.fetched()}
    assert {"js/home.js", "js/core/bounce.js", "js/core/look.js"}.isdisjoint(assets.fetched())

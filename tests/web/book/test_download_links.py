"""A link to a file says so, or Safari and Firefox cut the page's live updates when it is tapped."""

import html
import re
from urllib.parse import urlsplit


def test_every_link_that_leads_to_a_file_is_marked_as_a_download(ana):
    ana.start(variant="first", count=1)
    ana.score("m0 x60")
    links, replies = [("/", ""), (ana.game, "")], {}
    for address, tag in links:
        path = urlsplit(address).path
        if path not in replies:
            replies[path] = reply = ana.http.get(address)
            found = re.finditer(r'<a\b[^>]*\shref="(/[^"]*)"[^>]*>', reply.text)
            links.extend((html.unescape(link[1]), link[0]) for link in found)
        is_file = "attachment" in replies[path].headers.get("Content-Disposition", "")
        assert is_file == bool(re.search(r"\sdownload\b", tag)), tag
    assert {ana.game + "game.json", ana.game + "sheet.csv"} <= replies.keys()

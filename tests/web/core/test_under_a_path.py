"""Under a SCRIPT_NAME, every address that the app gives out stays under it."""

import html
import json
import re
from urllib.parse import quote, urljoin

import pytest
from flask import request, request_started
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from scorekeeper.web.story.bg_stats import CREATE_PLAY
from tests.support.decks import deal_next, play_hand, stacked, start_digital
from tests.support.files import open_file
from tests.support.person import JSON, Person

ORIGIN = "https://table.test"
AWKWARD = "/g/año nuevo #1"
ATTRIBUTE = re.compile(r'\s([\w-]+)="([^"]*)"')
# An attribute that is always an address, even a relative one.
LINKS = {"href", "src", "action", "formaction"}


def under(app, root, **options):
    mounted = DispatcherMiddleware(NotFound(), {root.encode().decode("latin-1"): app})

    def site(environ, start_response):
        # httpx gives the path as text, where WSGI has one letter for each byte.
        environ["PATH_INFO"] = environ["PATH_INFO"].encode().decode("latin-1")
        return mounted(environ, start_response)

    return Person(site, base_url=ORIGIN + quote(root), **options)


def addresses_in(value):
    """Those in markup, in JSON, and in any mixture of the two."""
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [address for part in parts for address in addresses_in(part)]
    if not isinstance(value, str):
        return []
    if value.startswith(("/", ORIGIN)):
        return [value]
    if value.startswith(('{"', '["', '"')):
        return addresses_in(json.loads(value))
    pairs = [(name, html.unescape(text)) for name, text in ATTRIBUTE.findall(value)]
    return [a for name, text in pairs for a in ([text] if name in LINKS else addresses_in(text))]


def addresses_from(response):
    response.read()
    kind = response.headers["Content-Type"]
    found = response.headers.get_list("Location")
    found += re.findall(r"Path=([^;]*)", response.headers.get("Set-Cookie", ""))
    if response.text.startswith("self.plan"):
        found += addresses_in(re.match(r"self.plan = (.*);", response.text)[1])
    elif "html" in kind or "json" in kind:
        found += addresses_in(response.text)
    return {urljoin(str(response.url), address).partition("#")[0] for address in found}


def crawl(app, root):
    """Plays a little, then follows every address."""
    found = set()
    note = {"response": [lambda response: found.update(addresses_from(response))]}
    ana = under(app, root, event_hooks=note)
    start_digital(ana, ("easy", "Ben"), variant="first", count=1)
    play_hand(app, ana)
    # Only a guest's menu links to this.
    ana.get("seat")
    ana.add_from_paper()
    ana.start()
    ana.score("m0 x50")
    ana.post("end", JSON)
    ana.post("rematch")
    ana.score("m0 x50")
    open_file(ana, ana.get("game.json").json() | {"phases": [2, 4]})
    ana.post("/book/link")
    ana.post("/nowhere")
    for page in (ana.game[:-1], "/g/gone/", "/service-worker.js", "/history/removed"):
        ana.get(page)
    asked = set()
    while waiting := sorted(found - asked):
        asked.update(waiting)
        for address in waiting:
            if address.startswith(CREATE_PLAY):
                # The one link that is meant to leave the app.
                continue
            assert address.startswith(f"{ORIGIN}{quote(root)}/")
            kind = re.sub(r"\d+|\?.*", "", address)
            if kind not in asked or kind == address:
                asked.add(kind)
                for headers in ({}, JSON):
                    assert ana.get(address, headers=headers).status_code < 500


def test_no_reply_leads_out_of_the_path(app, ana, monkeypatch):
    deal_next(monkeypatch, stacked("R1 R1 B1 G2 G2 Y2 G1 B1 B2 Y2", "B9", draws="R2"))
    reached = set()
    # What one process has cached at the root, it must not show under a path.
    ana.start()
    with request_started.connected_to(lambda _: reached.add(request.endpoint), app):
        crawl(app, AWKWARD)
    pages = {rule.endpoint for rule in app.url_map.iter_rules() if "GET" in rule.methods}
    assert pages - reached == set()


@pytest.mark.parametrize("root", ["", "/phase10", AWKWARD])
def test_the_installed_app_is_the_one_at_its_path(app, root):
    manifest = under(app, root).get("/manifest.webmanifest").json()
    assert {manifest[key] for key in ("id", "scope", "start_url")} == {f"{quote(root)}/"}


def test_a_phone_keeps_its_games_and_language_when_the_app_moves_under_a_path(app, person):
    ana = person(base_url=ORIGIN)
    ana.start()
    ana.get("/?language=de")
    moved = under(app, "/phase10", cookies=ana.http.cookies.jar)
    assert 'lang="de"' in moved.get(ana.game).text[:50]
    moved.score("m0 x50")
    assert 'lang="es"' in moved.get("/?language=es").text[:50]

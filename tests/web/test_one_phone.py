"""Where no other phone can reach the app, nothing that needs one is offered or spoken of."""

import html
import json
import re
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from sqlalchemy.exc import OperationalError

from scorekeeper.games.core.host import Host
from scorekeeper.pocket.host import Pocket
from scorekeeper.store.models import db
from scorekeeper.web import home
from scorekeeper.web.app import create_app
from scorekeeper.web.story.bg_stats import CREATE_PLAY
from tests.support.databases import app_on
from tests.support.decks import deal_next, hand_of, play_hand, start_digital
from tests.support.person import Person, attribute

COMPANY = re.compile(
    r"invit|join (a game|link)|joined it|watch link|QR|(other|new|different) phone|'s phone"
    r"|which player are you|\bhost|cookie|network|server|connection",
    re.IGNORECASE,
)


class Alone(Person):
    @property
    def token(self):
        return attribute(self.http.get("/new"), 'name="csrf_token" value')


@pytest.fixture
def app(tmp_path):
    app = create_app(Host(f"sqlite:///{tmp_path / 'alone.sqlite3'}", other_phones=False))
    yield app
    with app.app_context():
        db.engine.dispose()


@pytest.fixture
def ana(app):
    return Alone(app)


def company_in(page):
    """Words that scripts show later are in attributes, so those count too."""
    markup = re.sub(r"(?s)<(script|style)\b.*?</\1>|(nonce|href|action|value)=\S+", "", page.text)
    words = html.unescape(re.sub(r"/g/[\w-]+/|<meta [^>]*>", "", markup))
    return [words[found.start() - 40 : found.end() + 40] for found in COMPANY.finditer(words)]


def crawl(person):
    """One page of each kind in each game, by following links from Home."""
    waiting, seen = ["/"], set()
    for address in waiting:
        path, query = urlsplit(address)[2:4]
        kind = (re.sub(r"/\d+$", "", path), *sorted(parse_qs(query)))
        if kind in seen or "language" in kind or path == "/index.html":
            continue
        seen.add(kind)
        page = person.get(address)
        yield address, page
        for target in re.findall(r'<a [^>]*href="([^"]*)"', page.text):
            waiting.append(urljoin(str(page.url), html.unescape(target)))


def test_no_page_leads_to_other_phones_or_speaks_of_them(app, ana, monkeypatch):
    ana.start()
    ana.post("delete")
    ana.start("Cy", "Di", variant="first", count=1)
    ana.score("m0 x50")
    ana.start("Ed", "Flo")
    ana.score("m0 x50")
    deal_next(monkeypatch)
    start_digital(ana, ("easy", "Ben"))
    play_hand(app, ana)
    ana.post("next-hand", position=hand_of(app, ana).position)
    ana.post("seats/1", to="phone")
    assert "Ben is back." in ana.read("table")
    pages = {address: page for address, page in crawl(ana) if not address.startswith(CREATE_PLAY)}
    ends = {urlsplit(address).path.rsplit("/", 1)[1] for address in pages}
    assert ends >= {
        "play",
        "seats",
        "changes",
        "story",
        "removed",
        "records",
        "book",
        "tv",
        "table",
    }
    for address, page in pages.items():
        assert page.status_code == 200, address
        assert not ("html" in page.headers["Content-Type"] and company_in(page)), address
    several = [address for address, page in pages.items() if "several phones" in page.text]
    assert several == ["/"]


def test_what_needs_other_phones_is_refused(ana):
    ana.start()
    pages = ["invite", "/join", "/tv", "/watch/x", "/book/open/x", "/service-worker.js", "/offline"]
    replies = [
        *map(ana.get, pages),
        *map(ana.post, ["who", "invite/replace", "/join", "/book/link"]),
    ]
    assert start_digital(ana, ("open", "Ben")).status_code == 422
    start_digital(ana, ("easy", "Ben"))
    assert ana.post("seats/1", to="open").status_code == 422
    for reply in [*replies, ana.post("sit/1")]:
        assert (reply.status_code, company_in(reply)) == (404, []), reply.url


def test_advice_is_what_one_phone_can_follow(ana, monkeypatch):
    ana.start()
    ana.tap(1, {1: "x50"})
    clash = ana.tap(1, {1: "x60"}, expected={1: "x55"})
    assert clash.json()["question"] == "clash"
    replies = [clash, ana.get("table"), ana.get("/g/gone/"), ana.http.post("/new")]
    for fault in (OperationalError("", (), Exception()), ValueError()):

        def fail(_device, fault=fault):
            raise fault

        monkeypatch.setattr(home, "lately", fail)
        replies.append(ana.get("/"))
        assert 'href="/index.html?data"' in replies[-1].text
    assert [reply.status_code for reply in replies] == [409, 403, 404, 400, 503, 500]
    assert not any(map(company_in, replies))


def test_a_file_with_several_phones_seats_is_passed_round(ana, tmp_path):
    with app_on(f"sqlite:///{tmp_path / 'server.sqlite3'}") as server:
        host, guest = Person(server), Person(server)
        start_digital(host, ("open", "Ben"), ("easy", "Cy"))
        guest.get(host.link("join"))
        guest.post("sit/1", name="Ben")
        file = host.get("game.json").content
    assert "Pass the phone" in ana.post("/open", files={"file": ("game.json", file)}).text
    assert "Ana On this phone" in ana.read("seats")
    assert "Ben On this phone" in ana.read("seats")


def test_a_link_that_is_passed_on_leads_to_the_static_hosts_one_page(tmp_path):
    site = "https://family.test/our%20games/"
    pocket = Pocket(str(tmp_path / "pocket.sqlite3"), site, str(tmp_path / "templates"))

    def page(url):
        _head, body = pocket.answer(json.dumps({"method": "GET", "url": url, "headers": {}}), b"")
        return body.decode()

    def link_on(markup):
        return html.unescape(re.search(r'id="list-link" href="([^"]+)"', markup)[1])

    link = link_on(page(f"{site}list?phases=set+3+%2B+run+4&name=Tom+%26+Jo"))
    root, query = link.split("?")
    opened = page(site + parse_qs(query)["open"][0])
    assert (root, link_on(opened)) == (site, link)
    assert "<h1>Tom &amp; Jo</h1>" in opened
    with pocket.app.app_context():
        db.engine.dispose()

"""Someone with a phone, who uses the app over HTTP as its pages would."""

import html
import json
import re
import secrets

import httpx

JSON = {"Accept": "application/json"}
STREAM = {"Accept": "text/event-stream"}


def text_of(response):
    """What a page says, on one line."""
    return text_in(response.text)


def text_in(markup):
    markup = re.sub(r"(?s)<(script|style|dialog|title)\b.*?</\1>", "", markup)
    markup = re.sub(r'id="waiting-\w+" hidden>[^<]*', ">", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def attribute(response, name):
    return html.unescape(re.search(rf"""(?s)\s{name}=(["'])(.*?)\1""", response.text)[2])


def hand_fields(*rows, **more):
    """A hand's plain form, with a row for each player."""
    return more | {
        f"rows-{player}-{name}": value
        for player, row in enumerate(rows)
        for name, value in {"player": player, **row}.items()
    }


def paper_fields(*people, winner="0", day="2024-03-09", seed="one"):
    fields = {"day": day, "winner": winner, "seed": seed}
    for place, person in enumerate(people or ("Ana 210 10", "Ben 95", "Cy")):
        for part, text in zip(("called", "total", "phase"), person.split(" "), strict=False):
            fields[f"people-{place}-{part}"] = text
    return fields


class Person:
    """Give it a Flask app, or the URL of a running server."""

    def __init__(self, app, **options):
        if isinstance(app, str):
            options = {"base_url": app, "timeout": 20, **options}
        else:
            options = {"base_url": "http://table.test", **options}
            options["transport"] = httpx.WSGITransport(app)
        self.http = httpx.Client(follow_redirects=True, trust_env=False, **options)
        self.game = None
        self._token = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()

    def path(self, page):
        """A page that does not start with a slash is one of the current game's."""
        return page if page.startswith(("/", "http")) else self.game + page

    def get(self, page="", **options):
        return self._arrive(self.http.get(self.path(page), **options))

    def read(self, page=""):
        return text_of(self.get(page))

    @property
    def cookie(self):
        """The one that says which phone this is. Each installation gives it a name of its own."""
        [found] = [each for each in self.http.cookies.jar if each.name.startswith("scorekeeper")]
        return {"name": found.name, "value": found.value}

    @property
    def token(self):
        if self._token is None:
            page = self.http.get("/join").text
            self._token = re.search(r'name="csrf_token" value="([^"]+)"', page)[1]
        return self._token

    def post(self, page, headers=None, files=None, **fields):
        """A form, sent from a screen that is up to date unless `seen` says otherwise."""
        if not page.startswith("/") and "seen" not in fields:
            fields["seen"] = self.seq()
        data = {"csrf_token": self.token, **fields}
        return self._arrive(
            self.http.post(self.path(page), data=data, files=files, headers=headers)
        )

    def _arrive(self, response):
        root = self.http.base_url.path.rstrip("/")
        if found := re.match(r"/g/[\w-]+/", response.url.path.removeprefix(root)):
            self.game = found[0]
        return response

    def start(self, *names, **fields):
        players = {f"players-{place}": name for place, name in enumerate(names or ("Ana", "Ben"))}
        return self.post("/new", **players, **fields)

    def add_from_paper(self, *people, **fields):
        """Each person is a name, then a total and a last phase if known, such as "Ana 210 10"."""
        page = self.post("/paper", **paper_fields(*people, **fields))
        if "after" in page.url.params:
            self.game = f"/g/{page.url.params['after']}/"
        return page

    def tap(self, hand, entries, expected=None, sure=True, id=None, **more):
        """Entries are codes by player id, such as {0: "m0", 1: "x85"}."""
        tap = {"id": id or secrets.token_hex(8), "hand": hand, "entries": entries, "sure": sure}
        return self.http.post(
            self.path("entries"),
            json={**tap, "expected": expected or {}, **more},
            headers={**JSON, "X-CSRFToken": self.token},
        )

    def score(self, *hands):
        """Enter whole hands, each written in seat order, such as "m0 x85"."""
        first = int(attribute(self.get(), "data-open-hand"))
        for number, hand in enumerate(hands, first):
            entries = {player: code for player, code in enumerate(hand.split()) if code != "-"}
            reply = self.tap(number, entries)
            assert reply.status_code == 200, reply.text

    def seq(self):
        """The last event that an up-to-date screen shows."""
        return int(attribute(self.get("more"), "data-seq"))

    def link(self, kind):
        return re.search(rf'id="{kind}-link" href="([^"]+)"', self.get("invite").text)[1]

    def seats(self):
        """Each with the entry that it has in the open hand."""
        page = self.get()
        sheet = json.loads(attribute(page, "data-sheet"))
        entries = sheet["hands"][int(attribute(page, "data-open-hand")) - 1].split(",")
        return [{**seat, "entry": entries[seat["id"]]} for seat in sheet["seats"]]

    def rows(self):
        """What each row of the board says."""
        rows = re.findall(r'(?s)<li id="player-.*?</li>', self.get().text)
        worded = (re.sub(r'(?s)<div class="progress".*?</div>', "", row) for row in rows)
        return [text_in(row) for row in worded]

    def undo(self):
        return self.post("undo", event=re.search(r'name="event" value="(\d+)"', self.get().text)[1])

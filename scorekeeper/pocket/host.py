"""What the service worker calls. Only text and bytes cross between the two."""

import json
import time
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import url_for
from flask_babel import gettext as _
from jinja2 import FileSystemBytecodeCache
from werkzeug.http import dump_cookie

from scorekeeper.games.book.listing import unfinished_games
from scorekeeper.games.core.host import Host
from scorekeeper.games.upkeep import Upkeep
from scorekeeper.web import wsgi
from scorekeeper.web.app import create_app
from scorekeeper.web.core import assets
from scorekeeper.web.core.device import known_device
from scorekeeper.web.core.errors import no_room_words, problem

from .phone import OnePhone, store_cookie, stored_cookies

# A game that has lain this long is not being played, so a new release may take over.
EVENING_SECONDS = 6 * 3600


class PocketHost(Host):
    def __init__(self, database: str) -> None:
        super().__init__(f"sqlite:///{database}", other_phones=False)
        self.changed_games: set[str] = set()

    def link(self, site: str, page: str) -> str:
        """A static host has no page at any other address. The worker follows this."""
        return f"{site}?open={quote(page, safe='')}"

    def changed(self, address: str) -> None:
        self.changed_games.add(address)


class Pocket:
    def __init__(self, database: str, site: str, compiled_templates: str) -> None:
        """`site` is the address of the home page. The worker makes the database durable."""
        self._site = site
        self._host = PocketHost(database)
        self.app = create_app(self._host)
        self.app.session_interface = OnePhone()
        Path(compiled_templates).mkdir(exist_ok=True)
        self.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(compiled_templates)
        self.step = Upkeep(self.app).step
        with self.app.app_context():
            self._cookies = stored_cookies()

    def answer(self, request: str, body: bytes) -> tuple[str, bytes]:
        """A request's method, url and headers are JSON, and so are a reply's status and headers."""
        return self._call(self.app, request, body)

    def refuse(self, request: str) -> tuple[str, bytes]:
        """The reply when the phone would not store what a request did."""
        return self._call(self._out_of_room, request, b"")

    def changed_games(self) -> str:
        """Their addresses, since this was last asked."""
        changed, self._host.changed_games = self._host.changed_games, set()
        return json.dumps(sorted(changed))

    def outlook(self) -> str:
        """The pages to have ready for when Python has been stopped, and whether a game is on."""
        home = wsgi.environ_of(self._scope("GET", self._site, {}), b"")
        with self.app.request_context(home):
            unfinished = unfinished_games(known_device())
            pages = [url_for("home.home")]
            # Never the digital table, which shows a player's cards.
            for game in [game for game in unfinished if not game.summary["digital"]][:1]:
                pages += [
                    url_for(f"board.{tab}", address=game.address) for tab in ("board", "sheet")
                ]
        playing = any(time.time() - game.updated_at < EVENING_SECONDS for game in unfinished)
        return json.dumps({"pages": pages, "playing": playing})

    def static_files(self) -> str:
        return json.dumps([f"static/{assets.release()}/{name}" for name in assets.fetched()])

    def _call(self, app: WSGIApplication, request: str, body: bytes) -> tuple[str, bytes]:
        reply = wsgi.call(app, self._scope(**json.loads(request)), body)
        headers = [(name.decode(), value.decode("latin-1")) for name, value in reply.headers]
        for cookie in (value for name, value in headers if name == "set-cookie"):
            with self.app.app_context():
                store_cookie(cookie)
                self._cookies = stored_cookies()
        return json.dumps({"status": reply.status, "headers": headers}), reply.body

    def _scope(self, method: str, url: str, headers: dict[str, str]) -> dict[str, Any]:
        address = urlsplit(url)
        cookies = "; ".join(dump_cookie(*cookie, path=None) for cookie in self._cookies.items())
        sent = headers | {"host": address.netloc, "cookie": cookies}
        return {
            "method": method,
            "scheme": address.scheme,
            "http_version": "1.1",
            "server": (address.hostname, address.port or 443),
            "client": None,
            "root_path": unquote(urlsplit(self._site).path).removesuffix("/"),
            "path": unquote(address.path),
            "query_string": address.query.encode(),
            "headers": [(name.encode(), value.encode("latin-1")) for name, value in sent.items()],
        }

    def _out_of_room(self, environ: WSGIEnvironment, start: StartResponse) -> Any:
        with self.app.request_context(environ):
            advice = no_room_words()
            response = self.app.make_response(problem(507, _("Nothing was changed"), advice))
            return self.app.process_response(response)(environ, start)

"""A browser that times what it asks for, and stops at any reply that is not the one expected."""

import html
import json
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext

from .family import Times

HTML, JSON, STREAM = "text/html", "application/json", "text/event-stream"


class Phone:
    """A request has the name of its feature, or none if it only prepares for the next.

    Its reply must have status 200 and match `shows`. A form's time includes the page that it leads
    to, and it carries what the last page had in that form.
    """

    def __init__(
        self, context: BrowserContext, site: str, times: Times, timed: set[tuple[str, str]]
    ) -> None:
        self.context, self.site, self.times, self.timed = context, site, times, timed
        context.set_default_timeout(180_000)
        script = Path(__file__).with_name("send.js").read_text(encoding="utf-8")
        context.add_init_script(f"window.site = {json.dumps(site)};\n{script}")
        self.page, self.text, self.path = context.new_page(), "", ""
        self.rest()

    def get(self, name: str, path: str, shows: str, accept: str = HTML) -> None:
        self._send(name, shows, path=path, method="get", accept=accept)

    def post(
        self, name: str, path: str, shows: str, /, accept: str = HTML, file: str = "", **fields: Any
    ) -> None:
        """One that stays in a game must also have changed it."""
        before = self._revision()
        self._send(name, shows, path=path, method="post", accept=accept, file=file, fields=fields)
        after = self._revision()
        if before and after and before[0] == after[0] and path.startswith("g/"):
            assert after[1] > before[1], f"{name}: nothing changed"

    def tap(self, name: str, game: str, **tap: Any) -> None:
        path = f"{game}entries"
        self._send(name, '"revision"', path=path, method="post", accept=JSON, json=tap)

    def find(self, pattern: str) -> str:
        """In the last reply."""
        return html.unescape(re.findall(pattern, self.text)[0]).removeprefix(self.site)

    def paint(self, name: str, path: str, shows: str) -> None:
        """A real navigation, until the loaded page has been painted."""
        assert self.page.goto(self.site + path).status == 200, name
        ms = self.page.wait_for_function("() => window.paintedAt").json_value()
        assert re.search(shows, self.page.content()), name
        self._note(name, ms, "get", path)
        self.rest()

    @contextmanager
    def using(self, name: str, method: str, path: str) -> Iterator[None]:
        """For work that a page's own script does, in many requests to this path."""
        started = time.perf_counter()
        yield
        self._note(name, 1000 * (time.perf_counter() - started), method, path)

    def rest(self) -> None:
        """On a page that has a CSRF token and makes no requests of its own."""
        self.page.goto(f"{self.site}spreadsheet")

    def _send(self, name: str, shows: str, **request: Any) -> None:
        reply = self.page.evaluate("(request) => send(request)", request)
        self.text, self.path = reply["text"], reply["url"].removeprefix(self.site)
        if reply["status"] != 200 or not re.search(shows, self.text):
            words = " ".join(re.sub(r"(?s)<script.*?</script>|<.*?>", " ", self.text).split())
            raise AssertionError(f"{name or request['path']}: {reply['status']}, {words[:1500]}")
        if name:
            self._note(name, reply["ms"], request["method"], request["path"])

    def _note(self, name: str, ms: float, method: str, path: str) -> None:
        self.times.setdefault(name, []).append(ms)
        self.timed.add((method.upper(), urlsplit(f"/{path}").path))

    def _revision(self) -> tuple[str, int] | None:
        found = re.search(r'data-game="(.*?)" data-revision="(\d+)"', self.text)
        return found and (found[1], int(found[2]))

"""The pocket edition: its site on a plain static host, and a browser that has installed it."""

import gzip
import json
import os
import shutil
import sqlite3
from base64 import b64encode
from contextlib import closing
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from filelock import FileLock
from itsdangerous import URLSafeTimedSerializer
from playwright.sync_api import expect

from pocket.site import PYODIDE, build
from scorekeeper.games.core.tokens import digest
from scorekeeper.store.database import sqlite_file
from tests.support.checkout import ROOT
from tests.support.databases import need

READY = "Ready to use offline"
# Starting Python takes seconds of a core, which other tests are using too.
PATIENCE_MS = 90_000

_STORAGE = (ROOT / "pocket/worker/storage.js").read_text(encoding="utf-8").replace("export ", "")
_STORE = f"""async (text) => {{
  {_STORAGE}
  const storage = new Storage(`scorekeeper:${{new URL(".", location).pathname}}`);
  const file = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const blocks = new Map();
  for (let at = 0; at < file.length; at += BLOCK_BYTES)
    blocks.set(blocks.size, file.slice(at, at + BLOCK_BYTES));
  await storage.save((await storage.load()).version, file.length, blocks);
}}"""


def _editions(*marks):
    editions = [pytest.param(name, marks=marks) for name in ("server", "pocket")]
    return pytest.mark.parametrize("edition", editions, indirect=True)


# For tests with one phone. Only the second kind is in every `make test`.
on_both_hosts = _editions()
always_on_both_hosts = _editions(pytest.mark.everyday)


def built_once(tmp_path_factory):
    """For all of a run's processes together."""
    need(shutil.which("node") and PYODIDE.is_dir(), "The pocket edition needs Node.js and npm.")
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "pocket"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            build(folder)
    return folder


def packs_of(site):
    [plan] = site.glob("*/plan.js")
    return json.loads(plan.read_text().partition("=")[2].rstrip(";\n"))["packs"]


def unzipped_pack(site, name):
    parts = (site / "parts" / f"{part}.bin" for part in packs_of(site)[name]["parts"])
    return gzip.decompress(b"".join(map(Path.read_bytes, parts)))


class StaticHost:
    """Files under a path on loopback, which counts as secure. It sends no header of its own."""

    def __init__(self, folder, path="/"):
        self.folder, self.path = Path(folder), path
        self.port = 0
        self.asked = []
        # Given a file's name, whether to answer with an error.
        self.fails = lambda name: False
        self._server = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}{self.path}"

    def start(self):
        host = self

        class Files(SimpleHTTPRequestHandler):
            def send_head(self):
                name = self.path.removeprefix(host.path)
                if not self.path.startswith(host.path) or host.fails(name):
                    return self.send_error(404)
                host.asked.append(name)
                self.directory, self.path = str(host.folder), f"/{name}"
                # Two builds can be made within the second that this header is good to.
                del self.headers["If-Modified-Since"]
                return super().send_head()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Files)
        self.port = self._server.server_port
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def stop(self, *_):
        self._server.shutdown()
        self._server.server_close()

    __enter__, __exit__ = start, stop


def install(page, host):
    """Leaves the page on the first page."""
    page.goto(host.url)
    expect(page.get_by_text(READY)).to_be_visible(timeout=PATIENCE_MS)


def stop_worker(page):
    """At once, whatever it is doing. Browsers stop an idle one after half a minute."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    devtools.detach()


def put_games(page, database_url, device):
    """Gives an installed pocket edition a copy of a database, as this device sees it."""
    with (
        closing(sqlite3.connect(sqlite_file(database_url))) as source,
        closing(sqlite3.connect(":memory:", isolation_level=None)) as copy,
    ):
        source.backup(copy)
        [secret] = copy.execute("SELECT value FROM settings WHERE name = 'secret'").fetchone()
        for table in ("phones", "members"):
            move = f"UPDATE {table} SET device = ? WHERE device = ?"
            copy.execute(move, (digest(secret, "device"), device))
        file = bytearray(copy.serialize())
    # These two bytes of the header say that it has no write-ahead log.
    file[18:20] = b"\1\1"
    page.goto("index.html")
    page.evaluate(_STORE, b64encode(file).decode())
    stop_worker(page)


def device_of(person):
    return URLSafeTimedSerializer("").loads_unsafe(person.cookie["value"])[1]["device"]

"""In Pyodide: upgrades the first release's database, and goes everywhere with its phone."""

import json
import sqlite3
import sys
from pathlib import Path

sys.path.insert(0, "/test/app")

from werkzeug.test import Client

from scorekeeper.games.core.tokens import digest
from scorekeeper.pocket.host import Pocket

GIVEN = Path("/test/release")
FACTS = json.loads((GIVEN / "facts.json").read_bytes())
VALUES = {"number": 1, "player": 0, "kind": "join", "token": "x", "fingerprint": "x", "name": "x"}

database = sqlite3.connect("/tmp/games.sqlite3")
database.executescript((GIVEN / "database.sql").read_text())
app = Pocket("/tmp/games.sqlite3", "https://phone/", "/test/app/compiled").app
app.config.update(PROPAGATE_EXCEPTIONS=True, WTF_CSRF_ENABLED=False)
with database:
    ours = (digest(app.secret_key, "device"), digest(FACTS["device"]), FACTS["device"])
    for table in ("phones", "members"):
        database.execute(f"UPDATE {table} SET device = ? WHERE device IN (?, ?)", ours)
games = [address for (address,) in database.execute("SELECT address FROM games")]
phone, addresses = Client(app), app.url_map.bind("phone")
statuses = {}


def visit(rule, method, language):
    for game in games if "address" in rule.arguments else [None]:
        values = {name: (VALUES | {"address": game})[name] for name in rule.arguments}
        path = addresses.build(rule.endpoint, values, method)
        reply = phone.open(path, method=method, headers={"Accept-Language": language})
        statuses.setdefault(f"{method} {rule.endpoint}", []).append(reply.status_code)


for language in ("en-GB", "de-CH", "es-MX"):
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods:
            visit(rule, "GET", language)

files = {}
for file in ("cards.json", "digital.json"):
    game = phone.post("/open", data={"file": (GIVEN / file).open("rb")}).location
    files[file] = phone.get(f"{game.rpartition('/')[0]}/game.json").json

for rule in sorted(app.url_map.iter_rules(), key=lambda rule: "delete" in rule.rule):
    if "POST" in rule.methods:
        visit(rule, "POST", "fr")

print(json.dumps({"statuses": statuses, "files": files}))

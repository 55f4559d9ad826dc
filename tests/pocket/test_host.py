"""The Python half of the pocket edition, called as the worker calls it."""

import json
import re
from urllib.parse import urlencode

from scorekeeper.pocket.host import Pocket
from scorekeeper.store.models import db

SITE = "https://family.test/cards/"


def ask(pocket, page, **form):
    headers = {"content-type": "application/x-www-form-urlencoded"}
    asked = {"method": "POST" if form else "GET", "url": SITE + page, "headers": headers}
    return pocket.answer(json.dumps(asked), urlencode(form).encode())[1].decode()


def test_back_and_save_replaces_a_list_even_after_a_sleep_and_looking_writes_nothing(tmp_path):
    file = tmp_path / "games.sqlite3"
    before = Pocket(str(file), SITE, str(tmp_path / "templates"))
    editor = ask(before, "lists/edit")
    form = dict(re.findall(r'name="(visit|csrf_token)" value="(.*?)"', editor))
    ask(before, "lists/edit", save="", name="", phases="set 3", **form)
    woken = Pocket(str(file), SITE, str(tmp_path / "templates"))
    ask(woken, "lists/edit", save="", name="", phases="set 9", **form)

    saved = file.read_bytes()
    lists = ask(woken, "lists")
    assert re.findall(r'"unseen">Delete (.*?)</span>', lists) == ["List 1"]
    assert "Set of 9" in lists
    ask(woken, "open")
    assert file.read_bytes() == saved
    for pocket in (before, woken):
        with pocket.app.app_context():
            db.engine.dispose()

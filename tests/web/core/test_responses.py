import json
import re

from tests.support.databases import app_on
from tests.support.person import STREAM, Person, attribute


def test_pages_allow_only_their_own_scripts_and_styles_and_send_no_referer(ana):
    reply = ana.start()
    policy = reply.headers["Content-Security-Policy"]
    own = f"'nonce-{attribute(reply, 'nonce')}'"
    assert policy.startswith("default-src 'none';")
    assert policy.endswith(f"; script-src 'self' {own}; style-src {own}")
    assert "unsafe" not in policy
    assert reply.headers["Referrer-Policy"] == "no-referrer"


def test_the_cookie_is_secure_only_where_a_browser_would_keep_it(person):
    plain = person().get("/new").headers["Set-Cookie"]
    assert ("HttpOnly" in plain, "SameSite=Lax" in plain, "Secure" in plain) == (True, True, False)
    assert "Secure" in person(base_url="https://table.test").get("/new").headers["Set-Cookie"]


def test_each_installation_makes_its_own_secret_and_keeps_it(app, database_url, tmp_path):
    with app_on(database_url) as again, app_on(f"sqlite:///{tmp_path}/other.sqlite3") as other:
        assert app.secret_key == again.secret_key != other.secret_key
    assert not app.debug


def test_static_files_are_compressed_and_cached_until_they_change(ana):
    script = re.search(r'type="module" src="([^"]+)"', ana.start().text)[1]
    reply = ana.get(script, headers={"Accept-Encoding": "gzip"})
    assert reply.headers["Content-Encoding"] == "gzip"
    assert "immutable" in reply.headers["Cache-Control"]
    stale = ana.get(re.sub(r"/static/\w+/", "/static/0000000000/", script))
    assert "immutable" not in stale.headers["Cache-Control"]


def test_a_live_update_is_one_uncompressed_event_and_only_when_there_is_news(ana):
    revision = attribute(ana.start(), "data-revision")
    assert ana.get(f"?since={revision}", headers=STREAM).text.startswith("event: heartbeat")
    ana.score("m0 x50")
    reply = ana.get(f"?since={revision}", headers=STREAM)
    assert "Content-Encoding" not in reply.headers
    assert "Hand 1 saved." in json.loads(reply.text.removeprefix("data: "))


def test_error_pages_say_what_to_do(app, ana):
    assert "start again from the home page" in ana.read("/nowhere")
    ana.start()
    assert "Ask someone at the table to tap Invite" in Person(app).read(ana.game)


def test_the_cookie_is_secure_at_an_https_public_url_even_behind_an_unknown_proxy(app, ana):
    app.extensions["host"].public_url = "https://table.test"
    assert "Secure" in ana.get("/new").headers["Set-Cookie"]

"""A phone stays itself, whatever the server's clock says and whatever else runs on its host."""

import time

import pytest

from tests.support.databases import app_on
from tests.support.person import Person

HOUR, YEAR = 3600, 365 * 86400


@pytest.mark.parametrize("shift", [-HOUR, -20 * YEAR, 2 * YEAR])
def test_setting_the_servers_clock_signs_nobody_out(ana, monkeypatch, shift):
    ana.start()
    cookie = {"Cookie": "{name}={value}".format(**ana.cookie)}
    # Sent as a phone whose own clock is right would send it.
    ana.http.headers.update(cookie)
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + shift)
    renewed = ana.http.get("/join").headers["Set-Cookie"]
    assert f"Max-Age={400 * 86400};" in renewed
    ana.http.headers["Cookie"] = renewed.split(";")[0]
    # With the CSRF token from before, in a header and in a form.
    assert ana.tap(1, {0: "m0", 1: "x50"}).status_code == 200
    assert ana.post("/new", **{"players-0": "Cy", "players-1": "Di"}).status_code == 200


def test_two_installations_on_one_host_keep_their_own_cookies(ana, tmp_path):
    with app_on(f"sqlite:///{tmp_path}/other.sqlite3") as other:
        there = Person(other, cookies=ana.http.cookies.jar)
        ana.start()
        there.start()
        ana.score("m0 x50")
        there.score("m0 x60")
    assert len(ana.http.cookies) == 2


def test_a_remembered_cookie_is_read_afresh_and_only_under_its_own_signature(app, ana):
    ana.start()
    signer = app.session_interface.get_signing_serializer(app)
    name, value = ana.cookie["name"], signer.dumps({"last_list": ["a visit"]})

    def opened(text):
        with app.test_request_context(headers={"Cookie": f"{name}={text}"}) as context:
            return context.session

    opened(value)["last_list"].append("changed")
    assert opened(value) == {"last_list": ["a visit"]}
    assert opened(value[:-4]) == {}

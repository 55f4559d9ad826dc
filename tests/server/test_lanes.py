"""Slow requests wait for each other, and never for a tap or a tap for them."""

import asyncio
from threading import Event

import httpx
import pytest
from flask import Flask

from scorekeeper.server import lanes
from scorekeeper.server.hub import Hub
from scorekeeper.server.shell import Shell
from tests.support.loops import run_in_own_loop


@pytest.mark.parametrize("root", ["", "/phase10"])
@pytest.mark.parametrize("path", ["/phases/one", "/lists/random", "/open", "/g/b/hands/1/marks"])
def test_slow_requests_leave_threads_for_a_tap(root, path):
    app, tapped = Flask(__name__), Event()
    app.post(path, endpoint="slow")(lambda: str(tapped.wait(20)))
    app.post("/g/a/entries", endpoint="tap")(lambda: str(tapped.set()))

    async def evening():
        transport = httpx.ASGITransport(Shell(app, Hub(), 1, root))
        async with httpx.AsyncClient(transport=transport, base_url="http://table.test") as phone:
            slow = [phone.post(root + path, content="a") for _ in range(lanes.THREADS + 2)]
            return await asyncio.gather(*slow, phone.post(f"{root}/g/a/entries"))

    assert {reply.text for reply in run_in_own_loop(evening())[:-1]} == {"True"}


def test_every_path_with_a_lane_of_its_own_is_a_page(app):
    assert set(lanes._ONE_AT_A_TIME) <= {rule.rule for rule in app.url_map.iter_rules()}


@pytest.mark.parametrize(("update_threads", "shared"), [(1, True), (4, False)])
def test_entries_queue_with_the_updates_only_where_one_can_write_at_a_time(update_threads, shared):
    each = lanes.Lanes(update_threads)
    assert (each.for_request("/g/a/entries", b"{}") is each.for_update("/g/b/")) is shared

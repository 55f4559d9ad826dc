"""More connections than the system allows, and connections that fail as they arrive."""

import socket
from collections import Counter
from contextlib import ExitStack

import pytest

from scorekeeper.server.shell import MAX_STREAMS_A_GAME
from tests.support.laptops import altered, with_open_files
from tests.support.person import Person
from tests.support.servers import Server

# What uvicorn would choose on Windows is fatal here, and the first accepts fail as they can there.
WINDOWS = """
import asyncio, socket, sys, types, uvicorn.loops.asyncio
uvicorn.loops.asyncio.sys = types.SimpleNamespace(platform="win32")
asyncio.ProactorEventLoop = lambda: sys.exit("The Proactor loop would close the listener.")
faults = [ConnectionResetError(), *[OSError(22, "The network name is no longer available")] * 3]
accept = socket.socket.accept
def accept_or_fail(listener):
    if faults:
        raise faults.pop()
    return accept(listener)
socket.socket.accept = accept_or_fail
"""


def crowd(stack, server, person, count, accept):
    """All ask for the game before any is answered, and none hangs up. Counts the statuses."""
    cookie = "{name}={value}".format(**person.cookie)
    head = f"GET {person.game}?since=1 HTTP/1.1\r\nHost: table.test\r\nCookie: {cookie}"
    connections = []
    for _ in range(count):
        connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
        connections.append(stack.enter_context(connection))
        connection.sendall(f"{head}\r\nAccept: {accept}\r\n\r\n".encode())
    return Counter(int(connection.recv(12)[9:]) for connection in connections)


@pytest.mark.parametrize(("hard", "streams"), [(128, 24), (1024, MAX_STREAMS_A_GAME)])
def test_pages_past_the_limit_on_open_files_are_told_to_poll(database_url, hard, streams):
    server = Server(database_url, command=with_open_files(128, hard))
    with server, ExitStack() as stack, Person(server.url, headers={"Connection": "close"}) as ana:
        ana.start()
        statuses = crowd(stack, server, ana, 150, "text/event-stream")
        assert statuses == {200: streams, 503: 150 - streams}
        assert crowd(stack, server, ana, 40, "application/json") == {200: 40}
        assert ana.tap(1, {0: "m0"}).is_success
        assert "Stopped." in server.stop()
        assert server.log == ""


def test_connections_that_never_ask_give_way(database_url):
    hasty = "from scorekeeper.server import door; door.room_for_connections = lambda: 4"
    server = Server(database_url, command=altered(f"{hasty}; door.FIRST_REQUEST_SECONDS = 0.5"))
    with server, ExitStack() as stack, Person(server.url) as ana:
        silent = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=20))
            for _ in range(4)
        ]
        assert ana.get("/").is_success
        assert silent[0].recv(1) == b""


def test_a_failed_accept_neither_closes_the_listener_nor_floods_the_log(database_url):
    with Server(database_url, command=altered(WINDOWS)) as server, Person(server.url) as ana:
        assert ana.get("/").is_success
        [line] = server.log.splitlines()
        assert "The network name is no longer available" in line

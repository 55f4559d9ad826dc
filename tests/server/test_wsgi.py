"""The shell's calls of the app, held to PEP 3333 by the standard library's validator."""

from wsgiref.validate import validator

import httpx
import pytest
from flask import Flask, make_response, request

from scorekeeper.server.hub import Hub
from scorekeeper.server.shell import Shell
from tests.support.loops import run_in_own_loop


@pytest.fixture
def ask():
    app = Flask(__name__)

    @app.post("/<name>")
    def echo(name):
        response = make_response(
            {
                "url": [request.scheme, request.host, request.script_root, name, request.args],
                "from": request.remote_addr,
                "cookies": request.cookies,
                "languages": list(request.accept_languages.values()),
                "body": [request.mimetype, request.stream.read(request.content_length).decode()],
            },
            201,
        )
        response.set_cookie("a", "1")
        response.set_cookie("b", "2")
        return response

    async def post(path, root="", **options):
        shell = Shell(validator(app), Hub(), 1, root)
        transport = httpx.ASGITransport(shell, client=("192.168.1.7", 1))
        async with httpx.AsyncClient(transport=transport, base_url="https://table.test") as phone:
            return await phone.post(path, **options)

    return lambda path, **options: run_in_own_loop(post(path, **options))


@pytest.mark.parametrize(
    ("root", "passed_on"), [("", ""), ("/año", "/año"), ("/año", ""), ("/Zo", "")]
)
def test_the_app_sees_the_address_that_was_asked_for(ask, root, passed_on):
    seen = ask(f"{passed_on}/Zoë?name=Łucja", root=root).json()
    assert seen["url"] == ["https", "table.test", root, "Zoë", {"name": "Łucja"}]
    assert seen["from"] == "192.168.1.7"


def test_repeated_headers_all_arrive_in_both_directions(ask):
    cookies = [("Cookie", "x=1"), ("Cookie", "y=2")]
    reply = ask("/a", headers=[*cookies, ("Accept-Language", "de"), ("Accept-Language", "es")])
    assert reply.json()["cookies"] == {"x": "1", "y": "2"}
    assert reply.json()["languages"] == ["de", "es"]
    assert (reply.status_code, dict(reply.cookies)) == (201, {"a": "1", "b": "2"})


def test_a_body_in_chunks_arrives_whole(ask):
    async def chunks():
        yield b"run "
        yield b"of 7"

    reply = ask("/a", content=chunks(), headers={"Content-Type": "text/plain"})
    assert reply.json()["body"] == ["text/plain", "run of 7"]

"""Calling a WSGI app (PEP 3333) with a whole ASGI request, for its whole reply.

The libraries' adapters stream, which takes several trips between threads where this takes one,
and they choose the threads themselves.
"""

import sys
from collections.abc import Callable
from io import BytesIO
from typing import Any, NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

Scope = dict[str, Any]


class Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


def declared_length(scope: Scope) -> int:
    return int(dict(scope["headers"]).get(b"content-length", 0))


def call(app: WSGIApplication, scope: Scope, body: bytes) -> Reply:
    head: tuple[str, list[tuple[str, str]]] = ("", [])
    chunks: list[bytes] = []

    def start_response(
        status: str, headers: list[tuple[str, str]], exc_info: object = None
    ) -> Callable[[bytes], None]:
        nonlocal head
        head = status, headers
        return chunks.append

    result = app(environ_of(scope, body), start_response)
    try:
        chunks.extend(result)
    finally:
        if hasattr(result, "close"):
            result.close()
    status, headers = head
    raw = [(name.lower().encode(), value.encode("latin-1")) for name, value in headers]
    return Reply(int(status[:3]), raw, b"".join(chunks))


def environ_of(scope: Scope, body: bytes) -> WSGIEnvironment:
    root, (server, port) = scope["root_path"], scope["server"]
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": root.encode().decode("latin-1"),
        "PATH_INFO": scope["path"].removeprefix(root).encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        # A body that is too large was left unread, and the app refuses it by this.
        "CONTENT_LENGTH": str(max(len(body), declared_length(scope))),
        "SERVER_NAME": server,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    if scope["client"]:
        environ["REMOTE_ADDR"] = scope["client"][0]
    for name, raw in scope["headers"]:
        # These told how the body would arrive, and it has.
        if name in (b"content-length", b"transfer-encoding"):
            continue
        key, value = name.decode("latin-1").upper().replace("-", "_"), raw.decode("latin-1")
        key = key if name == b"content-type" else f"HTTP_{key}"
        if key in environ:
            value = environ[key] + ("; " if name == b"cookie" else ",") + value
        environ[key] = value
    return environ

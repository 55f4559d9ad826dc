"""Addresses of pages, and links that work from another phone."""

from collections.abc import Callable
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

from flask import Flask, Request, request, url_for
from werkzeug.routing import BaseConverter, MapAdapter

from scorekeeper.games.core.host import host

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
# What browsers leave as it is in a path, so that scripts can compare ours with theirs.
_UNESCAPED = "!$&'()*+,/:;=@[]"


class App(Flask):
    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """Werkzeug escapes all of an address but the path that the app is under."""
        adapter = super().create_url_adapter(request)
        if adapter:
            adapter.script_name = quote(adapter.script_name, _UNESCAPED)
        return adapter

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Nothing here is a coroutine, and Flask would inspect every hook for every request."""
        return func


class TokenConverter(BaseConverter):
    regex = r"[A-Za-z0-9_-]{1,64}"


def root() -> str:
    """The home page's address, with which every other begins. It ends with a slash."""
    return quote(request.script_root, _UNESCAPED) + "/"


def this_page() -> str:
    return quote(request.script_root + request.path, _UNESCAPED)


def main_page_url(address: str, digital: bool) -> str:
    return url_for("play.table" if digital else "board.board", address=address)


def _on_this_machine() -> bool:
    return not request.is_secure and urlsplit(request.host_url).hostname in _THIS_MACHINE


def secure_context() -> bool:
    """Whether the browser will offer service workers and wake locks."""
    public = str(host().public_url)
    return request.is_secure or public.startswith("https:") or _on_this_machine()


def link_for(endpoint: str, **values: Any) -> str:
    """A whole URL to share. One made on the laptop at localhost must still work from a phone."""
    site, phone_url = host().public_url, host().phone_url
    if not site:
        site = phone_url() if phone_url and _on_this_machine() else request.host_url
    return host().link(urljoin(site, root()), url_for(endpoint, **values).removeprefix(root()))

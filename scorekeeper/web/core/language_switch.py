"""The links that put a phone in another language, and following one."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from babel import Locale
from flask import Flask, g, redirect, request
from werkzeug import Response

from scorekeeper.web.core.device import LIFETIME

from ..text.language import LANGUAGES
from .urls import root, this_page


def init_app(app: Flask) -> None:
    app.before_request(_switch)


def reopen_with(address: str) -> None:
    """For a page whose state was posted to it: the address that holds that state."""
    g.reopening = parse_qsl(urlsplit(address).query)


def language_choices() -> list[tuple[str, str, str]]:
    """Each language's code, its own name for itself, and this page's address in it."""
    query = g.get("reopening") or request.args.items(multi=True)
    asked = [pair for pair in query if pair[0] != "since"]
    page = _page_to_reopen()
    return [
        (
            code,
            str(Locale(code).display_name).title(),
            f"{page}?{urlencode([*asked, ('language', code)])}",
        )
        for code in LANGUAGES
    ]


def _page_to_reopen() -> str:
    """The path that was asked for, or home where no page can be fetched there."""
    rule = request.url_rule
    return this_page() if rule and "GET" in (rule.methods or ()) else root()


def _switch() -> Response | None:
    chosen = request.args.get("language")
    if chosen not in LANGUAGES or request.method != "GET":
        return None
    rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "language"])
    response = redirect(f"{_page_to_reopen()}?{rest}".removesuffix("?"), 303)
    response.set_cookie("language", str(chosen), LIFETIME, path=root(), samesite="Lax")
    return response

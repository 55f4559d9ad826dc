"""Each phone's language: the one that it chose, or else its browser's."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache, wraps
from typing import TypeVar, cast
from urllib.parse import urlencode

from babel import Locale, UnknownLocaleError
from flask import Flask, g, redirect, request
from flask_babel import gettext
from markupsafe import Markup, escape
from werkzeug import Response

from ..core.urls import root, this_page
from ..folders import folder

_CATALOGS = folder("translations").glob("*/LC_MESSAGES/messages.mo")
LANGUAGES = ("en", *sorted(catalog.parts[-3] for catalog in _CATALOGS))
_COOKIE_SECONDS = 400 * 24 * 3600

Wording = TypeVar("Wording", bound=Callable[..., str])


def init_app(app: Flask) -> None:
    app.before_request(_switch)


def language() -> str:
    return str(g.get("language") or g.setdefault("language", _preferred()))


def _preferred() -> str:
    chosen = request.cookies.get("language", "")
    if chosen in LANGUAGES:
        return chosen
    # By primary tag and in the browser's order: "de-AT, en" means German.
    wanted = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    return next((tag for tag in wanted if tag in LANGUAGES), "en")


def region_locale() -> Locale:
    """The browser's own, such as es-MX or fr-FR, whichever language the pages are in."""
    for tag in request.accept_languages.values():
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(tag, sep="-")
    return Locale(language())


def per_language(size: int) -> Callable[[Wording], Wording]:
    """Caches wording that depends on its arguments and the reader's language alone."""

    def decorate(words: Wording) -> Wording:
        kept = lru_cache(size)(lambda _language, *arguments: words(*arguments))
        return cast(Wording, wraps(words)(lambda *arguments: kept(language(), *arguments)))

    return decorate


_phrase = per_language(8192)(gettext)


def translate(text: str, **details: object) -> Markup:
    """A template's `_`. Flask-Babel's own looks for its catalog again with every phrase."""
    safe = {name: escape(value) for name, value in details.items()}
    return Markup(_phrase(text) % safe)


@per_language(4096)
def cached_macro(macro: Callable[..., str], *arguments: Hashable) -> str:
    """For a macro that depends on its arguments alone, and is wanted again and again."""
    return macro(*arguments)


def language_choices() -> list[tuple[str, str, str]]:
    """Each language's code, its own name for itself, and this page's address in it."""
    asked = [pair for pair in request.args.items(multi=True) if pair[0] != "since"]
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
    response.set_cookie("language", str(chosen), _COOKIE_SECONDS, path=root(), samesite="Lax")
    return response

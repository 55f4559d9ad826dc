"""Each phone's language: the one that it chose, or else its browser's."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache, wraps
from typing import TypeVar, cast

from babel import Locale, UnknownLocaleError
from flask import g, request
from flask_babel import gettext
from markupsafe import Markup, escape
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from ..folders import folder
from .box import page_box

_CATALOGS = folder("translations").glob("*/LC_MESSAGES/messages.mo")
LANGUAGES = ("en", *sorted(catalog.parts[-3] for catalog in _CATALOGS))

Wording = TypeVar("Wording", bound=Callable[..., str])


def language() -> str:
    return str(g.get("language") or g.setdefault("language", _preferred()))


def _preferred() -> str:
    chosen = request.cookies.get("language", "")
    return chosen if chosen in LANGUAGES else _accepted(request.headers.get("Accept-Language"))


@lru_cache(256)
def _accepted(header: str | None) -> str:
    # By primary tag and in the browser's order: "de-AT, en" means German.
    wanted = (
        tag[:2].lower() for tag, quality in parse_accept_header(header, LanguageAccept) if quality
    )
    return next((tag for tag in wanted if tag in LANGUAGES), "en")


def region_locale() -> Locale:
    """The browser's own, such as es-MX or fr-FR, whichever language the pages are in."""
    for tag in request.accept_languages.values():
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(tag, sep="-")
    return Locale(language())


def per_language(size: int) -> Callable[[Wording], Wording]:
    """Caches wording that depends on its arguments, the language and the page's box alone."""

    def decorate(words: Wording) -> Wording:
        kept = lru_cache(size)(lambda _language, _box, *arguments: words(*arguments))
        return cast(Wording, wraps(words)(lambda *given: kept(language(), page_box(), *given)))

    return decorate


@lru_cache(8192)
def _phrase(_language: str, text: str) -> str:
    return str(gettext(text))


def translate(text: str, **details: object) -> Markup:
    """A template's `_`. Flask-Babel's own looks for its catalog again with every phrase."""
    safe = {name: escape(value) for name, value in details.items()}
    return Markup(_phrase(language(), text) % safe)


# A table of four keeps ten in use, and a process can follow 1,250 tables.
@per_language(16_384)
def cached_macro(macro: Callable[..., str], *arguments: Hashable) -> str:
    """For a macro that depends on its arguments alone, and is wanted again and again."""
    return macro(*arguments)

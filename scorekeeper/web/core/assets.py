"""Static files. Styles go inside the page, since a request for them would hold up its first paint.

Every other file is served under the release's fingerprint, so it is cached until it changes.
"""

import hashlib
import re
from functools import cache, lru_cache
from pathlib import Path

from flask import Flask, Response, abort
from markupsafe import Markup, escape

from ..folders import folder
from . import bundles
from .headers import nonce
from .urls import root

_GAME = "js/game/game.js"
# The modules that every page of a game has come in this file, so that a phone fetches them once.
_SHARED = "js/shared.js"
# A template links to a script by calling `script`, or by setting the `module` of a game's page.
_LINKING = re.compile(r"\bscript\(.*|\bset [\w, ]*\bmodule\b.*")
# Python's own guesses come from the Windows registry, where .js is often text/plain.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}


@cache
def files() -> dict[str, bytes]:
    static = folder("static")
    paths = sorted(path for path in static.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(static).as_posix(): path.read_bytes() for path in paths}


@cache
def _survey() -> tuple[str, str]:
    """One reading of the templates gives the release, and their lines that link to scripts."""
    templates = [path.read_bytes() for path in sorted(folder("templates").rglob("*.*"))]
    catalogs = [path.read_bytes() for path in sorted(folder("translations").rglob("*.mo"))]
    fingerprint = hashlib.sha256(b"".join([*files().values(), *templates, *catalogs]))
    linking = _LINKING.findall(b"\n".join(templates).decode())
    return fingerprint.hexdigest()[:10], "\n".join(linking)


def release() -> str:
    """Changes whenever a static file, a template or a translation does."""
    return _survey()[0]


def init_app(app: Flask) -> None:
    app.add_url_rule("/static/<fingerprint>/<path:name>", "static", _serve)


def asset(name: str) -> str:
    return f"{root()}static/{release()}/{name}"


def _serve(fingerprint: str, name: str) -> Response:
    if name not in files() and name != _SHARED:
        abort(404)
    body = _bundle(name) if name.startswith("js/") else files()[name]
    response = Response(body, mimetype=_TYPES[Path(name).suffix])
    if fingerprint == release():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


def _read(name: str) -> str:
    return files()[name].decode()


@cache
def _modules(name: str) -> list[str]:
    return bundles.graph(name, _read)


@cache
def _bundle(name: str) -> str:
    if name == _SHARED:
        return bundles.definitions(_modules(_GAME), _read)
    own, first = _modules(name), ""
    if _GAME in own:
        own = [module for module in own if module not in _modules(_GAME)]
        first = f'import "{"../" * name.count("/")}{_SHARED}";\n'
    return first + bundles.definitions(own, _read) + bundles.running(name, _read)


@cache
def fetched() -> list[str]:
    """The files that a page can ask for. Any other module is inside one of these."""
    links = _survey()[1]
    scripts = [name for name in files() if name.startswith("js/") and f'"{name[3:-3]}"' in links]
    others = [name for name in files() if not name.startswith(("js/", "css/", "worker/"))]
    return [_SHARED, *scripts, *others]


def styles(*names: str) -> Markup:
    return Markup('<style nonce="{}">{}</style>').format(nonce(), _css(names))


@cache
def _css(names: tuple[str, ...]) -> Markup:
    return Markup("".join(bundles.bare(_read(f"css/{name}.css")) for name in names))


def early_script(name: str) -> Markup:
    """Inside the page, so that it has run before anything can be tapped."""
    return Markup('<script nonce="{}">{}</script>').format(nonce(), _bare(name))


@cache
def _bare(name: str) -> Markup:
    return Markup(bundles.bare(_read(f"js/{name}.js")))


def inline_script(name: str) -> Markup:
    """A small module inside the page, which is then whole after one request."""
    source = Markup(_bundle(f"js/{name}.js"))
    return Markup('<script type="module" nonce="{}">{}</script>').format(nonce(), source)


def script(name: str) -> Markup:
    """A module with all that it imports, in at most two files that are fetched together."""
    return _script(asset(""), f"js/{name}.js")


@lru_cache(maxsize=256)
def _script(static: str, name: str) -> Markup:
    tags = f'<script type="module" src="{escape(static + name)}"></script>'
    if _GAME in _modules(name):
        tags += f'<link rel="modulepreload" href="{escape(static + _SHARED)}">'
    return Markup(tags)

"""Static files. Styles go inside the page, since a request for them would hold up its first paint.

Every other file is served under the release's fingerprint, so it is cached until it changes.
"""

import hashlib
import re
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import urljoin

from flask import Flask, Response, abort
from markupsafe import Markup, escape

from ..folders import folder
from .headers import nonce
from .urls import root

_IMPORT = re.compile(r'^(?:import|\}) .*"(\..+)";', re.M)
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
def release() -> str:
    """Changes whenever a static file, a template or a translation does."""
    pages = sorted([*folder("templates").rglob("*.*"), *folder("translations").rglob("*.mo")])
    content = [*files().values(), *(path.read_bytes() for path in pages)]
    return hashlib.sha256(b"".join(content)).hexdigest()[:10]


def init_app(app: Flask) -> None:
    app.add_url_rule("/static/<fingerprint>/<path:name>", "static", _serve)


def asset(name: str) -> str:
    return f"{root()}static/{release()}/{name}"


def _serve(fingerprint: str, name: str) -> Response:
    if name not in files():
        abort(404)
    response = Response(files()[name], mimetype=_TYPES[Path(name).suffix])
    if fingerprint == release():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


def styles(*names: str) -> Markup:
    return Markup('<style nonce="{}">{}</style>').format(nonce(), _css(names))


@cache
def _css(names: tuple[str, ...]) -> Markup:
    return Markup("".join(files()[f"css/{name}.css"].decode() for name in names))


def early_script(name: str) -> Markup:
    """Inside the page, so that it has run before anything can be tapped."""
    return Markup('<script nonce="{}">{}</script>').format(nonce(), _bare(name))


@cache
def _bare(name: str) -> Markup:
    """Without its indents and comment lines, since every page carries it."""
    lines = map(str.strip, files()[f"js/{name}.js"].decode().splitlines())
    return Markup("\n".join(line for line in lines if line and not line.startswith(("//", "/**"))))


def script(name: str) -> Markup:
    """A module, with a preload for each that it imports, so that they all arrive together."""
    return _script(asset(""), name)


@lru_cache(maxsize=256)
def _script(static: str, name: str) -> Markup:
    own, *others = (escape(static + module) for module in modules(f"js/{name}.js"))
    preloads = "".join(f'<link rel="modulepreload" href="{other}">' for other in others)
    return Markup(f'<script type="module" src="{own}"></script>{preloads}')


def modules(first: str) -> list[str]:
    """A module and all that it imports, however indirectly."""
    found = [first]
    for module in found:
        for path in _IMPORT.findall(files()[module].decode()):
            if (other := urljoin(module, path)) not in found:
                found.append(other)
    return found

"""The page that installs the app, and what a browser needs to put that page on the home screen."""

import base64
import hashlib
import json
import math
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Flask, render_template_string
from flask_babel import gettext as _
from markupsafe import Markup

from scorekeeper.games.core.host import Host
from scorekeeper.store.models import db
from scorekeeper.web.app import create_app
from scorekeeper.web.core import assets, bundles
from scorekeeper.web.text.language import LANGUAGES

HERE = Path(__file__).parent
STYLES = ("core/base", "core/cards", "core/hero")
# They become one script, so each comes after those that it imports.
MODULES = ("../worker/storage.js", "screen.js", "rescue.js", "home-screen.js", "install.js")
_IMPORT = re.compile(r'^import [^;]*";$', re.M)


def write_first_page(site: Path, download_bytes: int) -> None:
    with TemporaryDirectory() as scratch:
        app = create_app(Host(f"sqlite:///{scratch}/games.sqlite3", other_phones=False))
        page = _page(app, math.ceil(download_bytes / 1e6))
        (site / "index.html").write_text(page, encoding="utf-8")
        _write_manifest(app, site)
        with app.app_context():
            db.engine.dispose()


def _page(app: Flask, megabytes: int) -> str:
    shared = "".join(assets.files()[f"css/{name}.css"].decode() for name in STYLES)
    inline = {
        "styles": _bare(shared + _read("page.css")),
        "classic": _bare(_read("any-browser.js")),
        "module": _bare(_IMPORT.sub("", "\n".join(map(_read, MODULES)))),
    }
    hashes = {name: _allowing(text) for name, text in inline.items()}
    advice = [_without_scripts(app, code) for code in LANGUAGES]
    screens = [
        _screen(app, code, megabytes=megabytes, without_scripts=advice) for code in LANGUAGES
    ]
    with app.test_request_context():
        return render_template_string(_read("page.html"), screens=screens, hashes=hashes, **inline)


def _screen(app: Flask, language: str, **facts: object) -> Markup:
    with app.test_request_context(headers={"Accept-Language": language}):
        return Markup(render_template_string(_read("screen.html"), **facts))


def _without_scripts(app: Flask, language: str) -> tuple[str, str]:
    with app.test_request_context(headers={"Accept-Language": language}):
        return language, _("The app needs JavaScript. Turn it on in the browser's settings.")


def _write_manifest(app: Flask, site: Path) -> None:
    """The app's own, with relative addresses. Once installed, the app answers for these files."""
    manifest = app.test_client().get("/manifest.webmanifest").get_json()
    # An id cannot be relative to the site's folder. Without one, it is the start_url.
    manifest.pop("id", None)
    relative = json.dumps(manifest).replace('"/', '"./')
    (site / "manifest.webmanifest").write_text(relative, encoding="utf-8")
    for name, content in assets.files().items():
        if name.startswith("icons/"):
            icon = site / "static" / assets.release() / name
            icon.parent.mkdir(parents=True, exist_ok=True)
            icon.write_bytes(content)


def _read(name: str) -> str:
    return (HERE / name).read_text(encoding="utf-8")


def _bare(source: str) -> Markup:
    return Markup(bundles.bare(source))


def _allowing(inline: str) -> Markup:
    return Markup(f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'")

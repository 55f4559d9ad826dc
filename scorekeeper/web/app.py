"""The app factory."""

from collections.abc import Callable, MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment
from flask_compress import Compress
from flask_wtf import CSRFProtect

from ..games import runtime
from . import (
    access,
    assets,
    board,
    checker,
    device,
    entry,
    errors,
    files,
    headers,
    home,
    invite,
    joining,
    language,
    limits,
    lists,
    more,
    offline,
    pages,
    play,
    play_setup,
    players,
    records,
    reference,
    replay,
    seats,
    setup,
    story,
    words,
)

FEATURES = (
    home,
    setup,
    board,
    entry,
    players,
    more,
    invite,
    joining,
    reference,
    checker,
    lists,
    story,
    records,
    play_setup,
    play,
    seats,
    replay,
    files,
    offline,
)


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Every import in a template compares these, which is slow with Jinja's own ChainMap.
        return {**self.globals, **(d or {})}


def create_app(
    database_url: str,
    secret: str | None = None,
    public_url: str | None = None,
    phone_url: Callable[[], str] | None = None,
) -> Flask:
    """`phone_url` tells where phones reach this server, for links that are made at localhost."""
    app = Flask("scorekeeper", static_folder=None, template_folder=assets.folder("templates"))
    app.jinja_environment = Templates
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    identity = runtime.set_up(app, database_url)
    app.config.update(
        SECRET_KEY=secret or identity.secret,
        SESSION_COOKIE_NAME=identity.cookie,
        FORMER_COOKIE_NAME=identity.former_cookie,
        PUBLIC_URL=public_url,
        PHONE_URL=phone_url,
        # A token that expired would do so an hour into a game, or when the clock is set back.
        WTF_CSRF_TIME_LIMIT=None,
        # That check needs a Referer, and addresses here must stay out of that header.
        WTF_CSRF_SSL_STRICT=False,
    )
    Compress(app)
    for part in (device, language, headers, assets, limits, access, pages, words, errors):
        part.init_app(app)
    CSRFProtect(app)
    for feature in FEATURES:
        app.register_blueprint(feature.blueprint)
    return app

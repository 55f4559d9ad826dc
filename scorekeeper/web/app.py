"""The app factory."""

from collections.abc import Callable

from flask import Flask
from flask_compress import Compress
from flask_wtf import CSRFProtect

from ..games import runtime
from ..games.game_file import MAX_FILE_BYTES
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


def create_app(
    database_url: str,
    secret: str | None = None,
    public_url: str | None = None,
    phone_url: Callable[[], str] | None = None,
) -> Flask:
    """`phone_url` tells where phones reach this server, for links that are made at localhost."""
    app = Flask("scorekeeper", static_folder=None, template_folder=assets.folder("templates"))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    stored_secret = runtime.set_up(app, database_url)
    app.config.update(
        SECRET_KEY=secret or stored_secret,
        PUBLIC_URL=public_url,
        PHONE_URL=phone_url,
        MAX_CONTENT_LENGTH=MAX_FILE_BYTES + 10_000,
        MAX_FORM_MEMORY_SIZE=100_000,
        # A token that expired would do so an hour into a game.
        WTF_CSRF_TIME_LIMIT=None,
        # That check needs a Referer, and addresses here must stay out of that header.
        WTF_CSRF_SSL_STRICT=False,
    )
    Compress(app)
    CSRFProtect(app)
    for part in (device, language, headers, assets, limits, access, pages, words, errors):
        part.init_app(app)
    for feature in FEATURES:
        app.register_blueprint(feature.blueprint)
    return app

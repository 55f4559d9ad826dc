"""The app factory."""

from flask import Flask
from flask_wtf import CSRFProtect

from scorekeeper.games.core.host import Host
from scorekeeper.games.core.runtime import Runtime
from scorekeeper.store import database

from . import home, templating
from .big_screen import views as big_screen
from .book import cover, files, paper, records, sharing, sheet_csv, spreadsheets
from .checker import views as checker
from .core import (
    access,
    assets,
    device,
    errors,
    headers,
    language_switch,
    limits,
    offline,
    responses,
    urls,
)
from .folders import folder
from .game import heading, invite, join, menu
from .lists import views as lists
from .play import fixed, replay, seats
from .play import views as play
from .reference import views as reference
from .scoring import adjusting, board, entry, players
from .setup import digital, real_cards
from .story import views as story

PARTS = (templating, device, language_switch, headers, assets, limits, access, responses, errors)
FEATURES = (
    home,
    real_cards,
    board,
    big_screen,
    entry,
    players,
    adjusting,
    menu,
    heading,
    invite,
    join,
    reference,
    checker,
    lists,
    story,
    records,
    cover,
    sharing,
    digital,
    play,
    seats,
    replay,
    fixed,
    files,
    sheet_csv,
    paper,
    spreadsheets,
    offline,
)


def create_app(host: Host) -> Flask:
    app = urls.App("scorekeeper", static_folder=None, template_folder=folder("templates"))
    app.extensions.update(host=host, games=Runtime())
    database.connect(app, host.database_url, host.journal_mode)
    with app.app_context():
        identity = database.migrate()
    app.config.update(
        SECRET_KEY=host.secret or identity.secret,
        SESSION_COOKIE_NAME=identity.cookie,
        FORMER_COOKIE_NAME=identity.former_cookie,
        # A token that expired would do so an hour into a game, or when the clock is set back.
        WTF_CSRF_TIME_LIMIT=None,
        # That check needs a Referer, and addresses here must stay out of that header.
        WTF_CSRF_SSL_STRICT=False,
    )
    for part in PARTS:
        part.init_app(app)
    CSRFProtect(app)
    for feature in FEATURES:
        app.register_blueprint(feature.blueprint)
    return app

"""The app without its shell: `flask --app scorekeeper.server.plain run`. Pages then poll."""

import os

from flask import Flask

from ..games.pacer import Pacer
from ..web import app as web
from .folder import sqlite_url


def create_app() -> Flask:
    app = web.create_app(os.getenv("SCOREKEEPER_DATABASE_URL") or sqlite_url(None))
    Pacer(app).start()
    return app

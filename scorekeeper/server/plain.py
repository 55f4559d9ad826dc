"""The app without its shell: `flask --app scorekeeper.server.plain run`. Pages then poll."""

import atexit
import os
from contextlib import ExitStack
from pathlib import Path

from flask import Flask
from werkzeug.serving import is_running_from_reloader

from scorekeeper.games.digital.pacer import Pacer
from scorekeeper.store.database import sqlite_file
from scorekeeper.web import app as web

from . import folder
from .keeper import inspect, keeping


def create_app() -> Flask:
    url = os.getenv("SCOREKEEPER_DATABASE_URL")
    if not url:
        data_dir = os.getenv("SCOREKEEPER_DATA_DIR")
        default = folder.data_file(Path(data_dir) if data_dir else None)
        folder.make(default)
        url = folder.sqlite_url(default)
    # Under --debug, the process that watches the source has made an app too, and keeps the file.
    file = None if is_running_from_reloader() else sqlite_file(url)
    with ExitStack() as stack:
        if file:
            stack.enter_context(folder.held(file, "Flask's own server is running on these games"))
            inspect(file)
        app = web.create_app(url, os.getenv("SCOREKEEPER_SECRET"))
        if file:
            stack.enter_context(keeping(app, file))
        pacer = Pacer(app)
        pacer.start()
        stack.callback(pacer.stop)
        atexit.register(stack.pop_all().close)
    return app

"""The app without its shell: `flask --app scorekeeper.server.plain run`. Pages then poll."""

import atexit
import os
from contextlib import ExitStack
from pathlib import Path

from flask import Flask
from werkzeug.serving import is_running_from_reloader

from scorekeeper.store.database import sqlite_file

from . import folder
from .host import ServerHost
from .keeper import inspect, keeping
from .ticker import Ticker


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
        host = ServerHost(url, os.getenv("SCOREKEEPER_SECRET"))
        app = host.create_app()
        if file:
            stack.enter_context(keeping(app, file))
        ticker = Ticker(app, host.due)
        ticker.start()
        stack.callback(ticker.stop)
        atexit.register(stack.pop_all().close)
    return app

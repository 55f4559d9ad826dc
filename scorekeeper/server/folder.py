"""Where the games are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL

DATABASE_FILE = "scorekeeper.sqlite3"


def sqlite_url(data_dir: Path | None) -> str:
    """Make the folder and the file, private to this user. Raises OSError if it cannot."""
    folder = (data_dir or user_data_path("scorekeeper", appauthor=False)).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.close(os.open(folder / DATABASE_FILE, os.O_RDWR | os.O_CREAT, 0o600))
    return URL.create("sqlite", database=str(folder / DATABASE_FILE)).render_as_string()

"""Where the templates, static files and translations are."""

from importlib.resources import files
from pathlib import Path

_PACKAGE = Path(str(files("scorekeeper")))


def folder(name: str) -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name

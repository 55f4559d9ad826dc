"""The licences of what the site carries."""

from importlib.metadata import Distribution
from pathlib import Path

from .libraries import licences


def notices(needed: list[Distribution], pyodide: Path) -> str:
    return "\n\n".join(
        "\n\n".join([f"{library.name} {library.version}", *licences(library)]) for library in needed
    )

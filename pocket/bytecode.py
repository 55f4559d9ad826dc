"""Compiles ahead, so that a phone need not. It runs in Pyodide, whose bytecode it must match."""

import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# For a console, a debugger or a network, none of which a phone's Python has.
UNUSED = ("_pyrepl/", "doctest", "pdb", "pydoc", "unittest/", "xmlrpc/", "_pydecimal", "imaplib")


def _compiled(source: bytes, name: str) -> bytes:
    """Without docstrings. A file with no source beside it needs no time in its header."""
    code = compile(source, name, "exec", optimize=2, dont_inherit=True)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _compile_folder(folder: Path) -> None:
    for source in sorted(folder.rglob("*.py")):
        # Alembic looks for migrations by their suffix.
        if "migrations" not in source.parts:
            name = str(source.relative_to(folder))
            source.with_suffix(".pyc").write_bytes(_compiled(source.read_bytes(), name))
            source.unlink()


def libraries() -> None:
    _compile_folder(Path("/kept/libraries"))
    [stdlib] = [path for path in sys.path if path.endswith(".zip")]
    with zipfile.ZipFile(stdlib) as sources, zipfile.ZipFile("/kept/stdlib.zip", "w") as compiled:
        for name in sorted(sources.namelist()):
            if name.endswith(".py") and not name.startswith(UNUSED):
                compiled.writestr(zipfile.ZipInfo(f"{name}c"), _compiled(sources.read(name), name))


def app() -> None:
    _compile_folder(Path("/app"))
    sys.path[:0] = ["/app", "/kept/libraries"]
    from scorekeeper.pocket.host import Pocket

    templates = Pocket("/tmp/games.sqlite3", "https://phone/", "/app/compiled").app.jinja_env
    for name in templates.list_templates():
        templates.get_template(name)

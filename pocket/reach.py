"""Which compiled files a phone can need. A file goes only if it is named here and never imported.

So a new library arrives whole, and brings back whatever it imports, even inside a function.
"""

import json
from collections.abc import Iterator
from pathlib import Path, PurePath

# Nothing loads these but an import statement. A module that C code or a plug-in system loads by
# name, such as an encoding or SQLite's dialect, does not belong here.
SPARE = {
    *("_pydecimal", "_pyio", "_pyrepl", "bdb", "cProfile", "cmd", "compileall"),
    *("concurrent.futures.process", "concurrent.interpreters", "doctest", "filecmp", "fileinput"),
    *("http.cookiejar", "imaplib", "logging.config", "logging.handlers", "mailbox", "modulefinder"),
    *("multiprocessing", "optparse", "pdb", "pickletools", "poplib", "profile", "pstats", "pyclbr"),
    *("pydoc", "shelve", "smtplib", "symtable", "tabnanny", "tarfile", "trace", "unittest", "wave"),
    *("wsgiref", "xml", "xmlrpc", "zipapp"),
    *("alembic.testing", "babel.messages", "mako.ext", "mako.testing"),
    *("charset_normalizer.__main__", "charset_normalizer.cli", "dateutil.rrule"),
    *("dateutil.zoneinfo", "defusedxml.lxml", "defusedxml.xmlrpc"),
    *("pydantic.experimental", "pydantic.mypy", "pydantic.v1"),
    *("sqlalchemy.dialects.mssql", "sqlalchemy.dialects.mysql", "sqlalchemy.dialects.oracle"),
    *("sqlalchemy.ext", "sqlalchemy.testing", "werkzeug.debug", "werkzeug.middleware"),
}
# Imports inside functions that a phone never calls.
NOT_FOLLOWED = {
    "_sitebuiltins": "pydoc",  # help()
    "concurrent.futures": "concurrent.futures.process",  # a browser has no processes
    "decimal": "_pydecimal",  # for a Python built without the C one
    "defusedxml": "defusedxml.xmlrpc",  # defuse_stdlib()
    "pydantic._internal._generate_schema": "pydantic.v1",  # a warning about old models
    "pytz": "doctest",
    "shutil": "tarfile",  # make_archive()
    "site": "_pyrepl",  # the console
    "werkzeug.serving": "werkzeug.debug",
}
_IMPORTS = "imports.json"


def _module(file: PurePath) -> str:
    return ".".join(file.with_suffix("").parts).removesuffix(".__init__")


def _with_packages(module: str) -> Iterator[str]:
    while module:
        yield module
        module = module.rpartition(".")[0]


def _is_spare(module: str) -> bool:
    return not SPARE.isdisjoint(_with_packages(module))


def reached(*folders: Path) -> set[str]:
    """From the lists of imports that bytecode.py left in these folders."""
    imports = {
        _module(PurePath(file)): names
        for folder in folders
        for file, names in json.loads((folder / _IMPORTS).read_bytes()).items()
    }
    queue = [module for module in imports if not _is_spare(module)]
    found = set(queue)
    for module in queue:
        for names in map(set, map(_with_packages, imports[module])):
            if NOT_FOLLOWED.get(module) not in names:
                queue += (new := (names & imports.keys()) - found)
                found |= new
    return found


def needed_files(folder: Path, modules: set[str]) -> list[Path]:
    """A package's data stays or goes with it."""

    def is_needed(file: PurePath) -> bool:
        if file.suffix == ".pyc":
            return not _is_spare(_module(file)) or _module(file) in modules
        return modules >= SPARE.intersection(_with_packages(_module(file)))

    files = {*filter(Path.is_file, folder.rglob("*"))} - {folder / _IMPORTS}
    return sorted(file for file in files if is_needed(file.relative_to(folder)))

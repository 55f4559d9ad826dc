"""The app's libraries, at their pinned versions, cut down to what a phone can use."""

import pickle
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path, PurePath
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scorekeeper.web.text.language import LANGUAGES

SERVER_ONLY = {"filelock", "flask-compress", "httptools", "ifaddr", "limits", "platformdirs"}
SERVER_ONLY |= {"tqdm", "uvicorn"}
# dateutil asks for it, but dates are read without their time zones.
LEFT_OUT = SERVER_ONLY | {"tzdata"}
# The others work as plain Python, without their compiled parts.
COMPILED = "pydantic-core"
PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
# Data that the app never asks for. reach.py works out which modules it needs.
UNUSED = ("alembic/templates", "pytz/zoneinfo", "wtforms/locale")
# Babel's names for money, units and time zones. It reads all of a language for the first page.
UNUSED_WORDS = {"currency_names", "currency_names_plural", "meta_zones", "time_zones"}
UNUSED_WORDS |= {"interval_formats", "unit_display_names"}


def needed(root: Path) -> list[Distribution]:
    """The project's dependencies and theirs, as they are installed here."""
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = list(project["dependencies"])
    found: dict[str, Distribution] = {}
    in_pyodide = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
    in_pyodide |= {"platform_machine": "wasm32", "python_version": "3.14"}
    for requirement in map(Requirement, wanted):
        name, marker = canonicalize_name(requirement.name), requirement.marker
        if name not in {*LEFT_OUT, *found} and (not marker or marker.evaluate(in_pyodide)):
            found[name] = distribution(name)
            wanted += found[name].requires or []
    return [found[name] for name in sorted(found)]


def gather(libraries: list[Distribution], folder: Path) -> None:
    for library in libraries:
        if canonicalize_name(library.name) == COMPILED:
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
            only_it = ["--no-deps", "--no-compile", "--only-binary=:all:", "--target", str(folder)]
            subprocess.run(
                [*pip, *only_it, *PLATFORM, f"{COMPILED}=={library.version}"], check=True
            )
            continue
        for file in filter(_is_used, library.files or ()):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(str(file.locate()), folder / file)
    for record in folder.glob("*.dist-info"):
        shutil.rmtree(record)
    for locale in folder.glob("babel/locale-data/*.dat"):
        cut = _used_words if locale.stem in ("root", *LANGUAGES) else _numbers_only
        locale.write_bytes(pickle.dumps(cut(pickle.loads(locale.read_bytes())), protocol=4))


def _is_used(file: PurePath) -> bool:
    path = file.as_posix()
    other = file.suffix in (".pyc", ".pyd", ".pyi", ".so", ".c", ".pyx") or path.startswith("..")
    return not other and not path.startswith(UNUSED)


def _used_words(data: dict[str, Any]) -> dict[str, Any]:
    units = data["unit_patterns"]
    data["unit_patterns"] = {unit: units[unit] for unit in units if unit.startswith("duration-")}
    return {key: words for key, words in data.items() if key not in UNUSED_WORDS}


def _numbers_only(data: dict[str, Any]) -> dict[str, Any]:
    """A CSV's separator follows the phone's region, whichever language the pages are in."""
    return {"number_symbols": {"latn": data.get("number_symbols", {}).get("latn", {})}}


def licences(library: Distribution) -> Iterator[str]:
    for file in library.files or ():
        if file.name.upper().startswith(("LICENSE", "LICENCE", "COPYING", "NOTICE")):
            yield file.read_text(encoding="utf-8")

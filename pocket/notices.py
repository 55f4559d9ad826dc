"""The licences of what the site carries."""

import json
import tomllib
from collections.abc import Iterator
from importlib.metadata import Distribution
from pathlib import Path

from packaging.utils import canonicalize_name

from .libraries import COMPILED, licences

ROOT = Path(__file__).parent.parent
TEXTS = ROOT / "pocket" / "licenses"
_RULE = "=" * 80
_CLDR = "Its locale data is from the Unicode CLDR, under the Unicode licence below."
_CRATES = """\
These are the crates that its wheel lists, with some that serve only to build it, and Rust's
standard library (MIT OR Apache-2.0). Each is the copyright of its authors. The MIT and Apache
licences follow the list. Zlib's is given under CPython, and Unicode's under babel."""


def notices(needed: list[Distribution], pyodide: Path) -> str:
    sections = [
        _section("Phase 10 Scorekeeper", _read(ROOT / "LICENSE")),
        _section("Idiomorph", _read(ROOT / "static" / "vendor" / "idiomorph-LICENSE.txt")),
        *_runtime(json.loads(_read(pyodide / "package.json"))["version"]),
        *(section for library in needed for section in _library(library)),
    ]
    # A static host names no encoding for a text file, and browsers then go by this mark.
    return "\N{BYTE ORDER MARK}" + "\n\n".join(sections)


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def _section(title: str, *texts: str) -> str:
    body = "\n\n".join(text.strip("\n") for text in texts if text)
    return f"{_RULE}\n{title}\n{_RULE}\n\n{body}\n"


def _runtime(version: str) -> Iterator[str]:
    listed = tomllib.loads(_read(TEXTS / "runtime.toml"))
    if listed["pyodide"] != version:
        raise SystemExit(f"Bring pocket/licenses/runtime.toml up to date for Pyodide {version}.")
    for part in listed["part"]:
        texts = (_read(TEXTS / f"{name}.txt") for name in part.get("texts", ()))
        yield _section(part["name"].format(version=version), part.get("note", ""), *texts)


def _library(library: Distribution) -> Iterator[str]:
    name, texts = canonicalize_name(library.name), list(licences(library))
    if not texts:
        raise SystemExit(f"{library.name} carries no licence, so it cannot be published.")
    yield _section(f"{library.name} {library.version}", _CLDR if name == "babel" else "", *texts)
    if name == COMPILED:
        terms = (_read(TEXTS / f"{licence}.txt") for licence in ("MIT", "Apache-2.0"))
        yield _section(f"Rust crates in {library.name}", _CRATES, *_crates(library), *terms)


def _crates(library: Distribution) -> Iterator[str]:
    bills = [file for file in library.files or () if file.name.endswith(".cyclonedx.json")]
    if not bills:
        raise SystemExit(f"{library.name} does not list its Rust crates, whose licences are due.")
    for crate in json.loads(bills[0].read_text(encoding="utf-8"))["components"]:
        terms = " AND ".join(licence["expression"] for licence in crate["licenses"])
        source = [link["url"] for link in crate["externalReferences"] if link["type"] == "vcs"]
        title = f"{crate['name']} {crate['version']}: {terms}"
        yield "\n  ".join(filter(None, [title, crate.get("author"), *source]))

"""Writes the static site."""

import gzip
import json
import shutil
import subprocess
from collections.abc import Mapping
from importlib.metadata import Distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from scorekeeper.web.text.language import LANGUAGES

from . import libraries
from .first_page import write_first_page
from .notices import notices
from .packs import fingerprint, pack, write_parts, zipped
from .reach import needed_files, reached

HERE = Path(__file__).parent
ROOT = HERE.parent
PYODIDE = ROOT / "node_modules" / "pyodide"
_BYTES = "application/octet-stream"
# Roughly, gzipped. The first page states the download's size, and is written before the worker.
_WORKER_BYTES = 350_000


def build(folder: Path, source: Path = ROOT) -> int:
    """From the app in `source`. Returns its `download_bytes`."""
    needed = libraries.needed(ROOT)
    kept = _compiled_libraries(needed)
    with TemporaryDirectory() as scratch:
        site, parts = Path(scratch, "site"), Path(scratch, "site", "parts")
        stdlib, others = kept / "stdlib", kept / "libraries"
        app = _compiled_app(source, Path(scratch, "app"), kept)
        modules = reached(stdlib, others, app)
        contents = {
            "runtime": ((PYODIDE / "pyodide.asm.wasm").read_bytes(), "application/wasm"),
            "stdlib": (zipped(stdlib, needed_files(stdlib, modules)), _BYTES),
            "libraries": (pack(others, needed_files(others, modules)), _BYTES),
            "app": (pack(app, needed_files(app, modules)), _BYTES),
        }
        packs = {name: write_parts(data, parts, kind) for name, (data, kind) in contents.items()}
        write_first_page(site, sum(part.stat().st_size for part in parts.iterdir()) + _WORKER_BYTES)
        (site / "licenses.txt").write_text(notices(needed, PYODIDE), encoding="utf-8")
        _write_worker(site, packs)
        _replace(folder, site)
    return download_bytes(folder)


def download_bytes(site: Path) -> int:
    """What a phone downloads from a host that gzips."""
    files = filter(Path.is_file, site.rglob("*"))
    return sum(len(gzip.compress(file.read_bytes(), compresslevel=6)) for file in files)


def _replace(folder: Path, site: Path) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / "worker.js").is_file():
        raise SystemExit(f"{folder} holds other files, so it was left alone.")
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(site, folder)


def _in_pyodide(job: str, **mounts: Path) -> None:
    folders = json.dumps({f"/{name}": str(folder) for name, folder in mounts.items()})
    subprocess.run(["node", HERE / "in_pyodide.mjs", job, folders], check=True)


def _compiled_libraries(needed: list[Distribution]) -> Path:
    """They take most of a build's time and seldom change, so they are kept for the next."""
    recipe = [HERE / "libraries.py", HERE / "bytecode.py", HERE / "in_pyodide.mjs"]
    recipe += [PYODIDE / "package.json"]
    versions = repr([LANGUAGES, *((each.name, each.version) for each in needed)])
    cache = ROOT / "node_modules" / ".cache"
    kept = cache / f"pocket-{fingerprint(versions.encode(), *map(Path.read_bytes, recipe))}"
    if not kept.exists():
        cache.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=cache) as scratch:
            draft = Path(scratch, "kept")
            libraries.gather(needed, draft / "libraries")
            _in_pyodide("libraries", kept=draft)
            try:
                draft.rename(kept)
            except OSError:
                # Another build may have got there first, with the same files.
                if not kept.exists():
                    raise
    return kept


def _compiled_app(source: Path, folder: Path, kept: Path) -> Path:
    left_out = shutil.ignore_patterns("__pycache__", "*.po", "*.ts", "cli", "server", "__main__.py")
    for name in ("scorekeeper", "templates", "static"):
        shutil.copytree(source / name, folder / name, ignore=left_out)
    _in_pyodide("app", app=folder, kept=kept)
    return folder


def _write_worker(site: Path, packs: Mapping[str, object]) -> None:
    """Its modules go in a folder named for the release, so no cache can mix two releases."""
    modules = {path.name: path.read_bytes() for path in sorted(HERE.glob("worker/*.js"))}
    # Not every host knows that .mjs is JavaScript.
    modules |= {f"{n}.js": (PYODIDE / f"{n}.mjs").read_bytes() for n in ("pyodide", "pyodide.asm")}
    pages = [(site / name).read_bytes() for name in ("index.html", "licenses.txt")]
    release = fingerprint(json.dumps(packs).encode(), *modules.values(), *pages)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    plan = {"release": release, "lock": json.dumps(lock), "packs": packs}
    modules["plan.js"] = f"export const plan = {json.dumps(plan)};\n".encode()
    (site / release).mkdir()
    for name, content in modules.items():
        (site / release / name).write_bytes(content)
    (site / "worker.js").write_text(f'import "./{release}/main.js";\n')

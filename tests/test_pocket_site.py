"""What `make pocket` publishes."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest

import pocket.site
from pocket.libraries import needed
from pocket.notices import notices
from pocket.site import PYODIDE
from tests.support.checkout import ROOT
from tests.support.databases import need
from tests.support.pocket import built_once, packs_of, unzipped_pack

IN_THE_RUNTIME = "Pyodide CPython Emscripten musl SQLite zlib bzip2 xz zstd libffi mpdecimal expat"


@pytest.fixture
def site(tmp_path_factory):
    return built_once(tmp_path_factory)


def test_everything_that_is_shipped_has_its_licence(site, tmp_path):
    text = (site / "licenses.txt").read_text(encoding="utf-8-sig")
    titles = " ".join(re.findall(r"(?m)^={80}\n(.*)\n={80}$", text))
    shipped = [f"{library.name} {library.version}" for library in needed(ROOT)]
    for name in ["Scorekeeper", "Idiomorph", "HACL*", *IN_THE_RUNTIME.split(), *shipped]:
        assert name in titles
    for words in ("github.com/pyodide/pyodide", "UNICODE LICENSE", "\njiter ", "Apache License"):
        assert words in text

    (tmp_path / "METADATA").write_text("Name: unlicensed\nVersion: 1\n")
    with pytest.raises(SystemExit, match="unlicensed carries no licence"):
        notices([PathDistribution(tmp_path)], PYODIDE)


def test_the_site_holds_no_path_of_the_machine_that_built_it(site):
    contents = {file.name: file.read_bytes() for file in site.rglob("*") if file.is_file()}
    contents |= {name: unzipped_pack(site, name) for name in packs_of(site)}
    for folder in (
        ROOT / "scorekeeper",
        ROOT / "templates",
        PYODIDE.resolve(),
        Path(sys.prefix) / "lib",
    ):
        assert [name for name, content in contents.items() if bytes(folder) in content] == []


def test_of_two_builds_at_once_the_slower_uses_the_others_libraries(tmp_path, monkeypatch):
    need(PYODIDE.is_dir(), "The pocket edition needs Node.js and npm.")
    (tmp_path / "node_modules").mkdir()
    builds = []

    def compile_while_another_build_runs(_job, kept):
        builds.append(kept)
        (kept / "stdlib").mkdir(parents=True)
        if len(builds) == 1:
            pocket.site._compiled_libraries([])

    monkeypatch.setattr(pocket.site, "ROOT", tmp_path)
    monkeypatch.setattr(pocket.site, "_in_pyodide", compile_while_another_build_runs)
    kept = pocket.site._compiled_libraries([])
    assert len(builds) == 2
    assert list(kept.parent.rglob("*")) == [kept, kept / "stdlib"]


def test_make_says_that_it_needs_node_before_it_sets_anything_up(tmp_path):
    make = need(shutil.which("make"), "This test needs make.")
    settings = {"cwd": tmp_path, "env": {"PATH": str(tmp_path)}, "text": True}
    command = [make, "-f", ROOT / "Makefile", "pocket"]
    refused = subprocess.run(command, capture_output=True, check=False, **settings)
    assert refused.returncode != 0
    assert "built with Node.js and npm" in refused.stderr
    assert list(tmp_path.iterdir()) == []

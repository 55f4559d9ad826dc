"""Installed as a user would, and run far from the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest

from tests.support.checkout import ROOT
from tests.support.databases import need
from tests.support.person import Person
from tests.support.servers import Server

OLD_PYTHON = f"""#!{sys.executable}
import sys
sys.version_info = (3, 9, 6)
print("Python 3.9.6") if sys.argv[1] == "--version" else exec(sys.argv[2])
"""


def run(*command, cwd):
    subprocess.run(list(map(str, command)), cwd=cwd, check=True, capture_output=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_scores_a_game(source, tmp_path, database_url):
    clone = tmp_path / "clone"
    unwanted = shutil.ignore_patterns(".*", "node_modules", "__pycache__", "*.mo")
    shutil.copytree(ROOT, clone, ignore=unwanted)
    pip = (sys.executable, "-m", "pip")
    alone = ("--no-deps", "--no-build-isolation", "--no-index")
    if source == "wheel":
        run(*pip, "wheel", *alone, "--wheel-dir", tmp_path, clone, cwd=tmp_path)
        [package] = tmp_path.glob("*.whl")
    else:
        need(shutil.which("git"), "Installing from a git URL needs git.")
        run("git", "init", cwd=clone)
        run("git", "add", ".", cwd=clone)
        run("git", "-c", "user.name=t", "-c", "user.email=t@table.test", "commit", "-mt", cwd=clone)
        package = f"git+{clone.as_uri()}"

    # A new environment that borrows only the libraries, so that nothing is downloaded.
    home = tmp_path / "home"
    run(sys.executable, "-m", "venv", "--without-pip", home, cwd=tmp_path)
    [packages] = home.rglob("site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    scripts = home / Path(sysconfig.get_path("scripts")).name
    run(scripts / "python", "-m", "pip", "install", "--ignore-installed", *alone, package, cwd=home)
    shutil.rmtree(clone)
    assert (packages / "scorekeeper" / "templates" / "home.html").exists()

    server = Server(database_url, command=[scripts / "scorekeeper"], cwd=home)
    with server, Person(server.url) as ana:
        ana.start(variant="first", count=2)
        ana.score("m0 x50", "m0 m5")
        assert "Ana wins!" in ana.read()
        assert ana.get("/service-worker.js").is_success


def test_make_says_that_python_is_too_old_and_recovers_once_there_is_a_newer(tmp_path):
    make = need(shutil.which("make"), "This test needs make.")
    programs, left_over = tmp_path / "programs", tmp_path / ".venv" / "bin"
    for folder, name in ((programs, "python3"), (left_over, "python")):
        folder.mkdir(parents=True)
        (folder / name).write_text(OLD_PYTHON)
        (folder / name).chmod(0o755)

    def make_environment():
        # Without the install itself, which would download.
        command = [make, "-f", ROOT / "Makefile", ".venv/app", "INSTALL=:", "SOURCES="]
        settings = {"cwd": tmp_path, "env": {"PATH": str(programs)}, "text": True}
        return subprocess.run(command, capture_output=True, check=False, **settings)

    (programs / "touch").symlink_to(shutil.which("touch"))
    (tmp_path / ".venv" / "app").touch()
    refused = make_environment()
    assert refused.returncode != 0
    assert "This needs Python 3.11 or later, and found: Python 3.9.6" in refused.stderr

    (programs / "python3.12").symlink_to(Path(sys.executable).resolve())
    assert make_environment().returncode == 0
    assert (left_over / "python").resolve() == Path(sys.executable).resolve()
    assert "up to date" in make_environment().stdout


def test_uv_builds_again_when_any_packaged_source_changes():
    tools = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]
    patterns = [key["file"] for key in tools["uv"]["cache-keys"] if "file" in key]
    watched = {path for pattern in patterns for path in ROOT.glob(pattern)}
    folders = tools["hatch"]["build"]["targets"]["wheel"]["only-include"]
    packaged = {path for folder in folders for path in (ROOT / folder).rglob("[!.]*.*")}
    assert {path.suffix for path in packaged - watched} <= {".mo", ".pyc", ".typed"}

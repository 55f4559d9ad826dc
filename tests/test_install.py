"""Installed as a user would, and run far from the checkout."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.databases import need
from tests.support.person import Person
from tests.support.servers import Server

ROOT = Path(__file__).parents[1]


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

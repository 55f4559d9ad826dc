"""The manual's links lead somewhere, and its examples give what they show."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from tests.support.checkout import ROOT
from tests.support.databases import need

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    return re.findall(rf"(?s)```{kind}\n(.*?)```", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_page_and_a_heading(page):
    prose = re.sub("(?s)```.*?```", "", page.read_text("utf-8"))
    for name, part in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        if part:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert part in [heading.lower().replace(" ", "-") for heading in headings]


def test_every_documented_command_has_the_options_shown():
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [
        shlex.split(line, comments=True) for line in lines if line.startswith("scorekeeper")
    ]
    assert len(commands) > 4
    for _, *arguments in commands:
        assert CliRunner().invoke(main, [*arguments, "--help"]).exit_code == 0, arguments


def test_the_readmes_set_up_puts_every_documented_program_on_the_path(tmp_path):
    """This environment stands in for the one that make builds."""
    need(sys.prefix != sys.base_prefix, "This test needs to be run from a virtual environment.")
    (tmp_path / ".venv").symlink_to(sys.prefix)
    set_up = [line for line in blocks(PAGES[0], "sh")[0].splitlines() if line[:5] != "make "]
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    typed = set(re.findall(r"(?m)(?:^|^\$ |`)([\w./]+) [-\w]", manual))
    ours = sorted(name for name in typed if Path(sys.prefix, "bin", Path(name).name).is_file())
    assert {"scorekeeper", "flask", "pip"} <= set(ours)
    script = "\n".join([*set_up, *(f"command -v {name}" for name in ours)])
    found = subprocess.check_output(
        ["sh", "-ec", script], cwd=tmp_path, env={"PATH": os.defpath}, text=True
    )
    folders = {(tmp_path / path).parent.resolve() for path in found.splitlines()}
    assert folders == {Path(sys.prefix, "bin").resolve()}


def test_the_game_file_example_tallies_as_shown(tmp_path, monkeypatch):
    page = ROOT / "docs" / "game-file.md"
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_text(blocks(page, "json")[0])
    for example in blocks(page, "console")[0].split("$ scorekeeper ")[1:]:
        command, shown = example.split("\n", 1)
        assert CliRunner().invoke(main, command).stdout.strip() == shown.strip()

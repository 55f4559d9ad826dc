"""The manual's links lead somewhere, and its examples give what they show."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main

ROOT = Path(__file__).parents[1]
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


def test_the_game_file_example_tallies_as_shown(tmp_path, monkeypatch):
    page = ROOT / "docs" / "game-file.md"
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_text(blocks(page, "json")[0])
    for example in blocks(page, "console")[0].split("$ scorekeeper ")[1:]:
        command, shown = example.split("\n", 1)
        assert CliRunner().invoke(main, command).stdout.strip() == shown.strip()

"""Wall time of each command, beside that of starting Python and importing Flask."""

import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from scorekeeper.games.core.game import load
from scorekeeper.games.files.import_export import export
from tests.support.servers import Server

from .stage import crowd, installation, median_ms, scored_game

READINGS = 5


def command_ms(*arguments: object) -> float:
    command = [sys.executable, *map(str, arguments)]
    return median_ms(lambda: subprocess.run(command, check=True, capture_output=True), READINGS)


def ready_ms(url: str) -> float:
    """From the command to the first home page."""
    times = []
    with httpx.Client(trust_env=False) as http:
        for _ in range(READINGS):
            server = Server(url)
            times.append(median_ms(lambda s=server: http.get(s.start().url).raise_for_status(), 1))
            server.__exit__()
    return sorted(times)[READINGS // 2]


def main() -> None:
    print(f"Median ms. Importing Flask alone takes {command_ms('-c', 'import flask'):.0f}.")
    scorekeeper = ("-m", "scorekeeper")
    with installation() as (app, url), tempfile.TemporaryDirectory() as folder:
        for players, hands in ((6, 30), (12, 300)):
            file, address = Path(folder, "game.json"), scored_game(app, ["ana"], players, hands)
            with app.app_context():
                file.write_bytes(export(load(address)).to_bytes())
            print(f"  tally, {players} × {hands}: {command_ms(*scorekeeper, 'tally', file):.0f}")
        for games in (10, 100_000):
            crowd(app, games)
            listing = command_ms(*scorekeeper, "games", "--database-url", url)
            data = Path(url.removeprefix("sqlite:///")).parent
            copy = [sys.executable, *scorekeeper, "backup", "--data-dir", data, f"{folder}/{games}"]
            backup = median_ms(lambda c=copy: subprocess.run(c, check=True, capture_output=True), 1)
            print(
                f"  {games:,} games: server ready {ready_ms(url):.0f}, "
                f"games {listing:.0f}, backup {backup:.0f}"
            )

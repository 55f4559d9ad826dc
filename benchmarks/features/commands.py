"""Wall time of each command, beside that of starting Python and importing Flask."""

import shlex
import subprocess
import sys
import time

import httpx

from scorekeeper.cli import main as cli
from scorekeeper.store.database import sqlite_file
from tests.support.databases import app_on
from tests.support.servers import Server

from .family import Family, Times

READINGS = 2
# Its name, its arguments, and what it must print.
COMMANDS = (
    ("--help", "--help", "Commands:"),
    ("tally, a game", "tally {at}/game.json", "Flo"),
    ("tally, a book", "tally {at}/everything.json", "Flo"),
    ("games", "games --host 127.0.0.1 --data-dir {data}", "/host/"),
    ("book", "book --host 127.0.0.1 --data-dir {data}", "/book/open/"),
    ("backup", "backup --force --data-dir {data} {at}/backup.sqlite3", "backup.sqlite3"),
    ("restore", "restore --data-dir {at}/restored-{reading} {at}/backup.sqlite3", "estored"),
    ("merge, a book", "merge --data-dir {at}/empty-{reading} {at}/everything.json", "Games added"),
    ("arena, 3 or 30 games", "arena --games {arena} --workers 1 hard medium easy", "medium"),
)


def timed(family: Family) -> Times:
    times: Times = {}
    folder, data = family.folder, shlex.quote(str(sqlite_file(family.url).parent))

    def run(name: str, arguments: list[str], prints: str) -> None:
        started = time.perf_counter()
        said = subprocess.check_output([sys.executable, *arguments], text=True)
        times.setdefault(name, []).append(1000 * (time.perf_counter() - started))
        assert prints in said, said

    for reading in range(READINGS):
        (empty := folder / f"empty-{reading}").mkdir()
        with app_on(f"sqlite:///{empty}/scorekeeper.sqlite3"):
            pass
        run("Python, importing Flask", ["-c", "import flask"], "")
        for name, line, prints in COMMANDS:
            line = line.format(
                data=data, at=shlex.quote(str(folder)), reading=reading, arena=family.size.deals
            )
            run(name, ["-m", "scorekeeper", *shlex.split(line)], prints)
        with httpx.Client(trust_env=False) as http:
            started = time.perf_counter()
            with Server(family.url) as server:
                http.get(server.url).raise_for_status()
                ready = 1000 * (time.perf_counter() - started)
        times.setdefault("serve, until its first page", []).append(ready)
    untimed = set(cli.commands) - {name.split(",")[0] for name in times}
    print(f"  Commands with no timing: {', '.join(sorted(untimed)) or 'none'}")
    return times

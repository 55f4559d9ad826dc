"""Kills the server at random moments under writes, and checks that nothing is lost or doubled."""

from tests.support.kills import survive_kills

from .stage import databases, installation

KILLS = 200


def main() -> None:
    for kind in databases():
        with installation(kind) as (app, url):
            print(f"{kind}, {KILLS} kills: {survive_kills(app, url, KILLS)}", flush=True)

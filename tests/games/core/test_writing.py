import re
from pathlib import Path

import scorekeeper
from scorekeeper.games.core import writing

LOCKS_OR_UPDATES = re.compile(r"update\(\s*(GameRow|EventRow|_games)|with_for_update")


def test_only_writing_locks_or_updates_a_games_row():
    modules = Path(scorekeeper.__file__).parent.rglob("*.py")
    found = [module for module in modules if LOCKS_OR_UPDATES.search(module.read_text("utf-8"))]
    assert found == [Path(writing.__file__)]

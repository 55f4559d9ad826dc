"""A phone starts Python again for most hands, so a start must do no more than a tap needs."""

import subprocess
import sys

from alembic.script import ScriptDirectory

from scorekeeper.store import schema

NOT_FOR_A_TAP = {"alembic", "mako", "pydantic", "pydantic_core", "segno"}
NOT_FOR_A_TAP |= {"sqlalchemy.dialects.postgresql", "scorekeeper.games.files.game_file"}
NOT_FOR_A_TAP |= {"charset_normalizer", "dateutil", "openpyxl"}

START_AND_TAP = """
import sys
import scorekeeper.pocket.host
from scorekeeper.server.host import ServerHost
from scorekeeper.store.models import GameRow, db
from tests.support.person import Person

app = ServerHost(sys.argv[1]).create_app()
with app.app_context():
    game = db.session.query(GameRow).one()
ana = Person(app)
ana.get(f"/host/{game.host_token}")
ana.game = f"/g/{game.address}/"
ana.score("x60 m0")
print(*sys.modules)
"""


def test_a_start_and_a_tap_import_nothing_that_is_for_files_links_or_upgrades(played):
    command = [sys.executable, "-c", START_AND_TAP, f"sqlite:///{played}"]
    imported = subprocess.check_output(command, text=True).split()
    assert "scorekeeper.web.scoring.entry" in imported
    assert NOT_FOR_A_TAP.intersection(imported) == set()


def test_the_revisions_that_a_start_expects_are_those_that_alembic_has():
    migrations = ScriptDirectory(schema.MIGRATIONS)
    assert migrations.get_heads() == [schema.HEAD]
    assert [script.revision for script in migrations.walk_revisions()] == schema.REVISIONS[::-1]

"""A copy decodes its log only when it has to."""

import json

import pytest
from sqlalchemy import Text, cast, select

from scorekeeper.games.core.events import Edit, SheetEvent
from scorekeeper.games.core.log import SHEET
from scorekeeper.games.core.writing import writing
from scorekeeper.games.files.copies import _CHANGED_A_CELL, copy_at
from scorekeeper.games.starting import start
from scorekeeper.rules.sheet import new_sheet
from scorekeeper.store.damage import DamagedError
from scorekeeper.store.database import sqlite_file
from scorekeeper.store.models import EventRow, db
from tests.support.databases import change, on_both_databases


@pytest.fixture
def address(app):
    with app.app_context():
        yield start(new_sheet(["Ana", "Ben"]), "ana", "first")


@on_both_databases
def test_only_an_edit_that_changed_a_cell_has_a_mark_however_it_is_stored(address):
    [stored] = db.session.scalars(select(cast(EventRow.data, Text)))
    assert stored.startswith(_CHANGED_A_CELL)
    with writing(address) as writer:
        writer.append(SHEET, Edit.ENTRY, SheetEvent(2, Edit.ENTRY, (), None).stored())
    assert len(copy_at(address).marks) == 1
    with writing(address) as writer:
        writer.append(SHEET, Edit.START, dict(sorted(json.loads(stored).items())))
    assert len(copy_at(address).marks) == 2


def test_a_log_that_cannot_be_decoded_is_damage(address):
    file = sqlite_file(db.engine.url)
    change(file, "UPDATE events SET data = substr(data, 1, 30)")
    with pytest.raises(DamagedError) as raised:
        _ = copy_at(address).sheet
    assert raised.value.file == file

"""No place that holds a game's rules drops one."""

import json

from scorekeeper.games.core.events import Edit, SheetEvent
from scorekeeper.games.files import file_sheet, game_file
from scorekeeper.rules.sheet import new_sheet
from scorekeeper.rules.sheet.changes import cells_of, changes_between
from scorekeeper.rules.variants import HOUSE_RULES, Advance, Variant
from scorekeeper.web.setup.variant_form import VariantForm, fields_for
from scorekeeper.web.text.house_rules import rule_words, rules_in_force
from tests.support.variants import each_unusual_variant


@each_unusual_variant
def test_a_variant_survives_the_log_and_a_game_file(variant):
    sheet = new_sheet(["Ana", "Ben"], variant)
    event = SheetEvent(1, Edit.START, changes_between({}, cells_of(sheet)), by=None)
    assert SheetEvent.restored(1, "start", json.loads(json.dumps(event.stored()))) == event
    assert file_sheet.sheet_of(game_file.read(file_sheet.file_of(sheet).to_bytes())) == sheet


@each_unusual_variant
def test_a_variant_survives_its_form(app, variant):
    with app.test_request_context():
        assert VariantForm(data=fields_for(variant)).agreed() == variant


def test_every_house_rule_has_words(app):
    with app.test_request_context():
        assert rule_words(Variant()).keys() == HOUSE_RULES.keys()


def test_the_rules_in_force_are_those_with_a_meaning(app):
    rules = {"move_on_after": 2, "wild_points": 20, "rulings": ("no peeking", "Ana cuts")}
    variant = Variant(advance=Advance.ANY_ORDER, count_points=False, **rules)
    with app.test_request_context():
        assert rules_in_force(variant) == ["No points are counted", "no peeking", "Ana cuts"]

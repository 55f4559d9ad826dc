"""Download CSV, and then opening that file."""

import csv
import io
import json
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random

import pytest

from scorekeeper.cli.tally import report
from scorekeeper.games.files.file_sheet import file_of, sheet_of
from scorekeeper.games.files.spreadsheets.reading import read_spreadsheet
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.sheet import Adjustment, new_sheet
from scorekeeper.rules.sheet.paper import paper_sheet
from scorekeeper.rules.standings import standings
from scorekeeper.rules.variants import EVEN_PHASES, Advance, Variant
from tests.support.files import open_file, without_history
from tests.support.sheets import random_edit, random_game
from tests.support.variants import each_unusual_variant

NAMES = ["=Zoë", "a;@b, -c", "O'Neil"]


def csv_of(person, sheet, language="en"):
    person.post("/open", files={"file": ("game.json", file_of(sheet).to_bytes())})
    return person.get("sheet.csv", headers={"Accept-Language": language}).content


def opened(content):
    return sheet_of(read_spreadsheet(content))


def played(variant, rng):
    sheet = new_sheet(NAMES, variant)
    for _ in range(rng.randint(5, 30)):
        sheet = random_edit(rng, sheet)
    return sheet


@each_unusual_variant
def test_it_opens_with_the_same_rules_and_standings(ana, variant):
    rng = Random(str(variant))
    for language in ("en", "de", "es"):
        sheet = replace(played(variant, rng), adjustments={2: {0: Adjustment(-15)}})
        again = opened(csv_of(ana, sheet, language))
        assert (again.variant, report(again)) == (variant, report(sheet))


def test_so_does_a_finished_game_an_empty_one_and_one_from_paper(ana):
    rng = Random(2)
    paper = paper_sheet(NAMES, [5, None, 20], 2, date(2024, 3, 2), [9, None, 10])
    for sheet in (new_sheet(NAMES), paper, *(random_game(rng) for _ in range(12))):
        assert report(opened(csv_of(ana, sheet))) == report(sheet)


def test_it_leads_to_its_game_and_gives_another_phone_a_copy(ana, person):
    ben = person()
    ana.start("Zoë", "Ben")
    ana.score("m0 x85", "x20 m0")
    game, files = ana.game, {"file": ("sheet.csv", ana.get("sheet.csv").content)}
    assert ana.post("/spreadsheet", files=files).url.path == game
    assert ben.post("/spreadsheet", files=files).url.path != game
    copy, original = (without_history(each.get("game.json").json()) for each in (ben, ana))
    assert copy == original


def test_no_part_of_any_cell_is_a_formula_whichever_separator_splits_it(ana):
    sheet = new_sheet(NAMES, Variant(rulings=("a,=1", 'b; "+2')))
    text = csv_of(ana, sheet).decode("utf-8-sig")
    parts = text.replace(";", ",").replace("\n", ",").split(",")
    assert not [part for part in parts if part.lstrip(' "\\').startswith(tuple("=+-@"))]
    assert json.loads(next(csv.DictReader(io.StringIO(text)))["Game"])["players"] == NAMES


FIRST_RELEASE = """\
Runde;Name;Phase;Phase geschafft;Punkte;Gesamt
1;'=Zoë;1;ja;0;0
1;Ben;1;nein;85;85
1;Dan;1;nein;50;50
2;Cy;2;Start;60;60
2;'=Zoë;2;pausiert;0;0
2;Cy;2;ja;5;65
2;Ben;1;ja;0;85
3;Ben;;nein;40;
"""


def test_a_csv_from_the_first_release_opens():
    now = standings(opened(FIRST_RELEASE.encode("utf-8-sig")))
    assert [(p.name, p.points, p.step, p.left) for p in now.players] == [
        ("=Zoë", 0, 1, False),
        ("Cy", 65, 2, False),
        ("Ben", 85, 1, False),
        ("Dan", 50, 0, True),
    ]
    assert now.hands_counted == 2


@pytest.mark.parametrize(
    "variant", [Variant(EVEN_PHASES), *(Variant(advance=advance) for advance in Advance)]
)
def test_without_its_last_column_the_rules_are_found_from_the_rows(ana, variant):
    sheet = played(variant, Random(4))
    rows = csv.reader(io.StringIO(csv_of(ana, sheet).decode("utf-8-sig")))
    text = io.StringIO()
    csv.writer(text).writerows(row[:6] for row in rows)
    again = opened(text.getvalue().encode())
    assert again.variant == variant
    assert {(p.name, p.points, p.completed) for p in standings(again).players} == {
        (p.name, p.points, p.completed) for p in standings(sheet).players
    }


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("5;65", "15;65", "Row 7: The points of Cy add up to 75 here, but the total says 65."),
        ("nein;85", "nein;8o", "Row 3: “8o” is not a number."),
        ("nein;85", "halb;85", "Row 3: “halb” does not say whether"),
        ("1;Dan", "1;Ben", "Row 4: Ben is in this hand twice."),
    ],
)
def test_a_fault_names_its_row(old, new, cause):
    with pytest.raises(RuleError, match=cause):
        opened(FIRST_RELEASE.replace(old, new).encode())


def test_computers_stay_out_of_the_records_through_a_csv_and_the_files_after_it(person):
    ana, ben, cy = person(), person(), person()
    file = json.loads((Path(__file__).parents[2] / "fixtures/0.2.0/digital.json").read_text())
    computers = list(file["digital"]["computers"])
    open_file(ana, file | {"ended_early": True})
    content, game = ana.get("sheet.csv").content, ana.game
    for each in (ana, ben):
        each.post("/open", files={"file": ("game.csv", content)})
    assert ana.game == game
    open_file(cy, ben.get("game.json").content)
    for each in (ana, ben, cy):
        records = each.read("/records")
        assert {name in records for name in computers} == {False}
        assert next(name for name in file["players"] if name not in computers) in records

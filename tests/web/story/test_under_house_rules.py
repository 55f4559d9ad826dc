"""All that is read from a sheet, under rules other than the printed ones."""

import csv
import html
import io
import re
from collections import Counter
from random import Random

import pytest

from scorekeeper.rules.sheet import edits
from tests.support.past_games import give
from tests.support.pencil import evening, mixed_rules
from tests.support.person import text_of
from tests.support.sheets import sheet_of

TICKED = sheet_of("m0 x0", "m0 m0", phases=2, count_points=False)


@pytest.mark.parametrize("games", [20, pytest.param(200, marks=pytest.mark.thorough)])
def test_any_mixture_can_be_shown_and_its_csv_adds_up(app, ana, games):
    for rng in map(Random, range(games)):
        *_, (paper, sheet) = evening(rng, mixed_rules(rng))
        give(app, ana, sheet)
        pages = {page: ana.get(page) for page in ("sheet", "story", "print", "players", "adjust/0")}
        assert {page.status_code for page in pages.values()} == {200}
        assert not any("<b>peek" in page.text or "None" in text_of(page) for page in pages.values())
        for line in re.findall(r'class="run" d="M([^"H]*)"', pages["story"].text):
            for x, y in (map(float, point.split()) for point in line.split("L")):
                assert 36 <= x <= 250
                assert 6 <= y <= 208
        sums = Counter()
        for row in csv.DictReader(io.StringIO(ana.get("sheet.csv").text)):
            if row["Total"]:
                sums[row["Player"]] += int(row["Points"])
                assert sums[row["Player"]] == int(row["Total"])
        assert [sums[who.name] for who in sheet.players] == paper.added_up()["points"]


def test_the_sheet_shows_a_bonus_and_being_moved_on(app, ana):
    give(app, ana, sheet_of(players=2, out_bonus=10, move_on_after=1))
    ana.score("m0 x85")
    page = ana.read("sheet")
    assert "went out, 10 points off ✓ −10 = −10" in page
    assert "85 points, moves on → 85 = 85" in page
    assert "Ana went out. Ben moves on anyway." in page
    assert "1 1✓ −10 −10 1→ 85 85" in ana.read("print")


def test_a_game_without_points_shows_none(app, ana):
    give(app, ana, TICKED)
    assert "Ana, hand 1: made the phase Phase 1 ✓ Ben, hand 1: didn't make it ✗" in ana.read(
        "sheet"
    )
    assert "Ana 1st 2 phases Ben 2nd 1 phase" in ana.read()
    assert "1 1✓ 1 2 2✓ 1✓ Result 1st 2nd" in ana.read("print")
    for page in ("story", "print"):
        assert not re.search(r"(?i)\d points|totals|went out|cost", ana.read(page))
    assert ana.get("sheet.csv").text.splitlines()[1].startswith('1,Ana,1,yes,,,"{')


def test_changes_tell_of_ticks_without_points(app, ana):
    give(app, ana, sheet_of(players=2, count_points=False))
    ana.score("m0 x0")
    assert "Hand 1 saved. Undo" in ana.read("sheet")
    assert "Hand 1: Ana made the phase; Ben didn't make it." in ana.read("changes")


def test_a_tie_without_points_is_told_without_them(app, ana):
    tied = sheet_of("m0 m0", phases=1, count_points=False)
    give(app, ana, edits.break_tie(tied, 1))
    assert "Finished in the same hand as Ana, then won the tie-break." in ana.read()
    give(app, ana, edits.end_early(tied))
    assert "They completed the same number of phases." in ana.read()


def test_records_take_no_points_from_ticks_or_a_bonus(app, ana):
    give(app, ana, TICKED)
    assert "Ana Games 1 Wins 1 Points a hand – Goes out –" in ana.read("/records")
    give(app, ana, sheet_of("m0 x50", "m10 m0", phases=2, out_bonus=50, name="Sunday"))
    assert "Ana Games 2 Wins 2 Points a hand 5.0 Goes out 50%" in ana.read("/records")
    assert "· Sunday" in ana.read("/history")


def test_a_games_rules_reach_its_blank_sheet_and_outlast_a_change_of_list(app, ana):
    rules = {"wild_points": 20, "skip_points": 30, "out_bonus": 5, "name": "Sunday"}
    give(app, ana, sheet_of(players=3, advance="any_order", rulings=("No <b>", "Él"), **rules))
    printed = ana.get("print")
    blank = ana.get(html.unescape(re.search(r'href="(/blank-sheet[^"]*)"', printed.text)[1]))
    kept = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', blank.text)
    fields = {name: html.unescape(value) for name, value in kept} | {"phases": "1;2"}
    for page in map(text_of, (printed, blank, ana.get("/blank-sheet", params=fields))):
        assert "score sheet Sunday · any order" in page
        assert "a Skip 30, a Wild 20." in page
        assert "Going out takes 5 points off · No <b> · Él" in page

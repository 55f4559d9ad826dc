import csv
import io
import re
from random import Random

import pytest

from scorekeeper.rules.sheet import edits, new_sheet
from scorekeeper.rules.standings import standings
from scorekeeper.rules.variants import Advance, Variant
from tests.support.databases import on_both_databases
from tests.support.past_games import give
from tests.support.person import attribute, hand_fields, text_of
from tests.support.sheets import NAMES, played, random_edit, sheet_of

OUT = {"points": "0", "made": "y"}


def forgotten(*rows, **more):
    return hand_fields(*rows, insert=1, **more)


def hands(person):
    return person.get("game.json").json().get("hands", [])


def undo_on_the_sheet(person):
    person.post("undo", event=attribute(person.get("sheet"), 'name="event" value'), back="sheet")


def totals(person):
    return [int(total) for total in re.findall(r'data-total="\d+">(\d+)', person.get("sheet").text)]


@on_both_databases
def test_a_hand_entered_twice_is_deleted_once_and_can_be_put_back(ana):
    ana.start()
    ana.score("m0 x50", "m0 x50", "x60 m0", "m5 -")
    before, seen = hands(ana), attribute(ana.get("hand/1"), "data-seq")
    for _ in range(2):
        reply = ana.post("hand/1", delete=1, seen=seen)
        assert reply.url.path.endswith("/sheet")
        assert "Hand 1 was deleted. Undo" in text_of(reply)
        assert (hands(ana), totals(ana)) == (before[1:], [60, 50])
    undo_on_the_sheet(ana)
    assert hands(ana) == before


def test_a_hand_is_not_deleted_from_a_screen_that_shows_another_under_its_number(ana):
    ana.start()
    ana.score("m0 x50", "m0 x55", "m0 x60")
    seen = attribute(ana.get("hand/2"), "data-seq")
    ana.post("hand/1", delete=1)
    assert "changed meanwhile" in text_of(ana.post("hand/2", delete=1, seen=seen))
    assert totals(ana) == [0, 115]


@on_both_databases
def test_a_forgotten_hand_is_questioned_and_then_inserted_once(ana):
    ana.start()
    ana.score("m0 x50", "m5 -")
    before, page = hands(ana), ana.get("hand/1?insert=1")
    assert 'value="50"' not in page.text
    fields = forgotten(OUT, {"points": "7"}, seen=attribute(page, "data-seq"))
    reply = ana.post("hand/1", **fields)
    assert ("cannot add up to 7" in text_of(reply), hands(ana)) == (True, before)
    asked = attribute(reply, 'name="questioned" type="hidden" value')
    for _ in range(2):
        assert "Hand 1 was inserted." in text_of(ana.post("hand/1", **fields, questioned=asked))
        assert (hands(ana)[1:], totals(ana)) == (before, [0, 57])
    undo_on_the_sheet(ana)
    assert hands(ana) == before


@pytest.mark.parametrize(("typed", "joined"), [("", 3), ("55", 2)])
def test_only_someone_who_came_just_then_can_be_left_out_of_an_inserted_hand(ana, typed, joined):
    ana.start()
    ana.score("m0 x50")
    ana.post("players", name="Cy", points="0")
    ana.score("m0 x50 x50")
    assert re.findall(r"blank if (\w+)", ana.read("hand/2?insert=1")) == ["Cy"]
    reply = ana.post("hand/2", **forgotten(OUT, {"points": ""}, {"points": typed}))
    assert "blank does not count as 0" in text_of(reply)
    ana.post("hand/2", **forgotten(OUT, {"points": "60"}, {"points": typed}))
    assert ana.get("game.json").json()["roster"]["Cy"]["joined"] == joined


def test_an_inserted_hand_is_offered_only_the_phases_that_no_other_has(app, ana):
    give(app, ana, sheet_of("m0@1 m5@1", phases=(1, 2, 3), advance=Advance.ANY_ORDER))
    assert re.findall(r'option value="(\d)"', ana.get("hand/1?insert=1").text) == ["0", "2"] * 2


def test_a_hand_that_has_not_been_reached_has_no_page(ana):
    ana.start()
    assert "Delete this hand" not in ana.read("hand/1")
    assert ana.get("hand/2?insert=1").status_code == 404
    assert "not been reached" in text_of(ana.post("hand/1", delete=1))


def test_the_sheet_shows_a_start_and_what_a_hand_sat_out_cost(app, ana):
    sheet = edits.join(sheet_of("m0 x50", advance=Advance.EVERY_HAND), "Cy", 0, 65)
    give(app, ana, played(sheet, "m0 x85 s"))
    assert "Cy start = 65" in ana.read("sheet")
    assert "Cy, hand 2: sat out, takes 85 points (85) = 150" in ana.read("sheet")


def columns(page, figure):
    """What each player's cells add up to, in the rows that count."""
    body = page.text.split("<tbody>")[1].split("</tbody>")[0]
    rows = [
        re.findall(r"(?s)<td.*?</td>", row)
        for row in body.split("<tr")[1:]
        if not re.search(r'class="(uncounted|void|totals)"', row)
    ]
    return [
        sum(int(number) for cell in cells for number in re.findall(figure, cell))
        for cells in zip([""] * (page.text.count('scope="col"') - 1), *rows, strict=True)
    ]


# On the screen, a cell that counts has a total beneath its points.
ON_SCREEN = (
    r"(?:start</b>(?:<small[^>]*>Phase \d+</small>)?<small>= |[✓✗] |\()"
    r"(\d+)(?=</small>|\)?</b><small[^>]*>=)"
)


@pytest.mark.parametrize("advance", Advance)
def test_every_column_adds_up_on_the_screen_on_paper_and_in_the_csv(app, ana, advance):
    rng, joiners = Random(advance), 0
    for _ in range(15):
        sheet = new_sheet(NAMES[:3], Variant((1, 2, 3, 4, 5, 6), advance))
        for _ in range(rng.randint(1, 30)):
            sheet = random_edit(rng, sheet)
        give(app, ana, sheet)
        joiners += any(who.start_points for who in sheet.players)
        now = standings(sheet).players
        right = [standing.points for standing in now]
        assert columns(ana.get("sheet"), ON_SCREEN) == right
        assert columns(ana.get("print"), r"<span>(\d+)</span>") == right
        sums = {standing.name: 0 for standing in now}
        for row in csv.DictReader(io.StringIO(ana.get("sheet.csv").content.decode("utf-8-sig"))):
            if row["Total"]:
                sums[row["Player"]] += int(row["Points"])
                assert sums[row["Player"]] == int(row["Total"])
        assert list(sums.values()) == right
    assert joiners > 1


def undo_in_changes(person, words):
    [line] = [li for li in person.get("changes").text.split("<li>") if words in li]
    return person.post("undo", event=re.search(r'name="event" value="(\d+)"', line)[1])


def test_a_deletion_undone_later_gives_back_the_break_and_the_dealer(ana):
    ana.start("Ana", "Ben", "Cy", "Di")
    ana.score("m0 m5 m5 m5")
    ana.post("players/2", action="deal")
    ana.post("players/0", action="sit_out")
    ana.score("- m0 m5 m5")
    ana.post("players/0", action="come_back")
    ana.post("hand/2", delete=1)
    ana.score("m5 m0 m5 m5")
    assert "Ana deals" in text_of(undo_in_changes(ana, "Hand 2 was deleted"))
    assert totals(ana) == [5, 5, 15, 15]


def test_an_undo_that_ties_someone_new_calls_for_a_new_tie_break(app, ana):
    give(app, ana, sheet_of("m0 m5 m5", "m5 m0 m5", "m5 m5 m0", phases=3))
    ana.tap(1, {2: "m10"}, {2: "m5"})
    assert "Ana wins!" in text_of(ana.post("tie-break", winner=0))
    assert "Ana, Ben, and Cy are level" in text_of(undo_in_changes(ana, "corrected"))
    assert "Ana wins!" in text_of(ana.undo())


def test_a_tie_break_is_refused_from_a_screen_that_showed_another_tie(app, ana):
    give(app, ana, sheet_of("m0 m5 m10", "m5 m0 m5", "m5 m5 m0", phases=3))
    seen = attribute(ana.get(), "data-seq")
    ana.tap(1, {2: "m5"}, {2: "m10"})
    assert ana.post("tie-break", winner=0, seen=seen).status_code == 409
    seen = attribute(ana.get(), "data-seq")
    ana.post("tie-break", winner=0, seen=seen)
    assert ana.post("tie-break", winner=1, seen=seen).status_code == 409
    assert "Ana wins!" in ana.read()

import re
from html import unescape

import pytest

from scorekeeper.web.book import steps
from tests.support.databases import on_both_databases
from tests.support.person import text_of
from tests.support.spreadsheets import ROWS, as_text, as_workbook, many

JSON = {"Accept": "application/json"}


def choose(person, content):
    content = content if isinstance(content, bytes) else content.encode()
    return person.post("/spreadsheet", files={"file": ("games.csv", content)})


def send(person, page, headers=None, **answers):
    """The page's last form, as a browser would send it."""
    form = page.text.rpartition("<form")[2]
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    fields |= re.findall(r'<select name="([\w-]+)">.*?value="(\w+)" selected', form, re.DOTALL)
    fields |= re.findall(r'type="radio" name="([\w-]+)" value="([\w-]+)" checked', form)
    fields = {name: unescape(value) for name, value in fields.items()} | answers
    parts = {name: (None, value) for name, value in fields.items() if name != "csrf_token"}
    return person.post("/spreadsheet", headers, files=parts)


def imported(person, content):
    return send(person, choose(person, content))


def addresses(person):
    return list(dict.fromkeys(re.findall(r'href="(/g/[\w-]+/)', person.get("/history").text)))


def games(person):
    files = (person.get(f"{address}game.json").json() for address in addresses(person))
    return sorted((file["day"], file["paper"].get("winner", "")) for file in files)


def import_id(page):
    return re.search(r'name="import" value="(\w+)"', page.text)[1]


GAMES = [("2024-03-02", "Jörg"), ("2024-10-19", "Kim"), ("2025-01-05", "Inés")]


@on_both_databases
def test_a_preview_adds_nothing_and_an_import_can_be_undone_later_and_brought_back(ana, person):
    ben = person()
    preview = choose(ana, as_workbook())
    assert "Oct 19, 2024 Row 3 Inés 60 Kim 185 Kim won" in text_of(preview)
    assert games(ana) == []
    assert "3 games were imported." in text_of(send(ana, preview))
    assert games(ana) == GAMES

    which = {"import": import_id(ana.get("/spreadsheet"))}
    assert "Undo import" not in ben.read("/spreadsheet")
    ben.post("/spreadsheet/undo", **which)
    assert games(ana) == GAMES
    ana.post("/history/remove", game=addresses(ana)[0].split("/")[2])
    for _ in range(2):
        undone = ana.post("/spreadsheet/undo", **which)
        assert "The import was undone." in text_of(undone)
    assert games(ana) == []
    ana.post("/spreadsheet/redo", at=undone.url.params["at"], **which)
    ana.post("/spreadsheet/redo", at=undone.url.params["at"], **which)
    assert games(ana) == GAMES[:2]


def test_only_what_is_new_is_added_and_two_games_alike_are_both_kept(ana, person):
    ben = person()
    preview = choose(ana, as_text([*ROWS[:3], ROWS[2]]))
    send(ana, preview)
    send(ana, preview)
    assert games(ana) == [*GAMES[:2], GAMES[1]]
    longer = [row[::-1] for row in (*ROWS, ROWS[2])]
    assert "1 game was imported. Undo 3 games are there already" in text_of(
        imported(ana, as_workbook(Results=longer))
    )
    again = text_of(choose(ana, as_text()))
    assert "3 games are there already" in again
    assert "Import" not in again
    imported(ben, as_text())
    assert (len(games(ana)), games(ben)) == (4, GAMES)


def edited(row, column, value):
    rows = [list(each) for each in ROWS]
    rows[row][column] = value
    return as_text(rows)


def results(person):
    return sorted(
        (file["day"], sorted(file["paper"]["totals"].items()), file["paper"]["winner"])
        for file in person.get("/everything.json").json()["games"]
    )


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (edited(1, 1, 215), "1 game was corrected."),
        (edited(2, 3, 180), "1 game was corrected."),
        (edited(2, 2, 300), "1 game was corrected."),
        (edited(2, 0, "2024-10-20"), "1 game was corrected."),
        (edited(3, 4, "Kim"), "1 game was corrected."),
        (as_text().replace("Kim", "Kym"), "3 games were corrected."),
    ],
    ids=["total", "total of two", "player", "date", "winner", "name"],
)
def test_an_edited_row_corrects_its_game_and_neither_spreadsheet_adds_it_again(
    ana, person, content, said
):
    ben = person()
    imported(ana, as_text())
    imported(ben, content)
    preview = choose(ana, content)
    for _ in range(2):
        assert said in text_of(send(ana, preview))
    assert results(ana) == results(ben)
    for each in (content, as_text()):
        assert "3 games are there already" in text_of(choose(ana, each))


@on_both_databases
def test_a_correction_keeps_what_the_row_lacks_and_can_be_refused(ana):
    ana.add_from_paper("Ana 210 10", "Ben 95 8", "Cy 40")
    assert "there already" in text_of(choose(ana, "Date,Cy,Ben,Ana\n2024-03-09,40,95,210"))
    imported(ana, "Date,Cy,Ben,Ana\n2024-03-09,45,95,210")
    assert ana.get("game.json").json()["paper"] == {
        "totals": {"Ana": 210, "Ben": 95, "Cy": 45},
        "last_phases": {"Ana": 10, "Ben": 8},
        "winner": "Ana",
    }
    preview = choose(ana, "Date,Cy,Ben,Ana,Winner\n2024-03-09,45,95,5,Ben")
    send(ana, preview, **{re.search(r"corrects-\w+", preview.text)[0]: "no"})
    assert games(ana) == [("2024-03-09", "Ana"), ("2024-03-09", "Ben")]


def test_of_two_rows_of_one_day_the_more_alike_is_the_correction(ana):
    imported(ana, as_text())
    rows = [ROWS[0], ["2024-03-02", 5, 95, 5, "Kim"], ["2024-03-02", 215, 95, 240, "Jörg"]]
    preview = choose(ana, as_text([*rows, *ROWS[2:]]))
    assert re.findall("<mark>(.*?)</mark>", preview.text) == ["<bdi>Inés</bdi> 1215"]
    assert "Row 3 Inés 215 Jörg 95 Kim 240 Jörg won Mar 2, 2024 In the book" in text_of(preview)


def test_a_game_that_is_alike_by_chance_or_is_anothers_is_not_corrected(ana, person):
    guest = person()
    ana.add_from_paper("Ana 210", "Ben 95")
    guest.get(ana.link("join"))
    imported(guest, "Date,Ana,Ben,Winner\n2024-03-09,210,95,Ben\n2024-03-09,95,210,Ben")
    imported(ana, "Date,Ana,Ben,Winner\n2024-03-09,210,60,Ben\n2024-05-01,210,95,Ben")
    assert games(ana) == [("2024-03-09", "Ana"), ("2024-03-09", "Ben"), ("2024-05-01", "Ben")]


def test_after_an_undo_the_same_form_imports_again_and_nothing_comes_back_twice(ana):
    preview = choose(ana, as_text())
    which = {"import": import_id(send(ana, preview))}
    undone = ana.post("/spreadsheet/undo", **which)
    send(ana, preview)
    ana.post("/spreadsheet/redo", at=undone.url.params["at"], **which)
    assert games(ana) == GAMES


@pytest.mark.parametrize(("order", "day"), [("day", "2024-03-02"), ("month", "2024-02-03")])
def test_it_asks_for_the_order_of_dates_and_then_who_won(ana, order, day):
    asked = ana.post(
        "/spreadsheet", pasted="Date\tA\tB\n2/3/24\t90\t45\n4/4/24\t5\t80\n5/5/24\t5\t5"
    )
    assert "Day first March 2, 2024 Month first February 3, 2024" in text_of(asked)
    preview = send(ana, asked, order=order)
    assert "Who won?" in text_of(preview)
    second = re.findall(r'name="(won-\w+)"', preview.text)[1]
    assert "Who won?" in text_of(send(ana, preview, **{second: "7"}))
    assert games(ana) == []
    send(ana, preview, **{second: "1"})
    assert games(ana) == [(day, "B"), ("2024-04-04", "B"), ("2024-05-05", "")]


def test_a_wrong_row_is_named_and_can_follow_later(ana):
    preview = ana.post("/spreadsheet", pasted=as_text().replace("185", "<b>185"))
    assert "Row 3: Kim: “&lt;b&gt;185” is not a number." in preview.text
    assert "<b>185" not in preview.text
    send(ana, preview)
    assert games(ana) == [GAMES[0], GAMES[2]]
    imported(ana, as_text())
    assert games(ana) == GAMES


def test_a_refusal_names_the_file_and_keeps_what_was_pasted(ana):
    refused = ana.post("/spreadsheet", pasted="my rows", files={"file": ("a.pdf", b"%PDF-1.4")})
    assert refused.status_code == 422
    assert re.search("a.pdf: This kind of file cannot be opened.*CSV or xlsx", text_of(refused))
    assert "my rows</textarea>" in refused.text
    assert "Choose a file or paste" in text_of(ana.post("/spreadsheet", pasted=" "))


@pytest.mark.parametrize("rows", [60, pytest.param(5000, marks=pytest.mark.thorough)])
def test_an_import_goes_in_steps_and_one_that_stopped_can_be_run_again(ana, monkeypatch, rows):
    monkeypatch.setattr(steps, "STEP_SECONDS", 0)
    content = as_text(row[:4] for row in many(rows))
    assert send(ana, choose(ana, content), JSON).json() == {"done": 50, "total": rows}
    assert f"{rows - 50:,} games were imported. Undo 50 games" in text_of(imported(ana, content))


def test_the_preview_names_the_words_whose_accents_were_guessed(ana):
    assert "Check the accents: Inés, Jörg." in text_of(choose(ana, as_text().encode("mac_roman")))
    assert "Check the accents" not in text_of(choose(ana, as_text()))

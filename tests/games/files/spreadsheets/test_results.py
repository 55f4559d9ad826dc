import io
import zipfile
from datetime import date
from random import Random

import pytest

from scorekeeper.games.files.spreadsheets.dated_rows import dated
from scorekeeper.games.files.spreadsheets.dates import Order, days_in
from scorekeeper.games.files.spreadsheets.reading import read_spreadsheet
from scorekeeper.rules.errors import RuleError
from tests.support.spreadsheets import ROWS, as_text, as_workbook, many

RIGHT = [
    (date(2024, 3, 2), {"Inés": 1215, "Jörg": 95, "Kim": 240}, "Jörg"),
    (date(2024, 10, 19), {"Inés": 60, "Kim": 185}, "Kim"),
    (date(2025, 1, 5), {"Inés": 35, "Jörg": 310, "Kim": 150}, "Inés"),
]
TEXT = as_text()
GERMAN = as_text(separator=";", dates="%d.%m.%Y").replace("Date", "Datum")
GERMAN = GERMAN.replace("Winner", "Sieger*in").replace("1215", "1.215")
SPANISH = as_text(separator="\t", dates="%d/%m/%y").replace("Date", "Fecha")
SPANISH = SPANISH.replace("Winner", "Ganador/a")


def read(content):
    return read_spreadsheet(content if isinstance(content, bytes) else content.encode())


def games_and_faults(content, order=None):
    results = read(content)
    games, faults = dated(results, order or results.order)
    found = []
    for game in games:
        names, winner = [player.name for player in game.result.sheet.players], game.paper.winner
        totals = dict(zip(names, game.paper.totals, strict=True))
        found.append((game.day, totals, None if winner is None else names[winner]))
    return found, list(map(str, faults))


def with_part(workbook, name, change):
    changed = io.BytesIO()
    old = zipfile.ZipFile(io.BytesIO(workbook))
    with zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if name in part else old.read(part))
    return changed.getvalue()


FORMULA = as_workbook(Results=[ROWS[0], [*ROWS[1][:3], "=200+40", "Jörg"], *ROWS[2:]])
SAVED = {
    "plain": TEXT,
    "mark": TEXT.encode("utf-8-sig"),
    "old line ends": TEXT.replace("\r\n", "\r"),
    "German Excel": GERMAN.encode("cp1252"),
    "Unicode text": SPANISH.encode("utf-16"),
    "separator line": "sep=;\r\n" + GERMAN,
    "American": as_text(dates="%m/%d/%Y 8:30 PM").replace("1215", '"1,215"'),
    "title and blank rows": "Our games, since 2024\n,,\n\n" + TEXT.replace("\r\n", "\n\n"),
    "title with other separators": "Sundays, Mondays, and more\tnights\n" + GERMAN,
    "spaces and case": TEXT.replace(",", " , ")
    .replace("Kim\r", "KIM\r")
    .replace("Inés\r", "ines\r"),
    "totals": TEXT + "Total,1310,405,575,\nWins,1,1,1,\nKept by Kim\n",
    "totals with no label": TEXT + ",1310,405,575,\n",
    "dash for absent": TEXT.replace(",,", ",\u2013,"),
    "decimals": GERMAN.replace(";95;", ";95,00;").replace("1.215", "1.215,0"),
    "serials": TEXT.replace("2024-03-02", "45353").replace("2025-01-05", "45662.8"),
    "any heading for dates": TEXT.replace("Date", ""),
    "other columns": as_text(
        [["#", *ROWS[0][::-1], "Place"], *([n, *r[::-1], "Home"] for n, r in enumerate(ROWS[1:]))]
    ),
    "new headings further down": as_text(
        [*ROWS[:3], ["2025"], ["Date", "Kim", "Inés", "Jörg", "Winner"]]
    )
    + "2025-01-05,150,35,310,Inés",
    "workbook": as_workbook(),
    "worksheets": as_workbook(
        ["Old"], Notes=[["Hello"]], A=[["Title"], [], *ROWS[:3]], B=[ROWS[0], ROWS[3]], Old=ROWS
    ),
    "formula": with_part(FORMULA, "sheet1", lambda xml: xml.replace(b"<v />", b"<v>240</v>")),
    "wrong stated size": with_part(
        as_workbook(), "sheet1", lambda x: x.replace(b"A1:E4", b"A1:A1")
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved_the_games_are_the_same(way):
    assert games_and_faults(SAVED[way]) == (RIGHT, [])


def test_accents_survive_every_encoding_of_excels():
    rng, names = Random(1), ["Begoña", "Íñigo", "Özlem", "Zoë", "Groß", "O\u2019Neil", "Ana", "Éva"]
    for _ in range(30):
        chosen = rng.sample(names, 2)
        text = f"Datum;{';'.join(chosen)}\n2024-03-02;5;10"
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
            assert [*games_and_faults(text.encode(encoding))[0][0][1]] == chosen


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-02", "2024/3/2", "2024-03-02T23:30:00-08:00", "20240302", "2-Mar-24"),
        *("Saturday, March 2, 2024", "Mar 2nd 2024", "2. März 2024", "Samstag, 2. Mrz 24"),
        *("sábado, 2 de marzo de 2024", "02-mar-24", "2 mar. 2024 9:15 p. m."),
    ],
)
def test_a_date_with_its_year_first_or_a_months_name_has_one_reading(text):
    assert days_in(text) == dict.fromkeys(Order, date(2024, 3, 2))


@pytest.mark.parametrize("text", ["2/3", "March 2024", "2 March", "31.02.2024", "2024", "Sunday"])
def test_a_part_of_a_date_is_never_filled_in(text):
    assert days_in(text, date(1899, 12, 30)) == {}


@pytest.mark.parametrize(
    ("days", "order"),
    [
        ("2/3/24 5/1/25", None),
        ("2/3/24 2024-10-19", None),
        ("13/3/24 3/13/24", None),
        ("2/3/24 19/10/24", Order.DAY_FIRST),
        ("2/3/24 10/19/24", Order.MONTH_FIRST),
        ("3/3/24 2024-10-19", Order.DAY_FIRST),
    ],
)
def test_the_order_is_open_only_where_the_rows_do_not_settle_it(days, order):
    assert read("Date,A,B\n" + "".join(f"{day},5,10\n" for day in days.split())).order is order


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2025-02-01,6o,5,5,Kim", "Inés: “6o” is not a number."),
        ("2025-02-01,1.075E+03,5,5,Kim", "Inés: “1.075E+03” is not a number."),
        ("2025-02-01,5,12.5,5,Kim", "Jörg: Points are whole numbers."),
        ("2025-02-01,5,5,,Kim", "The winner, Kim, has no total in this row."),
        ("2025-02-01,,,5,Kim", "A game needs totals for at least two players."),
        ("2025-02-30,5,5,5,Kim", "“2025-02-30” is not a date with a day, month and year."),
        ("2125-02-01,5,5,5,Kim", "“2125-02-01” is in the future."),
        ("1925-02-01,5,5,5,Kim", "A date is in the years 1970 to 2199."),
        (",5,5,5,Kim", "The date is missing."),
        ("2025-02-01,1,215,5,,5", "“5” is in a column with no heading."),
    ],
)
def test_a_fault_names_its_row_and_spares_the_others(row, cause):
    assert games_and_faults(f"Title\n\n{TEXT}{row}") == (RIGHT, [f"Row 7: {cause}"])


def test_a_formula_that_was_never_worked_out_is_no_absence():
    assert games_and_faults(FORMULA)[1] == ["Row 2: Kim: “=200+40” is not a number."]


def test_what_is_left_out_is_named_and_so_is_a_faults_worksheet():
    assert [*map(str, read(SAVED["other columns"]).left_out)] == ["Column “#”", "Column “Place”"]
    assert [*map(str, read(SAVED["totals"]).left_out)] == ["Row 5", "Row 6", "Row 7"]
    results = read(as_workbook(Notes=[["Hello"]], Games=[*ROWS, ["soon", 5, 5, 5, "Kim"]]))
    assert [*map(str, results.left_out)] == ["Worksheet “Notes”"]
    assert str(results.faults[0]).startswith("Games, row 5: “soon”")


def test_a_row_may_have_a_name_a_note_a_draw_and_an_unknown_total():
    [game] = read('Name,Date,A,B,Winner,Note\nEaster,2024-03-31,-10,?,Tie,"Late,\nloud"').games
    assert (game.sheet.heading.title, game.sheet.heading.note) == ("Easter", "Late, loud")
    assert (game.sheet.paper.totals, game.sheet.paper.winner) == ((-10, None), None)
    assert game.says_who_won


def laughs(xml):
    return b'<!DOCTYPE w [<!ENTITY a "ha">]>' + xml.replace(b"Kim", b"&a;")


FAR = b'<row r="%d"><c r="XFD%d"/></row>'
REFUSED = {
    "at most 2 MB": lambda: TEXT * 20_000,
    "at most 5,000 games": lambda: as_text(many(5001)),
    "25,000 rows": lambda: TEXT + "a\n" * 25_000,
    "100 columns": lambda: TEXT + "a," * 101,
    "rows and 100": lambda: with_part(
        as_workbook(),
        "sheet1",
        lambda xml: xml.replace(
            b"</sheetData>", b"".join(FAR % (n, n) for n in range(5, 999)) + b"</sheetData>"
        ),
    ),
    "once unzipped": lambda: with_part(as_workbook(), "sheet1", lambda x: x + b" " * 5_000_000),
    "damaged": lambda: with_part(as_workbook(), "sheet1", laughs),
    "incomplete": lambda: as_workbook()[:900],
    "Row 1: Two players are called kim": lambda: TEXT.replace("Jörg", "Kim").replace(
        "Kim,W", "kim,W"
    ),
    "No games were found.*CSV or xlsx": lambda: "Dear Kim,\nthanks, and see you, soon\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_says_why(cause):
    with pytest.raises(RuleError, match=cause):
        read(REFUSED[cause]())


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
def test_accents_come_out_right_from_windows_and_from_a_mac(encoding):
    names = "Renée José Jürgen Jörg Märta María Begoña Ángel Zoë Ömer Strauß Ramón Raúl Nicolás"
    others = ["François", "Émile", "Chloé", "Søren", "O\u2019Brien", "Ana\u2019s team"]
    for name in [*names.split(), *others, *["Miloš", "Saša", "Žofia"] * (encoding == "cp1252")]:
        content = f"Datum;Ana;{name};Sieger\r\n13.02.2024;215;130;{name}\r\n".encode(encoding)
        [(_day, totals, winner)], _faults = games_and_faults(content)
        assert (totals, winner) == ({"Ana": 215, name: 130}, name)

from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.pocket import on_both_hosts
from tests.support.screens import button, heading, link
from tests.support.spreadsheets import ROWS, as_text, as_workbook


def choose(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("A CSV or xlsx file").set_input_files(file)
    button(page, "Preview").click()


@on_both_hosts
def test_a_workbook_and_then_a_longer_csv_from_excel_are_imported_and_one_is_undone(page):
    page.goto("/spreadsheet")
    choose(page, "games.xlsx", as_workbook(Results=ROWS[:3]))
    expect(page.get_by_text("Jörg won")).to_be_visible()
    button(page, "Import 2 games").click()
    expect(page.get_by_text("2 games were imported.")).to_be_visible()

    rows = [row[:4] for row in (ROWS[0], ROWS[1], ROWS[3], ["Ostern", 5, 5, 5])]
    text = as_text(rows, ";", "%d.%m.%y")
    choose(page, "spiele.csv", text.encode("cp1252"))
    expect(heading(page, "Day or month first?")).to_be_visible()
    button(page, "Day first March 2, 2024").click()
    expect(page.get_by_text("Row 4: “Ostern” is not a date")).to_be_visible()
    expect(page.get_by_text("1 game is there already")).to_be_visible()
    expect(page.get_by_label("Winner").locator(":checked")).to_have_text("Inés")
    page.get_by_label("Winner").select_option("Jörg")
    button(page, "Import 1 game").click()
    expect(page.get_by_text("1 game was imported.")).to_be_visible()

    page.goto("/spreadsheet")
    choose(page, "games.csv", as_text(ROWS[:3]).replace("1215", "215").encode())
    expect(page.get_by_label("Correct the game in the book")).to_be_checked()
    audit(page)
    button(page, "Import 1 game").click()
    expect(page.get_by_text("1 game was corrected.")).to_be_visible()
    audit(page)
    page.get_by_role("listitem").filter(has_text="2 games").get_by_role("button").click()
    expect(page.get_by_text("The import was undone.")).to_be_visible()
    link(page, "History").click()
    expect(heading(page, "1 game")).to_be_visible()
    expect(page.get_by_text("Jan 5, 2025")).to_be_visible()

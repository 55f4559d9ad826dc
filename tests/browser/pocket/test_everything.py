"""A holiday's game goes from the pocket edition to a server and back, as docs/copies.md says."""

from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.pocket import PATIENCE_MS, StaticHost, install
from tests.support.screens import button, heading, link, score_hand, start_game, total


def download(page, file):
    with page.expect_download() as started:
        link(page, "Download everything").click()
    assert started.value.suggested_filename.startswith("phase10-everything-")
    started.value.save_as(file)
    return file


def open_file(page, address, file):
    page.goto(address)
    page.get_by_label("File", exact=True).set_input_files(file)
    button(page, "Open").click()
    expect(heading(page, "File opened")).to_be_visible(timeout=PATIENCE_MS)
    return page.locator(".outcome")


def test_a_game_goes_to_the_laptop_and_back(phone, pocket_site, tmp_path):
    pocket, laptop, file = phone(), phone(), tmp_path / "everything.json"
    with StaticHost(pocket_site, "/cards/") as host:
        install(pocket, host)
    pocket.context.set_default_timeout(PATIENCE_MS)
    start_game(pocket, ("Ana", "Ben"), address=f"{host.url}new")
    score_hand(pocket, "Ana", 15)
    other_tab = pocket.context.new_page()
    # From the reminder to keep a copy.
    other_tab.goto(host.url)
    expect(open_file(laptop, "/open", download(other_tab, file))).to_contain_text(
        "1 game was added"
    )
    link(laptop, "History").click()
    laptop.get_by_role("link", name="Ana").first.click()
    score_hand(laptop, "Ana", 25)
    board = laptop.url
    laptop.goto("/history")
    outcome = open_file(other_tab, f"{host.url}open", download(laptop, file))
    expect(outcome).to_contain_text("1 game was brought up to date")
    audit(other_tab)
    expect(total(pocket, "Ben")).to_have_text("40")

    score_hand(pocket, "Ana", 5)
    laptop.goto(board)
    score_hand(laptop, "Ana", 10)
    other_tab.goto(f"{host.url}history")
    open_file(laptop, "/open", download(other_tab, file))
    link(laptop, "Choose a copy of 1 game").click()
    expect(laptop.get_by_text("They first differ in hand 3.")).to_be_visible()
    audit(laptop)
    button(laptop, "Take the file's").click()
    expect(total(laptop, "Ben")).to_have_text("45")

import struct

from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.pocket import on_both_hosts
from tests.support.screens import button, heading, link, open_as, pages_printed, scrolls

LONG_NAMES = ("Abuela María de los Ángeles", "Bartholomew Junior", "Christopher-James")
LONG_NAMES += ("Wilhelmina Augusta", "Maximiliane von Berg", "Tomás Alejandro")
CLOSE_GAME = ["m0 m5 x120 x50 x60 x70", "m5 m0 x50 m10 x60 x70", "m0 m15 m5 x50 x60 m5"]
LAST_HAND = "m0 m5 m5 m5 m5 m5"


def test_the_stakes_fit_and_give_way_to_the_winner_screen(page, host):
    host.start(*LONG_NAMES, variant="first", count=4)
    host.score(*CLOSE_GAME)
    open_as(host, page)
    expect(page.locator("#stakes")).to_contain_text("leads by 15")
    assert scrolls(page) == [False, False]
    host.score(LAST_HAND)
    expect(heading(page, f"{LONG_NAMES[0]} wins!")).to_be_visible()
    expect(button(page, "Rematch")).to_be_in_viewport()

    link(page, "Share").click()
    expect(link(page, "Save picture")).to_be_in_viewport()
    expect(button(page, "Share picture")).to_be_hidden()
    with page.expect_download() as saving:
        link(page, "Save picture").click()
    assert struct.unpack(">4s12xI", saving.value.path().read_bytes()[:20]) == (b"\x89PNG", 1080)
    page.get_by_text("Show as a table").first.click()
    audit(page)


def test_the_story_follows_the_game_and_shares_its_picture_where_it_can(page, host):
    host.start("Ana", "Ben", variant="first", count=2)
    host.score("m0 x50")
    page.add_init_script(
        "navigator.canShare = () => true;"
        "navigator.share = async ({ files }) => { window.shared = files[0].type }"
    )
    open_as(host, page, "story")
    page.get_by_role("radio", name="Ben").check()
    host.score("m0 x50")
    button(page, "Share picture").click()
    assert page.evaluate("window.shared") == "image/png"
    expect(page.locator("#chart-total .seat-0")).to_have_css("opacity", "0.16")
    expect(page.locator("#chart-total .seat-1")).to_have_css("opacity", "1")


@on_both_hosts
def test_sheets_print_on_one_page(page, host):
    host.start(*LONG_NAMES, *(f"{name} II" for name in LONG_NAMES))
    host.score(*[" ".join(["x145"] * 12)] * 40)
    page.become(host)
    wordy = "color even-odd 3 %2B color run 4 %2B set 3;"
    blanks = [f"/blank-sheet?players=12&phases={wordy * count}" for count in (15, 30)]
    for address in (host.game + "print", *blanks):
        page.goto(address)
        assert pages_printed(page) == [1, 1], address
    host.start()
    page.become(host)
    for address in (host.game + "print", "/blank-sheet"):
        page.goto(address)
        expect(button(page, "Print")).to_be_visible()
        assert pages_printed(page) == [1, 1]


def test_a_family_looks_through_its_games(page, host):
    for names in (LONG_NAMES, ("Nana", *LONG_NAMES[1:])):
        host.start(*names, variant="first", count=1)
        host.score(LAST_HAND)
    host.start("Ana", "Ben")
    open_as(host, page, "/history")
    button(page, "Delete").first.click()
    audit(page)
    link(page, "Removed games").click()
    expect(heading(page, "Removed games")).to_be_visible()
    page.go_back()
    button(page, "Undo").click()
    expect(heading(page, "3 games")).to_be_visible()

    link(page, "Records").click()
    link(page, LONG_NAMES[0]).click()
    page.get_by_label("also played as").select_option("Nana")
    button(page, "Merge").click()
    expect(page.locator(".numbers-of dd")).to_have_text(["2", "2", "0.0", "100%", "100%"])
    audit(page)

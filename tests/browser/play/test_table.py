import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.decks import deal_next, hand_of, look, move, stacked, start_digital
from tests.support.pocket import always_on_both_hosts, on_both_hosts
from tests.support.screens import button, heading, link, open_as, scrolls


def card(page, name):
    return button(page.get_by_role("group", name="Your hand"), name).first


def follow_hint(page, tap):
    """Make one move as a player would who always takes the hint."""
    position = page.locator("#live").get_attribute("data-position")
    tap(button(page, "Hint"))
    expect(page.locator("#advice")).not_to_be_empty()
    if (hinted := page.locator("#hand .hinted")).count() == 1:
        tap(hinted)
    tap(page.locator(".hinted:not(#hand *)").first)
    if page.get_by_role("dialog").is_visible():
        tap(page.get_by_role("dialog").get_by_role("button").first)
    expect(page.locator("#live")).not_to_have_attribute("data-position", position)


def by_keyboard(control):
    control.press("Enter")


def play_until_someone_wins(*pages, tap=by_keyboard):
    while not link(pages[0], "See who won").is_visible():
        for page in pages:
            if page.locator("[data-ours] #hint:enabled").is_visible():
                follow_hint(page, tap)
            elif (waiting := page.locator(".own form .primary:enabled")).is_visible():
                tap(waiting)
                expect(waiting).to_have_count(0)
        pages[0].wait_for_timeout(20)
    link(pages[0], "See who won").click()
    expect(pages[0].get_by_role("heading", name="wins!")).to_be_visible()


@on_both_hosts
def test_a_whole_game_against_a_computer_by_keyboard(page):
    page.goto("/play?phases=color 3 %2B even-odd 4")
    page.get_by_label("Your name").fill("Ana")
    page.get_by_text("More options").click()
    page.get_by_label("Computer speed").select_option("Fast")
    button(page, "Start game").click()
    expect(heading(page, "Hand 1")).to_be_visible()
    page.wait_for_load_state()
    play_until_someone_wins(page)


def test_a_whole_game_between_two_phones(phone):
    ana, ben = phone(), phone()
    ana.goto("/play?phases=color 3 %2B even-odd 4")
    ana.get_by_label("Seat 2", exact=True).select_option("On another phone")
    button(ana, "Start game").click()
    ben.goto(link(ana, "Join link").get_attribute("href"))
    ben.get_by_label("Your name").fill("Ben")
    button(ben, "Sit here").click()
    for page in (ana, ben):
        expect(page.get_by_role("group", name="Your hand").get_by_role("button")).to_have_count(10)
        page.wait_for_load_state()
    play_until_someone_wins(ana, ben)


@on_both_hosts
def test_passing_one_phone_round_hides_each_hand(ana, page, monkeypatch):
    deal_next(monkeypatch, stacked("R1", "B2 B2 Y2 Y2 G2 R5 R5 B5 B5 Y5", draws="R9 R2"))
    start_digital(ana, ("phone", "Ben"), variant="first", count=1)
    open_as(ana, page, "table")
    button(page, "Show Ana's cards").click()
    link(page, "Menu").click()
    link(page, "Table").click()
    page.wait_for_load_state()
    button(page, "Draw pile").click()
    card(page, "red 9").click()
    button(page, "Discard red 9").click()
    expect(button(page, "Show Ben's cards")).to_be_visible()
    page.go_back()
    page.go_back()
    expect(button(page, "Show Ben's cards")).to_be_visible()
    assert "data-card=" not in page.content()
    play_until_someone_wins(page)


def test_the_cover_waits_for_fingers_to_leave_and_can_be_put_back(
    app, ana, page, monkeypatch, other_tab
):
    deal_next(monkeypatch, stacked("R1", "B2"))
    start_digital(ana, ("phone", "Ben"), turn_seconds=120)
    look(ana, 0)
    page.clock.install()
    open_as(ana, page, "table")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    tab = other_tab(ana)
    move(tab, "draw", "discard R1")
    show = button(page, "Show Ben's cards")
    expect(show).to_be_disabled()
    box = show.bounding_box()
    for _ in range(4):
        page.clock.run_for(600)
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(show).to_be_disabled()
    assert not hand_of(app, ana).looking
    page.clock.resume()
    show.click()

    button(page, "Hint").click()
    expect(page.locator("#advice")).not_to_be_empty()
    tab.post("seats", turn_seconds=120)
    expect(show).to_be_visible()
    expect(page.locator("#advice")).to_be_empty()
    show.click()

    page.route("**/hide", lambda route: route.abort(), times=1)
    button(page, "Hide cards").click()
    expect(page.locator("#failure")).to_be_visible()
    expect(page.locator("#hand button:visible")).to_have_count(0)
    page.locator("#failure-retry").click()
    show.click()
    expect(card(page, "blue 2")).to_be_visible()


@always_on_both_hosts
def test_a_turn_with_a_chosen_lay_down_an_undo_and_a_skip(ana, page, monkeypatch):
    deal_next(monkeypatch, stacked("R3 B4 Y5 W G9 R9 B9 W S R12", "", "", draws="G1"))
    start_digital(ana, ("easy", "Ben"), ("easy", "Cy"), variant="own:2;1")
    open_as(ana, page, "table")
    expect(page).to_have_title("Your turn · Hand 1")
    button(page, "Sort").click()
    expect(page.locator("#hand button").nth(1)).to_have_accessible_name("red 9")
    button(page, "Draw pile").dblclick()
    button(page, "Pick").click()
    for name in ("red 3", "blue 4", "yellow 5", "Wild", "green 9", "red 9", "blue 9"):
        card(page, name).click()
    button(page, "Lay down").click()
    page.get_by_role("dialog").get_by_role("button", name="Wild (2)").click()
    expect(button(page, "Undo")).to_be_visible()

    card(page, "green 1").click()
    expect(page.locator(".meld:enabled")).to_have_accessible_name(
        "Ana's run of 4: Wild, red 3, blue 4, yellow 5"
    )
    card(page, "Wild").click()
    button(page, "Discard Wild").click()
    expect(heading(page, "Throw away a Wild? The next player can take it.")).to_be_visible()
    button(page, "Cancel").click()
    page.get_by_role("button", name="Ana's run of 4").click()
    button(page, "As the 6").click()
    expect(page.locator("#hand button")).to_have_count(3)
    button(page, "Undo").click()
    expect(page.locator("#hand button")).to_have_count(4)

    page.reload()
    card(page, "Skip").click()
    button(page, "Discard Skip").click()
    button(page, "Skip Ben").click()
    expect(page.locator("#seat-1")).to_contain_text("Lost a turn")
    expect(button(page, "Draw pile")).to_be_enabled()


@on_both_hosts
def test_six_players_with_long_groups_fit_a_small_phone(ana, phone, monkeypatch):
    runs = [" ".join(f"{color}{n}" for n in range(1, 10)) for color in "RBYGR"]
    deal_next(monkeypatch, stacked("", *runs, draws="R12 R12 B12 B12 Y12 Y12"))
    names = [("phone", f"Great-Grandmother {letter}") for letter in "BCDEF"]
    start_digital(ana, *names, variant="own:run 4 + run 4")
    move(ana, "draw", "discard R12")
    for run, drawn in zip(runs, ("R12", "B12", "B12", "Y12", "Y12"), strict=True):
        assert move(ana, "draw", f"lay 0 {run[:12]}/ {run[12:]}", f"discard {drawn}").is_success
    move(ana, "draw")
    page = open_as(ana, phone(viewport={"width": 360, "height": 640}), "table")
    expect(page.locator("#hand button")).to_have_count(11)
    expect(page.locator(".meld")).to_have_count(10)
    assert scrolls(page) == [False, False]


def test_a_hints_marks_outlast_another_phones_arrival(ana, phone, monkeypatch):
    deal_next(monkeypatch, stacked("R3 B3 Y3 G8 R8 W B1 G5 Y7 Y12", "", draws="R10"))
    start_digital(ana, ("easy", "Ben"))
    move(ana, "draw")
    page = open_as(ana, phone(), "table")
    button(page, "Hint").click()
    expect(page.locator("#advice")).to_contain_text("Hold your phase back")
    revision = page.locator("#live").get_attribute("data-revision")
    phone().goto(urlsplit(ana.link("join")).path)
    expect(page.locator("#live")).not_to_have_attribute("data-revision", revision)
    expect(page.locator(".hinted")).to_have_count(2)
    expect(page.locator(".suggested, #act.hinted")).to_have_count(0)
    page.locator("#hand .hinted").click()
    button(page, "Discard pile").click()
    expect(page.locator("#hand button")).to_have_count(10)
    expect(page.locator(".hinted")).to_have_count(0)


def test_not_saved_goes_once_the_table_shows_what_was_sent(ana, page, monkeypatch, other_tab):
    deal_next(monkeypatch, stacked("R1", "", draws="R10"))
    start_digital(ana, ("easy", "Ben"))
    open_as(ana, page, "table")
    page.route(re.compile("/(move|hide)$"), lambda route: route.abort())
    failure = page.locator("#failure")
    tab = other_tab(ana)
    button(page, "Draw pile").click()
    expect(failure).to_contain_text("Not saved")
    # A change that is not that move leaves the warning.
    tab.post("rename/1", name="Benno")
    expect(page.locator("#seat-1")).to_contain_text("Benno")
    expect(failure).to_be_visible()
    move(tab, "draw")
    expect(card(page, "red 10")).to_be_visible()
    expect(failure).to_be_hidden()

    button(page, "Hide cards").click()
    expect(failure).to_be_visible()
    tab.post("hide")
    expect(failure).to_be_hidden()


def test_a_name_typed_in_the_lobby_outlasts_the_seat_that_it_was_for(ana, phone):
    start_digital(ana, ("open", ""), ("open", ""))
    ben, cy = phone(), phone()
    for page, name in ((ben, "Ben"), (cy, "Cy")):
        page.goto(urlsplit(ana.link("join")).path)
        page.get_by_label("Your name").first.fill(name)
    button(ben, "Sit here").first.click()
    expect(button(cy, "Sit here")).to_have_count(1)
    expect(cy.get_by_label("Your name")).to_have_value("Cy")
    cy.get_by_label("Your name").press("Enter")
    expect(ben.locator("#seat-2 .name")).to_contain_text("Cy")


def test_five_computers_fit_a_phone_with_their_levels(ana, page):
    start_digital(ana, *[("medium", "")] * 5)
    open_as(ana, page, "table")
    expect(page.get_by_text("Bot, medium")).to_have_count(5)
    assert scrolls(page) == [False, False]


def test_a_phone_folds_a_long_group_and_a_tablet_shows_it_whole(ana, phone, monkeypatch):
    run = " ".join(f"R{n}" for n in range(1, 10))
    deal_next(monkeypatch, stacked("B1", f"{run} G1", *[""] * 4, draws="Y1 R10"))
    start_digital(ana, *[("phone", name) for name in "BCDEF"], variant="own:run 9")
    move(ana, "draw", "discard B1", "draw", f"lay 0 {run}", "discard G1")
    page = open_as(ana, phone(locale="de-DE"), "table")
    for width, height, shown in ((320, 664, 6), (844, 390, 6), (768, 1024, 9), (1180, 760, 9)):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator(".meld [data-face]:visible")).to_have_count(shown)
        assert scrolls(page) == [False, False], width


def test_the_summary_of_six_players_fits_a_narrow_phone_in_german(ana, phone, monkeypatch):
    deal_next(monkeypatch, stacked("R3 B3 Y3 G3 R3 R8 B8 Y8 G8 B8", *[""] * 5, draws="B12"))
    start_digital(ana, *[("medium", "")] * 5)
    move(ana, "draw", "lay 0 R3 B3 Y3 G3 R3 / R8 B8 Y8 G8 B8", "discard B12")
    page = open_as(ana, phone(locale="de-DE", viewport={"width": 320, "height": 568}), "table")
    expect(page.locator(".left-over li:visible")).to_have_count(6)
    assert scrolls(page) == [False, False]

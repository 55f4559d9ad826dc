import httpx
from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.pocket import on_both_hosts
from tests.support.screens import button, heading, invited, link, score_hand, start_game


@on_both_hosts
def test_a_phase_opens_to_its_near_miss_and_a_rule_is_two_taps_away(page):
    page.goto("/")
    link(page, "Phases").click()
    heading(page, "Run of 7").click()
    expect(page.get_by_text("15.6% of deals already hold it: about 1 in 6.")).to_be_visible()
    link(page, "Rules").click()
    page.get_by_text("Skips", exact=True).click()
    expect(page.get_by_text("The first player loses their turn.")).to_be_visible()
    audit(page)
    link(page, "Check my hand for phase 4").click()
    expect(page.get_by_label("Phase", exact=True)).to_have_value("4")


@on_both_hosts
def test_the_printed_card_comes_four_times(page):
    page.goto("/phases/card")
    expect(heading(page, "Classic")).to_have_count(1)
    page.emulate_media(media="print")
    expect(heading(page, "Classic")).to_have_count(4)


@on_both_hosts
def test_answers_appear_as_a_question_is_typed(page):
    page.goto("/list?must_discard=yes")
    box, found = page.get_by_label("Search the rules"), page.locator("#found")
    box.press_sequentially("need a disc")
    expect(found.locator("dd").first).to_contain_text("This game Yes. Your last card")
    expect(found.locator("dt").first).to_be_in_viewport()
    audit(page)
    box.fill("")
    expect(found).to_be_empty()


def test_a_search_outlasts_a_live_update_and_follows_a_change_of_rules(page, host):
    host.start()
    page.goto(httpx.URL(host.link("watch")).path)
    link(page, "Phases").click()
    box, first = page.get_by_label("Search the rules"), page.locator("#found dd").first
    box.fill("need a discard")
    expect(first).to_contain_text("No, you may")
    host.score("m0 x85")
    expect(page.locator("#phase-2 .players")).to_have_text("On this phase: Ana")
    expect(box).to_have_value("need a discard")
    expect(box).to_be_focused()
    host.post("rules", must_discard="y")
    expect(first).to_contain_text("This game Yes.")
    expect(page.locator("#answers")).to_contain_text("Your last card cannot be hit.")


def test_with_no_connection_a_search_points_to_the_topics(page):
    page.goto("/phases")
    page.context.set_offline(True)
    page.get_by_label("Search the rules").fill("joker")
    expect(page.locator("#found")).to_contain_text("The topics below have every answer.")


def test_without_scripts_a_search_has_a_page_that_keeps_the_rules(phone):
    page = phone(java_script_enabled=False)
    page.goto("/list?wild=20&rulings=No+phones%0ANo+snacks")
    page.get_by_label("Search the rules").fill("joker worth")
    button(page, "Search").click()
    expect(page.locator("#found dd").first).to_contain_text("a Wild 20")
    expect(page.locator("#answers")).to_contain_text("This game No snacks")


def test_a_games_phases_follow_the_score_and_keep_what_is_open(phone):
    host, guest = phone(), phone()
    start_game(host, address="/new?phases=set+6;run+4")
    guest.goto(invited(host, "Watch link"))
    link(guest, "Phases").click()
    heading(guest, "Set of 6").click()
    guest.get_by_text("Wilds", exact=True).click()
    expect(guest.get_by_text("This does not count")).to_be_visible()
    score_hand(host, "Ana", 85)
    expect(guest.locator("#phase-2 .players")).to_have_text("On this phase: Ana")
    expect(guest.locator("#phase-1 .players")).to_have_text("On this phase: Ben")
    expect(guest.get_by_text("This does not count")).to_be_visible()
    expect(guest.get_by_text("What can a Wild stand for?")).to_be_visible()
    audit(guest)


def test_without_scripts_a_custom_phase_has_a_page_for_its_odds(phone):
    page = phone(java_script_enabled=False)
    page.goto("/list?phases=color+run+10")
    heading(page, "Color run of 10").click()
    link(page, "Near miss and odds").click()
    expect(page.get_by_text("Under 0.1% of deals already hold it (an estimate).")).to_be_visible()

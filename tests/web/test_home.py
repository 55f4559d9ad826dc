import re
import time

from scorekeeper.games.core.game import Role
from tests.support.books import book_link, open_book
from tests.support.databases import on_both_databases
from tests.support.decks import start_digital
from tests.support.past_games import give
from tests.support.phones import guest_of
from tests.support.sheets import sheet_of


def same_again(person):
    """Where the button posts to, or None."""
    found = re.search(r'action="(/g/[\w-]+/rematch)"', person.get("/").text)
    return found and found[1]


def test_an_empty_home_says_what_each_door_is_for(ana):
    assert "Keep score A new game with real cards Play Cards on screen" in ana.read("/")
    assert same_again(ana) is None


def test_the_last_result_counts_wins_among_the_same_people(ana):
    for names, hand in (("Ana Ben", "m0 x50"), ("Ana Cy", "m0 x50"), *[("ben Ana", "m0 x50")] * 2):
        ana.start(*names.split())
        ana.score(hand)
        ana.post("end")
    ana.add_from_paper("Di 5", "Cy 90", day="2019-05-01")
    ana.post("/book/name", name="Sunday <table>")
    home = ana.read("/")
    assert "Phase 10 Scorekeeper Sunday <table> ben won" in home
    assert "Wins in the last 3 games: ben 2, Ana 1 ben and Ana Classic Same as last time" in home


def test_same_as_last_time_starts_one_game_with_the_same_people_and_rules(app, ana):
    first = give(app, ana, sheet_of("m0 x85", "m0 m10", phases=(2, 4)))
    button = same_again(ana)
    [address] = {ana.post(button).url.path for _ in range(2)}
    assert first not in address
    assert all("Set of 3 + run of 4" in row for row in ana.rows())
    assert ana.read("/").count("Ana, Ben Hand 1") == 1
    assert same_again(ana) is None


def test_same_as_last_time_names_the_head_starts_that_it_keeps(ana):
    ana.start(variant="even", **{"starts-1-phase": "4", "starts-1-points": "-50"})
    ana.score("m0 x50")
    ana.post("end")
    said = "Ben starts on phase 4 Ben starts with −50 points Same as last time"
    assert f"Even phases {said}" in ana.read("/")
    ana.post(same_again(ana))
    assert re.search("Phase 4 Ben .* −50", ana.rows()[1])


def test_a_digital_game_is_repeated_by_a_phone_that_has_a_seat(ana, person):
    start_digital(ana, ("phone", "Ben"))
    guest = guest_of(ana, person)
    ana.post("end")
    assert same_again(guest) is None
    assert "Cards on screen · Classic Same as last time" in ana.read("/")
    assert ana.post(same_again(ana)).url.path.endswith("/table")


def test_a_game_left_unfinished_is_last_times_by_the_next_day(app, ana):
    give(app, ana, sheet_of("m0 x85"), updated_at=time.time() - 3600)
    assert same_again(ana) is None
    left = give(app, ana, sheet_of("m0 x85"), updated_at=time.time() - 86_400)
    assert left in same_again(ana)
    assert left not in ana.post(same_again(ana)).url.path


def test_a_watcher_sees_the_result_but_starts_nothing(app, ana):
    give(app, ana, sheet_of("m0 x85", phases=1), role=Role.WATCHER)
    assert "Ana won" in ana.read("/")
    assert same_again(ana) is None


@on_both_databases
def test_many_past_games_crowd_out_nothing(ana):
    ana.start("Eve", "Fay", variant="first", count=1)
    ana.score("m0 x50")
    ana.start("Gus", "Hal", variant="first", count=3)
    for number in range(55):
        ana.add_from_paper("Di 5", "Cy 90", day="2019-05-01", seed=str(number))
    home = ana.read("/")
    assert "Carry on Gus, Hal" in home
    assert "Eve won" in home
    count = re.search(r'(?s)<select[^>]*name="count".*?</select>', ana.get("/new").text)[0]
    assert re.search(r"<option[^>]*selected[^>]*>3<", count)


def test_a_game_that_two_merged_books_both_had_is_counted_once(ana, person):
    ana.add_from_paper("Di 5", "Cy 90")
    ben = person()
    ben.post("/open", files={"file": ("game.json", ana.get("game.json").content)})
    open_book(ben, book_link(ana))
    assert "Wins in the last" not in ben.read("/")

import re
from itertools import count
from random import Random

from scorekeeper.games.core.colors import in_order_of_choice
from tests.support.databases import on_both_databases
from tests.support.past_games import give
from tests.support.person import attribute
from tests.support.sheets import sheet_of

# Left to their names alone, these three would have one color.
_alike = (f"Pat{n}" for n in count() if in_order_of_choice(f"Pat{n}")[0] == 0)
ONE, TWO, THREE = next(_alike), next(_alike), next(_alike)


def colors(person, page="sheet"):
    """As the heads of the sheet's columns have them."""
    heads = re.findall(r"(?s)<th [^>]*(hue-\d+)[^>]*>(.*?)</th>", person.get(page).text)
    assert heads
    return {re.search(r"(?:^|>)\s*([^<\s][^<]*)", head)[1].strip(): hue for hue, head in heads}


def won_by(*names):
    return sheet_of(" ".join(["m0"] + ["x50"] * (len(names) - 1)), phases=1, names=names)


@on_both_databases
def test_a_person_has_one_color_in_every_game_on_every_page_and_phone(app, ana, person):
    give(app, ana, won_by(ONE, TWO))
    first = colors(ana)
    give(app, ana, won_by(TWO.upper(), THREE))
    hue = first[TWO]
    assert colors(ana)[TWO.upper()] == hue
    assert len({*first.values(), colors(ana)[THREE]}) == 3
    assert f'id="player-0" class="row {hue}' in ana.get().text
    assert f'class="trace seat-0 {hue}"' in ana.get("story").text
    assert f'"{TWO.upper()}": "{hue}"' in attribute(ana.get("story"), "data-picture")
    assert re.findall(r'class="token (hue-\d+)', ana.get("/history").text) == [hue, first[ONE]]
    assert re.search(rf'(?i)"token {hue}"[^>]*></i>{TWO}<', ana.get("/records").text)
    guest = person()
    give(app, guest, won_by(THREE, TWO))
    colors(guest)
    guest.get(ana.link("watch"))
    assert colors(guest) == colors(ana)


def test_a_late_joiner_has_their_own_color_and_merged_names_agree(app, ana):
    give(app, ana, won_by(ONE, TWO))
    first = colors(ana)
    ana.start(THREE, "Ben")
    playing = colors(ana)
    ana.post("players", name=TWO, step=0, points=0)
    assert colors(ana) == playing | {TWO: first[TWO]}
    give(app, ana, won_by("Annie", TWO))
    assert colors(ana)["Annie"] != first[ONE]
    old_game = ana.game
    ana.post("/records/merge", name=ONE, other="Annie")
    assert colors(ana, old_game + "sheet")["Annie"] == first[ONE]


def test_colors_travel_in_a_file_unless_the_book_knows_the_person(app, ana, person):
    give(app, ana, won_by(ONE, "Ben"), won_by(TWO, "Ben"))
    at_home, file = colors(ana), ana.get("game.json").content
    elsewhere, knowing = person(), person()
    give(app, knowing, won_by(TWO, "Cy"))
    own = colors(knowing)[TWO]
    for phone in (elsewhere, knowing):
        phone.post("/open", files={"file": ("game.json", file)})
    assert colors(elsewhere) == at_home
    assert colors(knowing)[TWO] == own != at_home[TWO]


def test_no_two_at_a_table_share_a_color_however_many_people_a_book_has(app, ana):
    rng, people = Random(1), [f"Guest {number}" for number in range(20)]
    for _ in range(12):
        names = rng.sample(people, rng.choice((2, 5, 12)))
        give(app, ana, won_by(*names))
        assert len(set(colors(ana).values())) == len(names)

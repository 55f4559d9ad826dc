import csv
import io
import json
from random import Random

import pytest

from tests.support.databases import on_both_databases
from tests.support.decks import cards_shown, deal_next, move, play_hand, start_digital
from tests.support.files import open_file
from tests.support.person import attribute, text_of
from tests.support.sheets import places


@pytest.fixture
def digital_file(app, ana, monkeypatch):
    deal_next(monkeypatch)
    start_digital(ana, ("easy", "Ben"), wild_points=20, no_hints="y")
    play_hand(app, ana)
    ana.post("next-hand", position=attribute(ana.get("table"), "data-position"))
    move(ana, "draw")
    return ana.get("game.json").json()


def test_a_game_opens_on_another_phone_with_nothing_lost_and_no_link(ana, person):
    ana.start("Zoë", "Ben", "Cy", variant="own:2;color run 4;9", wild_points=20, dealer=1)
    ana.score("m0 x50 m5")
    ana.post("players", name="Di", step=0, points="50")
    ana.post("players/1", action="leave")
    ana.post("players/2", action="up")
    ana.tap(2, {0: "m0"})
    content = ana.get("game.json").content
    for secret in (ana.game.split("/")[2], ana.link("join")[-20:], ana.link("watch")[-20:]):
        assert secret.encode() not in content
    ben = person()
    open_file(ben, content)
    assert (ben.game != ana.game, ben.rows()) == (True, ana.rows())
    assert ben.get("game.json").content == content


def test_opening_a_file_again_leads_to_the_same_game_even_once_played_on(ana, person):
    ana.start()
    ana.score("m0 x50")
    content, ben = ana.get("game.json").content, person()
    first = open_file(ben, content).url
    ben.score("m0 x50")
    assert open_file(ben, content).url == first
    assert open_file(ana, content).url.path == ana.game
    assert ben.read("/").count("Ana, Ben") == ana.read("/").count("Ana, Ben") == 1


def test_an_edited_file_opens_with_its_edit(ana):
    ana.start()
    ana.score("m0 x50")
    file, original = ana.get("game.json").json(), ana.game
    ana.score("m0 x50")
    assert "Which copy?" in text_of(open_file(ana, file | {"phases": [2, 4]}))
    ana.post("copy", keep="file")
    assert (ana.game, ana.get("game.json").json()["phases"]) == (original, [2, 4])
    assert ana.rows()[0].startswith("Phase 4")


def test_a_file_from_mid_hand_leads_to_its_game_after_later_changes(ana):
    ana.start()
    ana.tap(1, {0: "m0"})
    content, original = ana.get("game.json").content, ana.game
    ana.tap(1, {1: "x50"})
    ana.post("players/1", new_name="Benny")
    assert open_file(ana, content).url.path == original


@on_both_databases
def test_a_digital_game_keeps_its_moves_but_not_the_hand_in_play(ana, person, digital_file):
    assert len(digital_file["digital"]["deals"]) == 1
    ben = person()
    open_file(ben, digital_file)
    assert ben.get("game.json").json() == digital_file
    assert ben.read("hands/1?move=9") == ana.read("hands/1?move=9")
    ben.post("next-hand", position=attribute(ben.get("table"), "data-position"))
    assert len(cards_shown(ben)) == 10


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: file["hands"][0]["Ben"].update(points=495), "not what the digital moves"),
        (lambda file: file["digital"]["deals"][0]["moves"].pop(), "deals #1: This hand is still"),
        (lambda file: file["digital"]["deals"][0].update(deck="R1"), "deals #1: A deal starts"),
        (lambda file: file["digital"]["computers"].update(Ben="genius"), "easy, medium or hard"),
        (lambda file: file.update(format=2), "newer release"),
        (lambda file: file.update(players=["x" * 17_000_000]), "too large"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause_and_adds_no_game(person, digital_file, damage, cause):
    damage(digital_file)
    ben = person()
    assert cause in text_of(open_file(ben, digital_file))
    assert "Carry on" not in ben.read("/")


def test_a_damaged_digital_file_opens_to_working_pages_or_is_refused(person, digital_file):
    rng, ben = Random(1), person()
    values = [
        None,
        True,
        -1,
        0,
        2,
        10**30,
        0.5,
        "",
        "\x00",
        "draw",
        "undo",
        "hit W 0 0",
        "Ana",
        [],
        {},
    ]
    values += ["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"]
    statuses = set()
    for _ in range(120):
        damaged = json.loads(json.dumps(digital_file))
        holder, key = rng.choice(
            [s for s in places(damaged) if not isinstance(s[1], int) or s[1] < 3]
        )
        holder[key] = rng.choice(values)
        statuses.add(open_file(ben, damaged).status_code)
    assert statuses == {200, 422}
    assert ben.get("/history").status_code == 200


@pytest.mark.parametrize(
    ("browser", "separator"),
    [
        *((tag, ",") for tag in ("en-US", "es-MX,es;q=0.9", "es-419", "xx-YY, en-GB;q=0.5", "*")),
        *((tag, ";") for tag in ("de-DE", "es-ES", "es-AR", "fr-FR,en;q=0.5", "de-CH", "pt-br")),
    ],
)
def test_the_csvs_separator_follows_the_browsers_region(ana, browser, separator):
    ana.start()
    ana.score("m0 x85")
    assert f"1{separator}Ana" in ana.get("sheet.csv", headers={"Accept-Language": browser}).text


def test_the_csv_keeps_accents_and_never_holds_a_formula(ana):
    ana.start("Zoë", "=1+1", "a;@b")
    ana.score("m0 x85 s")
    reply = ana.get("sheet.csv")
    assert reply.content.startswith(b"\xef\xbb\xbf")
    assert reply.headers["Content-Disposition"].startswith("attachment; filename=phase10-")
    assert [row[:6] for row in csv.reader(io.StringIO(reply.content.decode("utf-8-sig")))] == [
        ["Hand", "Player", "Phase", "Made the phase", "Points", "Total"],
        ["1", "Zoë", "1", "yes", "0", "0"],
        ["1", "'=1+1", "1", "no", "85", "85"],
        ["1", "a;'@b", "1", "sat out", "0", "0"],
    ]

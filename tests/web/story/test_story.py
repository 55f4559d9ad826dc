import re
from random import Random

import pytest

from scorekeeper.games.core.game import load
from scorekeeper.rules.sheet import edits
from tests.support.past_games import give
from tests.support.person import STREAM, text_of
from tests.support.sheets import NAMES, played, random_game, sheet_of

TIED = sheet_of("m0 m5", "m5 m0", phases=2)


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (sheet_of("m0 x50", phases=(2, 4)), "Ana can win this hand. Making phase 4 is enough."),
        (
            sheet_of("m15 m0", phases=2),
            "Ben and Ana can each win this hand. "
            "If more than one finishes, points decide: Ben leads by 15.",
        ),
        (sheet_of("m0 m5", "m5 m0", phases=3), "points decide, and the lead is shared."),
        (sheet_of("m0 m60", phases=(1, 10)), "Ana leads by 60, so only has to make phase 10."),
        (sheet_of("m0@1 x50", phases=2, advance="any_order"), "Making phase 1 is enough."),
        (sheet_of("m0 x50", phases=2, advance="every_hand"), "total wins: Ana leads by 50."),
        (sheet_of("m0 x300", phases=2, advance="every_hand"), "nobody else can catch up."),
        (sheet_of(phases=1, names=NAMES), "12 players can win this hand."),
    ],
)
def test_the_board_says_who_can_win_and_what_decides_it(app, ana, sheet, words):
    give(app, ana, sheet)
    assert words in ana.read()


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (
            sheet_of("m0 m5", "m0 x50", phases=2),
            "Ana wins! The only one to finish the phases. The game took 2 hands.",
        ),
        (
            sheet_of("m15 m0 x50", phases=1),
            "Ben wins! Finished in the same hand as Ana, with 15 points fewer.",
        ),
        (edits.break_tie(TIED, 1), "Ben wins! Level with Ana on 5 points, then won the tie-break."),
        (
            sheet_of("m0 x50", "m70 m0", phases=2, advance="every_hand"),
            "Ben wins! The lowest total at the end, 20 under Ana.",
        ),
        (
            edits.end_early(sheet_of("m0 x50")),
            "Got the furthest, with 1 of 10 phases. The game was ended early, after 1 hand.",
        ),
        (edits.end_early(sheet_of("m0 m5")), "Ana wins! Got as far as Ben, with 5 points fewer."),
        (edits.end_early(TIED), "Ana and Ben share first place They are level on 5 points."),
        (edits.end_early(sheet_of(names=NAMES[:2])), "ended before a hand was scored. Rematch"),
    ],
)
def test_the_winner_screen_says_why(app, ana, sheet, words):
    give(app, ana, sheet)
    assert words in ana.read()
    assert ana.get("story").status_code == ana.get("print").status_code == 200


def test_equals_share_a_step_of_the_podium_and_whoever_left_is_not_on_it(app, ana):
    sheet = edits.leave(sheet_of("m0 m5 m10 m10", phases=2), 0)
    give(app, ana, played(sheet, "- m0 x50 x50"))
    assert "Ben 1st 5 points Cy Di 2nd 60 points Rematch" in ana.read()


def test_highlights_name_everyone_who_shares_them(app, ana):
    give(app, ana, sheet_of("m0 x50 x50", "m0 x50 x110", phases=2))
    page = ana.read()
    assert "Most times out Ana Went out 2 times" in page
    assert "Longest stuck Ben and Cy Missed phase 1 in 2 hands running" in page
    assert "Heaviest hand Cy 110 points in hand 2" in page


def test_a_watcher_follows_a_rematch_however_late_they_came(app, ana, person):
    give(app, ana, sheet_of("m0 x50", phases=1))
    early, late, link = person(), person(), ana.link("watch")
    assert "Rematch" not in text_of(early.get(link))
    ana.post("rematch")
    late.get(link)
    for watcher in (early, late):
        assert 'follow">Rematch' in watcher.get().text
        assert watcher.get("follow").url.path == ana.game
        assert watcher.get("invite").status_code == 403


def test_a_watcher_gets_the_watch_link_and_no_other(app, ana, person):
    address, watcher = give(app, ana, sheet_of("m0 x50", phases=1)), person()
    watcher.get(ana.link("watch"))
    with app.app_context():
        links = load(address)
    assert links.watch_token in watcher.get("story").text
    for page in ("", "story", "print"):
        sent = watcher.get(page).text + watcher.get(page, headers=STREAM).text
        assert links.join_token not in sent
        assert links.code not in sent


def test_the_charts_figures_are_in_tables_and_a_late_joiner_starts_late(app, ana):
    give(app, ana, played(edits.join(sheet_of("m0 x50"), "Cy", 1, 50), "m0 m25 x50"))
    page = ana.get("story")
    assert "Hand Ana Ben Cy 1 1 0 – 2 2 1 1" in text_of(page)
    assert "Hand Ana Ben Cy 1 0 50 – 2 0 75 100" in text_of(page)
    lines = re.findall(r'class="leader"[^>]*><path class="run" d="([^"]*)"', page.text)
    assert lines[3:] == ["M36 202L143 202L250 202", "M36 202L143 107L250 59.5", "M143 107L250 12"]


def test_names_on_a_chart_never_overlap(app, ana):
    give(app, ana, sheet_of(" ".join(["m0"] * 12)))
    heights = [float(y) for y in re.findall(r'<text x="273" y="([^"]*)"', ana.get("story").text)]
    assert len(heights) == 24
    for chart in (sorted(heights[:12]), sorted(heights[12:])):
        assert chart[0] > 10
        assert all(chart[n + 1] - chart[n] > 15 for n in range(11))


def test_every_kind_of_game_can_be_told_and_printed(app, ana):
    for seed in range(15):
        give(app, ana, random_game(Random(seed)))
        assert [ana.get(page).status_code for page in ("", "story", "print")] == [200] * 3, seed


def test_names_stay_text(app, ana):
    give(app, ana, sheet_of("m0 x150", "m0 x50", phases=2, names=('"><u>%(x)s', "<u>{0}")))
    for page in ("", "story", "print"):
        assert "<u>" not in ana.get(page).text
        assert '"><u>%(x)s wins!' in ana.read(page)


def test_the_printed_sheet_has_each_phase_score_and_total(app, ana):
    give(app, ana, sheet_of("m0 x85", "m0 m10", phases=(2, 4)))
    assert "Ana Ben 1 2✓ 0 0 2 85 85 2 4✓ 0 0 2✓ 10 95 Total 0 1st 95 2nd" in ana.read("print")


def test_a_blank_sheet_takes_any_list_of_phases(ana):
    assert "10. Set of 5 + set of 3" in ana.read("/blank-sheet")
    page = ana.read("/blank-sheet?phases=4;color run 4 %2B set 3&players=3")
    assert "1. Run of 7 2. Color run of 4 + set of 3 Hand Player 1 Player 2 Player 3 Phases" in page


@pytest.mark.parametrize("phases", ["sett 3", "11", "\x00", "set " + "9" * 5000, "1;" * 31, ";"])
def test_a_bad_list_is_explained_and_kept_for_editing(ana, phases):
    page = ana.get("/blank-sheet", params={"phases": phases})
    assert page.status_code == 422
    assert 'role="alert"' in page.text
    assert f"{phases}</textarea>" in page.text


@pytest.mark.parametrize("players", ["1", "13", "x", "9" * 5000])
def test_a_blank_sheet_is_for_two_to_twelve(ana, players):
    assert "2 to 12 players" in ana.read(f"/blank-sheet?players={players}")

from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from scorekeeper.games.book.hall import hall_of_fame
from scorekeeper.games.book.records import Records, champions
from scorekeeper.games.core.seat_plan import Holder, SeatPlan
from scorekeeper.rules.sheet import Adjustment, edits
from scorekeeper.rules.sheet.paper import paper_sheet
from scorekeeper.rules.variants import Variant
from tests.support.past_games import store_game
from tests.support.pencil import Paper
from tests.support.sheets import NAMES, played, sheet_of

RULES = {"phases": list(range(1, 11)), "advance": "when_made"}
USUAL = ["m20 x50"] * 10


@pytest.fixture(autouse=True)
def _context(app):
    with app.app_context():
        yield


def hall(year=None, solo=False):
    found = hall_of_fame(Records("phone").games(solo, year))
    return {str(kind): (best.size, best.names, best.game.day) for kind, best in found.items()}


def on_paper_and_sheet(rng):
    """A game played out by some of the family, and what a pencil makes of it."""
    names = rng.sample(NAMES[:5], rng.randint(2, 4))
    seats = range(len(names))
    paper, ranks = Paper(RULES, [(0, 0)] * len(names), dict.fromkeys(seats, True)), []
    while not (end := paper.added_up())["over"]:
        paper.hands.append({p: (5 * rng.randint(1, 30), rng.random() < 0.65, None) for p in seats})
        paper.agreed.append([])
        ranks.append(paper.added_up()["rank"])
    codes = [" ".join(f"{'xm'[m]}{n}" for n, m, _ in hand.values()) for hand in paper.hands]
    winner, final = end["leaders"][0], end["rank"]
    misses = ["".join("xm"[hand[p][1]] for hand in paper.hands).split("m") for p in seats]
    passed = [
        sum(then[o] < then[p] and final[o] > final[p] for o in seats)
        for then in ranks[1:-1]
        for p in seats
        if final[p] < then[p]
    ]
    facts = {
        "names": names,
        "winner": names[winner],
        "lowest_total": end["points"][winner],
        "quickest": len(paper.hands),
        "comeback": max(passed, default=0),
        "stuck": max(len(spell) for spells in misses for spell in spells),
    }
    return sheet_of(*codes, names=names), facts, len(end["leaders"]) == 1


def test_tables_and_records_match_a_pencil_for_each_year_and_all_time():
    rng, games = Random(3), []
    for days in rng.sample(range(1000), 30):
        sheet, facts, outright = on_paper_and_sheet(rng)
        if outright:
            day = date(2021, 1, 1) + timedelta(days)
            store_game("phone", edits.change_heading(sheet, day=day))
            games.append(facts | {"day": day})
    games.sort(key=lambda game: game["day"])
    for year in (None, 2021, 2022, 2023):
        these = [game for game in games if year in (None, game["day"].year)]
        for place, game in enumerate(these):
            own = [g["winner"] for g in these[: place + 1] if game["winner"] in g["names"]]
            marks = "".join("-w"[winner == game["winner"]] for winner in own)
            game["winning_streak"] = len(marks.split("-")[-1])
        found = hall(year)
        assert len(found) == 5
        for kind, (size, _names, day) in found.items():
            best = (min if kind in ("lowest_total", "quickest") else max)(
                these, key=lambda game, kind=kind: game[kind]
            )
            assert (size, day) == (best[kind], best["day"]), (year, kind)
        book = Records("phone")
        table = book.table(book.games(False, year))
        wins = Counter(game["winner"] for game in these)
        sat = Counter(name for game in these for name in game["names"])
        assert {r.name: (r.wins, r.games) for r in table} == {n: (wins[n], sat[n]) for n in sat}
        assert champions(table)[0].wins == max(wins.values())


QUICK = ["m0 x50"] * 10
FRESH = sheet_of(players=2)
NOT_FULL = {
    "three phases": sheet_of(*QUICK[:3], phases=3),
    "other phases": sheet_of(*QUICK, phases=(1,) * 10),
    "ended early": edits.end_early(sheet_of(*QUICK[:9])),
    "head start": played(edits.start_from(FRESH, 0, 1, 0), *QUICK[:9]),
    "adjusted": played(edits.adjust(FRESH, 1, 0, Adjustment(-50)), *QUICK),
    "bonus": sheet_of(*QUICK, out_bonus=5),
    "no points": sheet_of(*["m0 x0"] * 10, count_points=False),
    "moving on": sheet_of(*QUICK, move_on_after=2),
    "cheap Wilds": sheet_of(*QUICK, wild_points=5),
    "ten hands": sheet_of(*QUICK, advance="every_hand"),
    "paper, short": paper_sheet(NAMES[:2], [0, 90], 0, None, [6, 4]),
    "paper, three phases": paper_sheet(NAMES[:2], [0, 90], 0, None, None, Variant((1, 2, 3))),
    "paper, no winner": paper_sheet(NAMES[:2], [0, 90], None, None),
}


def test_only_a_full_game_takes_a_record():
    store_game("phone", sheet_of("x50 m0", *USUAL))
    before = hall()
    assert before["lowest_total"][:2] == (250, ["Ana"])
    for name, sheet in NOT_FULL.items():
        store_game("phone", sheet)
        assert hall() == before, name
    store_game("phone", sheet_of(*QUICK, wild_points=20))
    assert [hall()[kind][0] for kind in ("lowest_total", "quickest")] == [0, 10]


def test_paper_counts_for_what_it_says_and_no_more():
    first, second = date(2020, 1, 1), date(2020, 1, 2)
    store_game("phone", paper_sheet(NAMES[:3], [None, 5, 90], 0, second))
    store_game("phone", paper_sheet(NAMES[:3], [120, 200, 90], 0, first, [10, 9, 8]))
    assert hall() == {"lowest_total": (120, ["Ana"], first), "winning_streak": (2, ["Ana"], second)}
    book = Records("phone")
    ben = book.record("ben", book.played)
    assert (ben.games, ben.hands) == (2, 0)
    assert book.rivalries(ben) == [("Ana", 0, 0, 2), ("Cy", 1, 0, 0)]


def test_a_computer_holds_no_record():
    plan = SeatPlan((Holder(level="easy", ever_computer=True), Holder(phone=1)))
    store_game("phone", sheet_of(*QUICK), plan)
    assert hall() == {}
    assert {kind: best[:2] for kind, best in hall(solo=True).items()} == {"stuck": (10, ["Ben"])}

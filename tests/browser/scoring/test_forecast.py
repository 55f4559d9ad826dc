"""static/js/scoring/forecast.js beside the Python, on the same generated sheets."""

from contextlib import suppress
from random import Random

import pytest

from scorekeeper.rules import RuleError
from scorekeeper.rules.sheet import Entry, edits, new_sheet
from scorekeeper.rules.sheet.unlikely import doubts, step_played
from scorekeeper.rules.standings import Status, standings
from scorekeeper.rules.variants import Advance, Variant, first_phases
from scorekeeper.web.core.assets import release
from scorekeeper.web.scoring.keypad import entry_code, sheet_data
from tests.support.screens import open_as
from tests.support.sheets import NAMES, random_edit, random_entry

MODULE = f"/static/{release()}/js/scoring/forecast.js"
FORECAST = """async ([module, cases]) => {
  const { forecast } = await import(module);
  return cases.map(([sheet, waiting]) => {
    const { open, over, dealer, starter, players } = forecast(sheet, {}, waiting);
    const seats = players.map(({ id, points, needs, rank, steps }) =>
      ({ id, points, needs, ...(over ? {} : { rank, step: steps[open - 1] }) }));
    return over ? { seats } : { open, dealer, starter, seats };
  });
}"""
UNLIKELY = """async ([module, cases]) => {
  const { unlikely } = await import(module);
  const keys = JSON.parse(document.querySelector("#live").dataset.keys);
  return cases.map(([code, step]) => unlikely(keys, code, step));
}"""


def saved_and_waiting(rng, advance):
    """A sheet, some entries and corrections made with no server, and where those lead."""
    variant = Variant(first_phases(rng.randint(2, 10)), advance)
    saved = new_sheet(NAMES[: rng.randint(2, 5)], variant)
    for _ in range(rng.randint(0, 14)):
        saved = random_edit(rng, saved)
    sheet, waiting = saved, []
    for _ in range(rng.choice((0, 3, 12, 60))):
        hand = sheet.open_hand if rng.random() < 0.9 else rng.randint(1, sheet.open_hand)
        player = rng.choice(sheet.awaited(hand) or sheet.seats)
        entry = random_entry(rng, sheet, player)
        if hand < sheet.open_hand or player in sheet.awaited(hand):
            with suppress(RuleError):
                sheet = edits.enter(sheet, hand, {player: entry})
                waiting.append({"hand": hand, "entries": {str(player): entry_code(entry)}})
    return saved, waiting, sheet


def as_python_has_it(sheet):
    now, hand = standings(sheet), sheet.open_hand
    seats = [{"id": s.player, "points": s.points, "needs": list(s.needs)} for s in now.players]
    if now.status is not Status.PLAYING:
        return {"seats": seats}
    for seat, standing in zip(seats, now.players, strict=True):
        seat.update(rank=standing.rank, step=step_played(now, hand, standing.player))
    return {"open": hand, "dealer": now.dealer, "starter": now.starter, "seats": seats}


@pytest.mark.parametrize("advance", Advance)
def test_the_forecast_is_what_the_server_will_say(page, advance):
    rng = Random(advance.value)
    cases = [saved_and_waiting(rng, advance) for _ in range(400)]
    page.goto("/join")
    sent = [[sheet_data(saved), waiting] for saved, waiting, _ in cases]
    for (saved, waiting, sheet), found in zip(
        cases, page.evaluate(FORECAST, [MODULE, sent]), strict=True
    ):
        assert found == as_python_has_it(sheet), (saved, waiting)


def test_the_keys_doubt_the_scores_that_the_server_does(ana, page):
    ana.start(wild_points=20)
    open_as(ana, page)
    cases, expected = [], []
    for step in range(10):
        sheet = new_sheet(NAMES[:2], Variant((step + 1,), wild_points=20))
        for entry in (Entry(points, made) for points in range(240) for made in (True, False)):
            entered = edits.enter(sheet, 1, {0: entry})
            cases.append([entry_code(entry), step])
            expected.append(bool(doubts(entered, standings(entered), 1, [0])))
    assert page.evaluate(UNLIKELY, [MODULE, cases]) == expected

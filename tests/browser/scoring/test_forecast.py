"""static/js/scoring/forecast.js beside the Python, on the same generated sheets."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from scorekeeper.rules import RuleError
from scorekeeper.rules.sheet import Adjustment, Entry, edits, new_sheet
from scorekeeper.rules.sheet.unlikely import doubts, step_played
from scorekeeper.rules.standings import Status, standings
from scorekeeper.rules.variants import Advance, Box, Variant, first_phases
from scorekeeper.web.core.assets import release
from scorekeeper.web.scoring.board_rows import last_hand, moved_on
from scorekeeper.web.scoring.keypad import entry_code, sheet_data
from tests.support.past_games import give
from tests.support.screens import open_as
from tests.support.sheets import NAMES, random_edit, random_entry

MODULE = f"/static/{release()}/js/scoring/forecast.js"
FORECAST = """async ([module, cases]) => {
  const { forecast } = await import(module);
  return cases.map(([sheet, waiting]) => {
    const { open, over, dealer, starter, players } = forecast(sheet, {}, waiting);
    const seats = players.map(({ id, points, needs, rank, steps, misses, movedOn, last }) => ({
      id, points, needs, ...(over ? {} : { rank, step: steps[open - 1], misses, movedOn, last }),
    }));
    return over ? { seats } : { open, dealer, starter, seats };
  });
}"""
UNLIKELY = """async ([module, cases]) => {
  const { unlikely } = await import(module);
  const keys = JSON.parse(document.querySelector("#live").dataset.keys);
  return cases.map(([code, step]) => unlikely(keys, code, step));
}"""


def house_rules(rng, advance):
    points = advance.by_points or rng.random() < 0.7
    return {
        "count_points": points,
        "out_bonus": rng.choice((0, 7, 50)) * points,
        "move_on_after": rng.choice((None, 1, 2, 3)),
    }


def agreed_between_hands(rng, sheet):
    player, hand = rng.choice(sheet.seats), rng.randint(1, sheet.open_hand)
    step, points = rng.choice(sheet.variant.steps), rng.choice((0, -40, 25))
    with suppress(RuleError):
        if rng.random() < 0.2:
            return edits.start_from(sheet, player, step, points)
        return edits.adjust(sheet, hand, player, Adjustment(points, rng.choice((None, step))))
    return sheet


def saved_and_waiting(rng, advance):
    """A sheet, some entries and corrections made with no server, and where those lead."""
    variant = Variant(first_phases(rng.randint(2, 10)), advance, **house_rules(rng, advance))
    saved = new_sheet(NAMES[: rng.randint(2, 5)], variant)
    for _ in range(rng.randint(0, 14)):
        saved = (agreed_between_hands if rng.random() < 0.2 else random_edit)(rng, saved)
    # Other rules can leave a head start that no longer counts.
    if rng.random() < 0.2:
        with suppress(RuleError):
            saved = edits.change_variant(saved, replace(saved.variant, advance=Advance.EVERY_HAND))
    # Taking hands back leaves adjustments that the waiting entries have yet to reach.
    if rng.random() < 0.2:
        with suppress(RuleError):
            shorter = replace(saved, hands=saved.hands[:-2], tie_break_winner=None)
            shorter.check()
            saved = shorter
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
        seat.update(misses=standing.misses, movedOn=moved_on(now, standing.player))
        seat["last"] = (last := last_hand(now, standing.player)) and list(last)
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


@pytest.mark.parametrize(
    "rules",
    [
        {"wild_points": 20},
        {"wild_points": 50, "skip_points": 5, "decks": 2, "box": Box.MASTERS},
        {"box": Box.MASTER},
        {"count_points": False},
    ],
)
def test_the_keys_doubt_the_scores_that_the_server_does(app, ana, page, rules):
    give(app, ana, new_sheet(NAMES[:2], Variant(**rules)))
    open_as(ana, page)
    cases, expected = [], []
    for step in range(10):
        sheet = new_sheet(NAMES[:2], Variant((step + 1,), **rules))
        for entry in (
            Entry(points, made) for points in (7, *range(0, 505, 5)) for made in (True, False)
        ):
            entered = edits.enter(sheet, 1, {0: entry})
            cases.append([entry_code(entry), step])
            expected.append(bool(doubts(entered, standings(entered), 1, [0])))
    assert page.evaluate(UNLIKELY, [MODULE, cases]) == expected

from dataclasses import replace
from random import Random

import pytest

from scorekeeper.bots import LEVELS
from scorekeeper.rules.deal import shuffled_deal
from scorekeeper.rules.digital import next_seating, sheet_after
from scorekeeper.rules.sheet import new_sheet
from scorekeeper.rules.standings import standings
from scorekeeper.rules.table import deal_table
from scorekeeper.rules.variants import Advance, Variant
from tests.support.tables import NAMES, random_house_rules


def scored(rules, cards):
    special = {"W": rules["wild_points"], "S": rules["skip_points"]}
    held = sum(special.get(card) or (10 if card[2:] else 5) for card in map(str, cards))
    return (held if cards else -rules["out_bonus"]) if rules["count_points"] else 0


@pytest.mark.parametrize("advance", Advance)
def test_games_under_any_mixture_are_finished_and_scored_by_it(advance):
    rng = Random(advance.value)
    for count in (2, 3, 4, 5, 6) * 3:
        rules = random_house_rules(rng, advance)
        sheet = new_sheet(NAMES[:count], Variant((1, 4, 7), advance, **rules))
        ahead = replace(sheet.players[0], start_step=int(not advance.together), start_points=-20)
        sheet = replace(sheet, players=(ahead, *sheet.players[1:]))
        bots = rng.choices(list(LEVELS.values()), k=count)
        totals = [-20 * rules["count_points"], *[0] * (count - 1)]
        for _ in range(30):
            if not (seating := next_seating(sheet)):
                break
            table = deal_table(seating, shuffled_deal(rng))
            while not table.over:
                assert len(table.history) < 2000, rules
                table = table.play(table.turn, bots[table.turn](table.view(table.turn), rng))
            sheet = sheet_after(sheet, table)
            if not seating.tie_break:
                totals = [t + scored(rules, h) for t, h in zip(totals, table.hands, strict=True)]
        assert standings(sheet).winner is not None, rules
        assert [standing.points for standing in standings(sheet).players] == totals

import re
from random import Random

import pytest
from click.testing import CliRunner

from benchmarks.fit import STARTS, Case, Match, fit, main
from scorekeeper.bots.reading import WEIGHTS, Clues, chance


def test_a_fit_finds_the_weights_that_made_its_cases_and_leaves_a_constant_clue_at_0():
    rng, true = Random(1), Clues(-1, 2, -0.5, 0, 1, -2, 0.5, 1, -1, 0.3, 0)
    seen = [Clues(1, *(rng.uniform(-1, 1) for _ in range(9)), 1) for _ in range(4000)]
    found = fit([Case(clues, rng.random() < chance(true, clues)) for clues in seen])
    assert found == pytest.approx(true, abs=0.25)
    assert found.early == 0


def test_the_weights_that_a_match_is_given_are_the_ones_that_play():
    plain, current, again = map(Match, (STARTS["plain"], WEIGHTS, WEIGHTS))
    for match in (plain, current, again):
        match.play(1, seed=1)
    assert plain.cases != current.cases == again.cases


def test_from_plain_weights_it_prints_a_table_that_reads_other_games_better():
    printed = CliRunner().invoke(main, "--start plain --games 8 --trials 2").stdout
    source, verdicts = printed.split("}")
    table = eval(source.partition("=")[2] + "}", {"Clues": Clues})
    assert list(table) == list(WEIGHTS)
    loss = {name: float(value) for name, value in re.findall(r"(\w+): log loss ([\d.]+)", verdicts)}
    assert loss["fitted"] < 0.7 * loss["plain"]
    assert loss["fitted"] < 1.1 * loss["current"]

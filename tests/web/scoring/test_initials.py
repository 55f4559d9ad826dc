import re

import pytest

from scorekeeper.web.text.short_names import initials
from tests.support.past_games import give
from tests.support.sheets import sheet_of


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (("ana", "Ben", "Bob"), ["A", "Be", "Bo"]),
        (("Ana B.", "Ana M.", "Ana"), ["AB", "AM", "A"]),
        (("李雷", "李明", "王五"), ["雷", "明", "王"]),
        (("🙂", "(Cy)"), ["🙂", "C"]),
    ],
)
def test_names_with_one_initial_get_a_second_letter(names, shown):
    assert [initials(name, names) for name in names] == shown


def test_tokens_differ_on_a_games_pages(app, ana):
    give(app, ana, sheet_of("m0 m5 m10", names=("Christopher", "Christina", "Ben"), phases=1))
    assert re.findall(r'data-initial="(\w+)"', ana.get().text) == ["Co", "Ci", "B"]


def test_a_row_does_not_keep_its_initials_from_another_game(ana):
    for rival, shown in (("Bob", ["Be", "Bo"]), ("Cy", ["B", "C"])):
        page = ana.start("Ben", rival, advance="any_order")
        assert re.findall(r'data-initial="(\w+)"', page.text) == shown

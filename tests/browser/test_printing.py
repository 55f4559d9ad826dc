"""Everything that is made for paper fits one sheet, in each language and on each size."""

import re
from dataclasses import replace
from urllib.parse import urlencode

import pytest

from scorekeeper.rules import parse_phase
from scorekeeper.rules.phases import MASTER
from scorekeeper.rules.variants import (
    MAX_PHASES,
    MAX_RULING_LENGTH,
    MAX_RULINGS,
    Advance,
    Box,
    Skips,
    Variant,
)
from scorekeeper.web.lists.links import link_values
from scorekeeper.web.text.language import LANGUAGES
from tests.support.past_games import give
from tests.support.screens import open_as, pages_printed
from tests.support.sheets import NAMES, new_sheet, played

RULING = ("Whoever knocks over a drink deals the next hand, and fetches MORE snacks. " * 3)[
    :MAX_RULING_LENGTH
]
MANY = Variant(
    wild_points=20,
    skip_points=20,
    must_discard=True,
    out_bonus=10,
    move_on_after=3,
    decks=2,
    skips=Skips.ONCE_A_ROUND,
    box=Box.GERMAN,
    rulings=(RULING, "Grandma may peek."),
    name="Sunday evening at Grandma Wilhelmina's",
)
MOST = replace(MANY, box=Box.MASTERS, rulings=(RULING,) * MAX_RULINGS)
LONG = parse_phase("color even-odd 3 + color run 3 + even-odd 2 + color 2")
GAMES = {"plain": Variant(), "many rules": MANY, "most rules": MOST}
# The fullest cards that come four and two to a sheet, and the fullest of all.
CARDS = {
    "Master": Variant(MASTER, wild_points=20, skip_points=20, box=Box.MASTER),
    "Masters": Variant(advance=Advance.ANY_ORDER, box=Box.MASTERS),
    "15 phases": Variant((1,) * 15),
    "long phases": Variant((LONG,) * 7),
    "30 phases": Variant((1,) * MAX_PHASES, rulings=(RULING,) * 2, wild_points=20, decks=2),
    "everything": replace(MOST, phases=(LONG,) * MAX_PHASES),
}


@pytest.mark.parametrize("locale", LANGUAGES)
@pytest.mark.parametrize("variant", (GAMES | CARDS).values(), ids=list(GAMES | CARDS))
def test_the_cards_fit_one_sheet(phone, variant, locale):
    page = phone(locale=locale)
    assert page.goto(f"/phases/card?{urlencode(link_values(variant))}").ok
    assert pages_printed(page) == [1, 1]


@pytest.mark.parametrize("locale", LANGUAGES)
@pytest.mark.parametrize("variant", GAMES.values(), ids=list(GAMES))
def test_a_games_sheet_and_its_blank_sheet_fit_one_sheet_each(phone, app, ana, variant, locale):
    page = phone(locale=locale)
    give(app, ana, played(new_sheet(NAMES[:4], variant), *["m0 m15 x85 x60"] * 3))
    open_as(ana, page, "print")
    assert pages_printed(page) == [1, 1]
    page.locator("a[href*='blank-sheet']").click()
    page.wait_for_url(re.compile("blank-sheet"))
    assert pages_printed(page) == [1, 1]

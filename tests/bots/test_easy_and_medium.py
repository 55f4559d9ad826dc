from random import Random

import pytest

from scorekeeper.bots import LEVELS
from tests.support.tables import played, table_of

NEARLY = "R5 B5 G5 R7 R8 R9 G1 Y2 B12 G12"
READY = "R5 B5 G5 R7 R8 R9 R10 W Y5 G2"
LAY = "lay 0 R5 B5 Y5 / R7 R8 R9 R10"


def choices(table, level="easy"):
    return {str(LEVELS[level](table.view(table.turn), Random(seed))) for seed in range(20)}


@pytest.mark.parametrize(("top", "move"), [("B10", "take"), ("W", "take"), ("Y5", "draw")])
def test_before_laying_down_easy_takes_only_what_brings_the_phase_closer(top, move):
    assert choices(table_of(NEARLY, "", pile=top)) == {move}


@pytest.mark.parametrize(("top", "move"), [("B11", "take"), ("B12", "draw")])
def test_after_laying_down_easy_takes_only_what_can_be_hit(top, move):
    table = table_of(READY, "", pile=f"Y12 G12 {top}")
    assert choices(played(table, f"draw, {LAY}, discard G12, draw, discard {top}")) == {move}


def test_easy_lays_down_without_a_wild_and_then_hits_wilds_last():
    table = played(table_of(READY, "", pile="Y12 G12"), "draw")
    assert choices(table) == {LAY}
    assert choices(played(table, LAY)) == {"hit G5 0 0"}
    assert choices(played(table, f"{LAY}, hit G5 0 0")) == {"hit W 0 0"}


def test_easy_discards_one_of_its_dearest_spare_cards_at_random():
    table = played(table_of(NEARLY, "", pile="Y12 Y1"), "draw")
    assert choices(table) == {"discard B12", "discard G12"}


def test_easy_keeps_a_wild_and_a_dear_card_that_the_phase_needs():
    table = table_of("R12 B12 G12 R11 B11 G11 W Y11 Y12 R1", "", pile="B1", phase="set 6 + set 4")
    assert choices(played(table, "take")) == {"discard R1", "discard B1"}


def test_easy_skips_the_leading_player_who_can_be_chosen():
    table = table_of("S", "S", "", "", ranks=[3, 4, 2, 1])
    assert choices(played(table, "draw")) == {"discard S 3"}
    assert choices(played(table, "draw, discard S 3, draw")) == {"discard S 2"}


def test_medium_keeps_a_card_that_fits_a_group_on_the_table():
    table = table_of(READY, "R1 B1 G1 Y1 R2 B2 Y2 R3 B3 B11", pile="Y12 G12 G3")
    table = played(table, f"draw, {LAY}, discard G12, draw")
    assert choices(table) == {"discard B11"}
    assert "discard B11" not in choices(table, "medium")

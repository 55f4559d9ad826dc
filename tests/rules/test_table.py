import pytest

from scorekeeper.rules import SKIP, WILD, RuleError, format_cards, parse_cards
from scorekeeper.rules.moves import DRAW, Discard, Draw
from scorekeeper.rules.options import legal_moves
from scorekeeper.rules.seat_view import Action, Event
from tests.support.tables import played, table_of

READY = "R5 B5 G5 R7 R8 R9 R10 Y5 W S"
LAY = "lay 0 R5 B5 G5 / R7 R8 R9 R10"
ALL_FIT = "R5 B5 G5 R7 R8 R9 R10 Y5 R11 R12"


def actions(table):
    return [(event.action.value, event.player) for event in table.history]


def test_everyone_gets_ten_cards_and_the_player_left_of_the_dealer_starts():
    table = table_of(READY, "", "", pile="G12 B11")
    assert table.hands[0] == tuple(sorted(parse_cards(READY)))
    assert [seat.held for seat in table.seats] == [10, 10, 10]
    assert (table.turn, format_cards(table.discards), len(table.draw_pile)) == (0, "G12", 77)
    assert str(played(table, "draw").view(0).drawn) == "B11"


@pytest.mark.parametrize(
    ("before", "move", "rule"),
    [
        ("", "discard R5", "Draw a card first"),
        ("", LAY, "Draw a card first"),
        ("draw", "draw", "already drawn"),
        ("draw", "take", "already drawn"),
        ("draw", "discard G12", "no G12 left"),
        ("draw", "discard R5 1", "Only a Skip"),
        ("draw", "discard S", "Choose the player"),
        ("draw", "discard S 0", "cannot skip yourself"),
        ("draw", "discard S 7", "not in this hand"),
        ("draw", "hit Y5 0 0", "before you hit"),
        ("draw", "undo", "can be taken back"),
        ("draw", "lay 1 R5 B5 G5 / R7 R8 R9 R10", "not a phase that you can"),
        ("draw", "lay 0 R5 B5 G5", "one group for each part"),
        ("draw", "lay 0 R5 B5 W / R7 R8 R9 W", "no W left"),
        (f"draw, {LAY}", LAY, "already laid down"),
        (f"draw, {LAY}", "hit Y5 1 0", "not on the table"),
        (f"draw, {LAY}", "hit Y5 0 1", "does not fit"),
        (f"draw, {LAY}", "hit S 0 0", "never part of a group"),
        (f"draw, {LAY}", "hit W 0 1", "Choose the end"),
        (f"draw, {LAY}, hit W 0 0", "hit W 0 0", "no W left"),
        (f"draw, {LAY}, discard W, draw", "undo", "can be taken back"),
        ("draw, discard S 2", "take", "Skip can never be taken"),
    ],
)
def test_an_illegal_move_names_the_rule_and_changes_nothing(before, move, rule):
    start = table_of(READY, "", "", pile="G12 B11")
    table = played(start, before)
    with pytest.raises(RuleError, match=rule):
        played(table, move)
    assert table == played(start, before)


@pytest.mark.parametrize("player", [1, 5, None])
def test_nobody_moves_for_another_seat(player):
    with pytest.raises(RuleError, match="not your turn"):
        table_of("", "").play(player, DRAW)


def test_a_turned_up_wild_can_be_taken_and_thrown_straight_back():
    table = played(table_of("", "", pile="W"), "take")
    assert table.view(1).top_discard is None
    assert played(table, "discard W").view().top_discard is WILD


def test_a_turned_up_skip_costs_the_first_player_their_turn():
    table = table_of("", "", "", pile="S")
    assert actions(table) == [("turned_up", 2), ("lost_turn", 0)]
    assert legal_moves(table.view(1)) == [DRAW]


def test_with_two_players_a_skip_gives_another_turn():
    table = played(table_of("S S", ""), "draw, discard S 1, draw, discard S 1")
    assert table.turn == 0
    assert actions(table).count(("lost_turn", 1)) == 2


def test_a_player_waiting_to_lose_a_turn_cannot_be_chosen_and_loses_only_one():
    table = played(table_of("S", "S", "", pile="G12 B11 B12"), "draw, discard S 2, draw")
    assert [m.target for m in legal_moves(table.view(1)) if m.card is SKIP] == [0]
    with pytest.raises(RuleError, match="already waiting"):
        played(table, "discard S 2")
    table = played(table, "discard S 0")
    assert actions(table)[-2:] == [("lost_turn", 2), ("lost_turn", 0)]
    assert played(table, "draw, discard B12").turn == 2


@pytest.mark.parametrize(
    ("drawn", "moves"),
    [
        ("R6", "lay 0 R5 B5 G5 Y5 / R6 R7 R8 R9 R10 R11 R12"),
        ("R6", "lay 0 R5 B5 G5 Y5 / R7 R8 R9 R10 R11 R12, hit R6 0 1"),
        ("R6", "lay 0 R5 B5 G5 Y5 / R7 R8 R9 R10 R11 R12, discard R6"),
        ("S", "lay 0 R5 B5 G5 Y5 / R7 R8 R9 R10 R11 R12, discard S"),
        ("S", "lay 0 R5 B5 G5 Y5 / R7 R8 R9 R10 R11 R12, discard S 1"),
    ],
)
def test_the_hand_ends_the_moment_a_player_has_no_cards(drawn, moves):
    table = played(table_of(ALL_FIT, "", pile=f"G12 {drawn}"), f"draw, {moves}")
    assert (table.over, table.went_out, table.turn) == (True, 0, None)
    assert table.history[-1] == Event(Action.WENT_OUT, 0)
    assert not any(seat.skipped for seat in table.seats)
    assert table.view().shown == table.hands
    with pytest.raises(RuleError, match="hand is over"):
        played(table, "undo")


def test_a_house_rule_keeps_the_last_card_for_a_discard():
    table = played(table_of(ALL_FIT, "", pile="R6", must_discard=True), "take")
    with pytest.raises(RuleError, match="must discard"):
        played(table, "lay 0 R5 B5 G5 Y5 / R6 R7 R8 R9 R10 R11 R12")
    table = played(table, "lay 0 R5 B5 G5 Y5 / R7 R8 R9 R10 R11 R12")
    with pytest.raises(RuleError, match="must discard"):
        played(table, "hit R6 0 1")
    assert list(map(str, legal_moves(table.view(0)))) == ["discard R6", "undo"]
    assert played(table, "discard R6").went_out == 0


def test_a_player_hits_on_anyones_groups_and_everyone_sees_where():
    table = table_of(READY, "R2 B2 G2 B6 B7 B8 B9 Y6", pile="G12 B11 B12")
    table = played(table, f"draw, {LAY}, discard B11, draw, lay 0 R2 B2 G2 / B6 B7 B8 B9")
    table = played(table, "hit Y6 0 1")
    assert format_cards(table.seats[0].melds[1].cards) == "Y6 R7 R8 R9 R10"
    assert table.history[-1] == Event(Action.HIT, 1, parse_cards("Y6"), target=0, group=1)


def test_hits_and_the_lay_down_are_undone_one_at_a_time():
    drawn = played(table_of(READY, ""), "draw")
    laid = played(drawn, LAY)
    once = played(laid, "hit W 0 1 low, undo")
    twice = played(once, "undo")
    assert (once.seats, once.hands) == (laid.seats, laid.hands)
    assert (twice.seats, twice.hands) == (drawn.seats, drawn.hands)
    assert once.history[-1] == Event(Action.TOOK_BACK, 0, (WILD,))
    assert [once.view(0).can_undo, once.view(1).can_undo, twice.view(0).can_undo] == [1, 0, 0]


def test_the_draw_pile_is_refilled_twice_and_then_the_hand_ends_with_nobody_out():
    table = table_of("S S S S", "")
    while not table.over:
        before = table = played(table, "draw")
        table = table.play(table.turn, Discard(table.drawn))
        if table.refills > before.refills:
            assert table.discards == (before.drawn,)
            assert sorted(table.draw_pile) == sorted(before.discards)
            assert table.draw_pile not in (before.discards, before.discards[::-1])
    assert (table.refills, table.went_out, table.history[-1].action) == (2, None, Action.RAN_OUT)
    assert [seat.held for seat in table.seats] == [10, 10]


@pytest.mark.parametrize(("before", "move"), [(f"draw, {LAY}", None), ("", Draw("middle"))])
def test_an_unknown_move_or_pile_is_refused_and_not_played_as_another(before, move):
    with pytest.raises(RuleError, match="is not a move"):
        played(table_of(READY, "", pile="G12 B11"), before).play(0, move)


def test_a_watcher_and_a_player_who_is_not_dealt_in_see_no_cards():
    table = played(table_of(READY, ""), "draw")
    view = table.view()
    assert (view.hand, view.drawn, view.shown, legal_moves(view)) == ((), None, (), [])
    assert table.view(4) == view
    assert table.view(face_up=True).shown == table.hands


def test_printing_a_table_or_its_deal_shows_no_cards():
    table = table_of(READY, "")
    assert "R10" not in f"{table} {table!r} {table.deal} {table.deal!r}"

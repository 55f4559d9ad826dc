from dataclasses import replace
from random import Random

import pytest

from scorekeeper.bots import LEVELS, Reason, hint
from scorekeeper.bots.reading import Reading
from scorekeeper.rules import SKIP, WILD, RuleError, cards_missing
from scorekeeper.rules.cards import parse_card
from scorekeeper.rules.deal import shuffled_deal
from scorekeeper.rules.moves import DRAW, TAKE, Discard, Hit
from scorekeeper.rules.options import hits, suggested_lays
from scorekeeper.rules.seat_view import Action
from scorekeeper.rules.table import deal_table
from scorekeeper.rules.variants import Advance, Variant
from tests.support.tables import played, random_move, random_seating, table_of


def rest_of_turn(table):
    """The table once the hints for this turn have been followed, and those hints."""
    hints = []
    while not (table.over or (hints and isinstance(hints[-1].move, Discard))):
        hints.append(hint(table.view(table.turn)))
        table = table.play(table.turn, hints[-1].move)
    return table, hints


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(RuleError, match="not your turn"):
        hint(table_of("", "").view(1))


def test_hard_places_a_wild_where_it_leads_to_more_hits():
    table = table_of("R5 B5 G5 Y5 R6 R7 R8 R9 W G11", "", pile="Y1 B12")
    table, hints = rest_of_turn(played(table, "draw"))
    assert table.went_out == 0
    assert {each.reason for each in hints} == {Reason.GOES_OUT}


def test_hard_keeps_what_the_next_player_is_collecting():
    mine = "R1 B1 G1 R2 B2 G2 Y12 Y9 Y10 Y8"
    table = table_of("R12 B12 R3", mine, pile="G12 Y7", phase="set 4 + set 4")
    advice = hint(played(table, "take, discard R3, draw").view(1))
    assert advice[1:4] == (Reason.COLLECTS_NUMBER, parse_card("Y12"), 0)
    assert advice.move != Discard(advice.card)


@pytest.mark.parametrize(("phase", "wanted"), [("set 4 + set 4", True), ("run 9", False)])
def test_a_taken_number_is_wanted_again_for_a_set_but_not_for_a_run(phase, wanted):
    table = played(table_of("R9", "", pile="G7", phase=phase), "take, discard R9")
    reading = Reading(table.view(1))
    assert (reading.wants(parse_card("R7")) > 0.5) == wanted
    assert reading.wants(parse_card("B9")) < 0.05
    assert [reading.unseen[parse_card(card)] for card in ("G7", "R9", "R12")] == [1, 1, 2]


@pytest.mark.parametrize(("others", "reason"), [(1, Reason.WAIT), (3, Reason.PHASE_READY)])
def test_hard_keeps_a_wild_free_at_a_small_table_until_somebody_lays_down(others, reason):
    hand = "R5 R6 W R8 R9 R10 R11 B9 B10 B11"
    table = table_of(hand, *[""] * others, pile="Y12 G9", phase="run 7")
    assert hint(played(table, "draw").view(0)).reason is reason


@pytest.mark.parametrize(("size", "reason"), [(8, Reason.WAIT), (9, Reason.PHASE_READY)])
def test_hard_does_not_wait_on_a_player_whose_phase_leaves_them_one_card(size, reason):
    table = table_of("R1 R2 R3 R4 R5 R6 R7 W B5 B6", "", pile="Y12 G9", phase=f"run {size}")
    assert hint(played(table, "draw").view(0)).reason is reason


@pytest.mark.parametrize(
    ("fives", "count_points", "reason"),
    [(8, True, Reason.WAIT), (9, True, Reason.PHASE_READY), (8, False, Reason.PHASE_READY)],
)
def test_hard_keeps_its_groups_from_a_player_who_has_laid_down_until_they_have_one_card(
    fives, count_points, reason
):
    first, second = "R5 B5 G5 Y5 R5 B5 G5 Y5 W R12", "R7 B7 G7 R1 B2 G3 Y4 R8 B9 G10"
    table = table_of(first, second, pile="G12 Y12 Y11", phase="set 3", count_points=count_points)
    laid = " ".join(first.split()[:fives])
    table = played(table, f"draw, lay 0 {laid}, discard Y12, draw")
    assert hint(table.view(1)).reason is reason


@pytest.mark.parametrize(("their_step", "reason"), [(0, Reason.PHASE_READY), (1, Reason.WAIT)])
def test_hard_never_holds_back_a_phase_that_wins_the_game(their_step, reason):
    table = table_of("R5 R6 W R8 R9 R10 R11 B9 B10 B11", "", pile="Y12 G9", phase="run 7")
    mine, theirs = table.seats
    seats = mine._replace(steps=(1,)), theirs._replace(steps=(their_step,))
    seating = replace(table.seating, variant=Variant((4, 4)), seats=seats)
    assert hint(played(deal_table(seating, table.deal), "draw").view(0)).reason is reason


def next_player_has_one_card(advance=Advance.WHEN_MADE, phases=2):
    first, third = "R5 B5 G5 Y5 R5 B5 G5 Y5 W R12", "R9 B9 G9 Y9 R10 R11 B11 G11 Y11 B10"
    table = table_of(first, "", third, pile="G12 Y12 Y10 B12", phase="set 3")
    variant = table.seating.variant
    variant = replace(variant, phases=variant.phases * phases, advance=advance)
    table = replace(table, seating=replace(table.seating, variant=variant))
    table = played(table, "draw, lay 0 R5 B5 G5 Y5 R5 B5 G5 Y5 W, discard Y12, draw, discard Y10")
    return played(table, "draw, lay 0 R9 B9 G9")


@pytest.mark.parametrize(
    ("advance", "phases", "lets_out"),
    [(Advance.WHEN_MADE, 2, True), (Advance.WHEN_MADE, 1, False), (Advance.EVERY_HAND, 2, False)],
)
def test_hard_lets_the_next_player_out_only_when_that_costs_others_a_phase(
    advance, phases, lets_out
):
    table, hints = rest_of_turn(next_player_has_one_card(advance, phases))
    assert (hints[-1].reason is Reason.LET_OUT) == lets_out
    assert (rest_of_turn(table)[0].went_out == 0) == lets_out


def test_hard_stops_taking_discards_when_nobody_has_drawn_for_a_long_time():
    table = table_of("", "", pile="W")
    assert hint(table.view(0)).move == TAKE
    assert hint(played(table, "take, discard W," * 30).view(0)).move == DRAW


@pytest.mark.parametrize(("count_points", "thrown"), [(True, "G12"), (False, "G2")])
def test_without_points_hard_does_not_mind_what_a_card_costs(count_points, thrown):
    first, second = "R5 B5 G5 Y1 B1 R3 B3 R4 B4 R8", "R7 B7 G7 Y7 R7 B7 G7 Y7 G2 G12"
    table = table_of(first, second, pile="Y9 B9 W", phase="set 3", count_points=count_points)
    table = played(table, "draw, lay 0 R5 B5 G5, discard B9, draw")
    assert rest_of_turn(table)[1][-1].move == Discard(parse_card(thrown))


def is_true(advice, table):
    """Check a reason against the table, without the code that gave it."""
    move, reason, card, player, number = advice
    view = table.view(table.turn)
    after = table.play(table.turn, move)
    hand, now = view.hand, after.view(view.player)
    phases = [view.seating.variant.phase(step) for step in view.me.steps]
    gaps = [(cards_missing(hand, phase), cards_missing(now.hand, phase)) for phase in phases]
    to_play = [seat for seat in view.others if not seat.skipped]
    choosable = [seat for seat in to_play if seat.skipped_by is None]
    fits = card and any(meld.accepts(card) for seat in view.seats for meld in seat.melds)
    events = [event for event in view.history if event.player == player]
    took = [event.cards[0] for event in events if event.action is Action.TOOK]
    kept_from_next = card in now.hand and player == to_play[0].player

    def refused():
        top = None
        for event in view.history:
            if event.action in (Action.TURNED_UP, Action.DISCARDED):
                top = event.cards[0]
            if event.player == player and event.action in (Action.DREW, Action.DISCARDED):
                yield top.number

    def goes_out(table):
        return rest_of_turn(table)[0].went_out == table.turn

    def best_ranked(seats):
        return view.seat(player) in seats and view.seat(player).rank == min(s.rank for s in seats)

    def bridges():
        run = now.seat(move.owner).melds[move.group]
        steps = abs(card.number - run.open_ends[move.end])
        return move.card is WILD and card in now.hand and steps <= now.hand.count(WILD)

    def safe_to_wait():
        if player is None:
            return WILD in now.hand and not any(seat.melds for seat in view.seats)
        return view.others == (view.seat(player),) and view.seat(player).held > 1

    def hits_that_follow():
        return sum(isinstance(each.move, Hit) for each in rest_of_turn(after)[1])

    return {
        Reason.WILD_ON_PILE: lambda: view.top_discard is WILD and move == TAKE,
        Reason.SKIP_ON_PILE: lambda: view.top_discard is SKIP,
        Reason.COMPLETES_PHASE: lambda: (1, 0) in gaps,
        Reason.CLOSER: lambda: (number + 1, number) in gaps,
        Reason.MORE_WAYS: lambda: (number, number) in gaps,
        Reason.PLAYABLE: lambda: move == TAKE and (view.me.melds or suggested_lays(now)),
        Reason.BETTER_TO_DRAW: lambda: move == DRAW,
        Reason.GOES_OUT: lambda: goes_out(table),
        Reason.PHASE_READY: lambda: hits_that_follow() in (number, number - 1),
        Reason.FITS: lambda: move in hits(view, card) and move.owner == player,
        Reason.BRIDGES: bridges,
        Reason.SKIP_LEADER: lambda: best_ranked(choosable),
        Reason.SKIP_CHASER: lambda: best_ranked([seat for seat in choosable if not seat.melds]),
        Reason.SKIP_NEXT: lambda: (
            view.seating.variant.skips == "next" and player == view.others[0].player
        ),
        Reason.WAIT: lambda: any(not missing for _, missing in gaps) and safe_to_wait(),
        Reason.LET_OUT: lambda: after.turn == player and goes_out(after),
        Reason.WOULD_HIT: lambda: kept_from_next and fits and view.seat(player).melds,
        Reason.COLLECTS_NUMBER: lambda: kept_from_next and card.number in [c.number for c in took],
        Reason.COLLECTS_COLOR: lambda: kept_from_next and card.color in [c.color for c in took],
        Reason.REFUSED_NUMBER: lambda: card == move.card and card.number in refused(),
        Reason.NOT_NEEDED: lambda: any(before == later for before, later in gaps),
        Reason.FITS_NOWHERE: lambda: not fits,
    }[reason]()


def test_every_hint_is_hards_move_with_a_true_reason():
    rng, given = Random(1), set()
    dealt = [deal_table(random_seating(rng, n), shuffled_deal(rng)) for n in (2, 3, 4, 5) * 10]
    with_a_gap = table_of("R4 R5 R6 W B8 Y1 Y1 G1 G12 B12", "", "", "", pile="R12", phase="run 3")
    for table in (*dealt, with_a_gap, next_player_has_one_card()):
        while not table.over:
            view = table.view(table.turn)
            advice = hint(view)
            assert is_true(advice, table), advice
            if advice.reason not in given:
                given.add(advice.reason)
                assert advice.move == LEVELS["hard"](view, rng)
            table = table.play(table.turn, advice.move)
    assert given == set(Reason)


def test_hints_stay_true_for_a_player_who_often_ignores_them():
    rng = Random(2)
    for count in (2, 3, 4, 6) * 3:
        table = deal_table(random_seating(rng, count), shuffled_deal(rng))
        while not table.over:
            view = table.view(table.turn)
            advice = hint(view)
            assert is_true(advice, table), advice
            table = table.play(table.turn, rng.choice((advice.move, random_move(view, rng))))

"""The three Skip rules, against a model that only counts the places that play has passed."""

from dataclasses import replace
from itertools import product

import pytest

from scorekeeper.rules import SKIP, RuleError, parse_cards
from scorekeeper.rules.moves import DRAW, Discard
from scorekeeper.rules.options import discards
from scorekeeper.rules.seating import parse_seating
from scorekeeper.rules.variants import Skips
from tests.support.tables import played, table_of

[PLAIN] = parse_cards("R1")


class Model:
    """`clock` goes up by one for each seat that play reaches. A Skip is (when, whom)."""

    def __init__(self, rule, count, clock, skips):
        self.rule, self.count, self.skips = rule, count, skips
        while self.waiting(clock % count, clock - 1):
            clock += 1
        self.clock, self.turn = clock, clock % count

    def waiting(self, player, now):
        return any(
            whom == player and all(t % self.count != player for t in range(when + 1, now + 1))
            for when, whom in self.skips
        )

    def targets(self):
        others = [(self.clock + n) % self.count for n in range(1, self.count)]
        free = [player for player in others if not self.waiting(player, self.clock)]
        this_round = [whom for when, whom in self.skips if self.clock - when < self.count]
        return {
            "chosen": free,
            "next": free[:1],
            "once_a_round": [player for player in free if player not in this_round],
        }[self.rule]

    def after(self, target):
        skip = [] if target is None else [(self.clock, target)]
        return Model(self.rule, self.count, self.clock + 1, self.skips + skip)


def accepts(table, target):
    try:
        return bool(table.play(table.turn, Discard(SKIP, target)))
    except RuleError:
        return False


@pytest.mark.parametrize(("rule", "count"), list(product(Skips, range(2, 7))))
def test_every_position_that_skips_can_reach_agrees_and_leaves_somebody_to_skip(rule, count):
    # The dealer's turned-up Skip is thrown just before the first turn.
    waiting = [
        (table_of(*[""] * count, pile=card, skips=rule), Model(rule, count, 0, skips))
        for card, skips in (("R12", []), ("S", [(-1, 0)]))
    ]
    seen = set()
    while waiting:
        table, model = waiting.pop()
        assert table.turn == model.turn
        for seat in table.seats:
            assert seat.skipped == model.waiting(seat.player, model.clock)
        # Positions that differ only by turning the table round are the same.
        recent = frozenset(
            (model.clock - when, (whom - model.turn) % count)
            for when, whom in model.skips
            if model.clock - when <= count
        )
        if recent in seen or len(recent) > 4:
            continue
        seen.add(recent)
        endless = {"hands": ((PLAIN, PLAIN, SKIP),) * count, "draw_pile": (PLAIN,)}
        table = replace(table.play(table.turn, DRAW), **endless)
        targets = model.targets()
        assert targets
        assert [move.target for move in discards(table.view(table.turn), SKIP)] == targets
        assert [player for player in range(count) if accepts(table, player)] == sorted(targets)
        for target in (None, *targets):
            move = Discard(PLAIN) if target is None else Discard(SKIP, target)
            waiting.append((table.play(table.turn, move), model.after(target)))
    assert len(seen) >= count


def test_under_next_a_skip_need_not_name_anyone_and_cannot_name_another():
    table = played(table_of("S", "", "", skips=Skips.NEXT), "draw")
    assert played(table, "discard S") == played(table, "discard S 1")
    with pytest.raises(RuleError, match="always hits the next player"):
        played(table, "discard S 2")


def test_once_a_round_protects_a_player_until_play_is_back_with_whoever_skipped_them():
    table = table_of("S S", "", "S", pile="R12 B12 G12 Y12", skips=Skips.ONCE_A_ROUND)
    table = played(table, "draw, discard S 1, draw")
    with pytest.raises(RuleError, match="only once a round"):
        played(table, "discard S 1")
    assert played(table, "discard G12, draw, discard S 1").turn == 2


@pytest.mark.parametrize("rule", Skips)
def test_of_two_players_one_can_skip_the_other_again_and_again(rule):
    table = table_of("S S S", "", skips=rule)
    assert played(table, "draw, discard S 1," * 3).turn == 0
    assert parse_seating(str(table.seating)).variant.skips is rule

"""A second scorekeeper, who follows the rules with a pencil and shares no code with the app.

`evening` plays one random game on both that paper and a `Sheet`.
"""

from copy import deepcopy
from dataclasses import dataclass, field

from scorekeeper.rules import RuleError
from scorekeeper.rules.sheet import Adjustment, Entry, changes, edits, new_sheet
from scorekeeper.rules.variants import Variant
from tests.support.sheets import NAMES
from tests.support.variants import UNUSUAL

AWAY = "away"


@dataclass
class Paper:
    """A hand has (points, made, pick) or AWAY for everyone seated, and `table` is who is next.

    `agreed` has a list of (player, points, phase) before each hand, and one after the last.
    """

    rules: dict
    starts: list
    table: dict
    hands: list = field(default_factory=list)
    agreed: list = field(default_factory=lambda: [[]])

    def added_up(self):
        """Each player's total, phases completed, phase and rank; whether it is over; who leads."""
        way, last = self.rules["advance"], len(self.rules["phases"])
        totals = [points for _, points in self.starts]
        done = [set(range(phase)) for phase, _ in self.starts]
        misses, seated, over, played = [0] * len(done), self.table, False, 0
        for agreed, hand in zip(self.agreed, [*self.hands, None], strict=True):
            for player, points, _ in agreed:
                totals[player] += points
            for player, phase in {p: phase for p, _, phase in agreed if phase is not None}.items():
                if phase != len(done[player]):
                    done[player], misses[player] = set(range(phase)), 0
            if hand is None:
                break
            for player, result in hand.items():
                totals[player] += self._cost(result, hand)
                if result == AWAY:
                    continue
                _, made, pick = result
                on = {"when_made": len(done[player]), "every_hand": played, "any_order": pick}[way]
                misses[player] = 0 if made else misses[player] + 1
                enough = misses[player] == self.rules.get("move_on_after")
                if made or (way == "when_made" and enough and on < last - 1):
                    done[player].add(on)
                    misses[player] = 0
            played += 1
            if played == last if way == "every_hand" else any(len(d) == last for d in done):
                seated, over = hand, True
                break
        if not self.rules.get("count_points", True):
            totals = [0] * len(totals)
        phases = [{"when_made": len(d), "every_hand": played, "any_order": last}[way] for d in done]
        keys = [
            (player not in seated, 0 if way == "every_hand" else -len(d), totals[player])
            for player, d in enumerate(done)
        ]
        ranks = [sorted(keys).index(key) + 1 for key in keys]
        return {
            "points": totals,
            "completed": [len(d) for d in done],
            "step": [phase if phase < last else None for phase in phases],
            "rank": ranks,
            "over": over,
            "leaders": [player for player, rank in enumerate(ranks) if over and rank == 1],
        }

    def _cost(self, result, hand):
        if result == AWAY:
            highest = max(other[0] for other in hand.values() if other != AWAY)
            return highest if self.rules["advance"] == "every_hand" else 0
        points, made, _ = result
        return points - (self.rules.get("out_bonus", 0) if made and points == 0 else 0)


def mixed_rules(rng):
    """As a game file would have them."""
    rules = {
        "phases": list(range(1, rng.randint(2, 6))),
        "advance": rng.choice(["when_made"] * 3 + ["every_hand", "any_order"]),
        "wild_points": rng.choice((20, 25, 50)),
        "skip_points": rng.choice((15, 20)),
        "must_discard": rng.random() < 0.5,
        "move_on_after": rng.choice((None, 1, 2, 3)),
        "decks": rng.randint(1, 2),
        "skips": rng.choice(("chosen", "next", "once_a_round")),
        "box": rng.choice(("classic", "german", "master", "masters")),
        "rulings": rng.choice(([], list(UNUSUAL["rulings"]))),
        "name": rng.choice(("", UNUSUAL["name"])),
    }
    if rules["advance"] != "every_hand" and rng.random() < 0.3:
        return rules | {"count_points": False}
    return rules | {"out_bonus": rng.choice((0, 5, 60))}


def evening(rng, rules, turns=25):
    """Yields the paper and the sheet after each thing that the table does."""
    count = rng.randint(2, 4)
    paper = Paper(rules, [(0, 0)] * count, dict.fromkeys(range(count), True))
    sheet, past = new_sheet(NAMES[:count], Variant.from_keyed(rules)), []
    for _ in range(turns):
        if past and rng.random() < 0.1:
            paper, written = past.pop()
            sheet = changes.undo(sheet, written)
        else:
            deed = rng.choice([_play] * 5 + [_adjust] * 2 + [_start, _join, _go, _delete, _insert])
            attempt = deepcopy(paper)
            try:
                after = deed(rng, attempt, sheet)
            except RuleError:
                continue
            cells = changes.cells_of(sheet), changes.cells_of(after)
            past.append((paper, changes.changes_between(*cells)))
            paper, sheet = attempt, after
        yield paper, sheet


def _hand(rng, paper, table):
    """The same results for the paper and for the sheet."""
    hand, picks = {}, paper.rules["advance"] == "any_order"
    for player, plays in table.items():
        made = rng.random() < 0.5
        pick = rng.randrange(len(paper.rules["phases"])) if picks and made else None
        points = rng.choice((0, 5, 10) if made else (0, 50, 85))
        hand[player] = (points * paper.rules.get("count_points", True), made, pick)
        if not plays:
            hand[player] = AWAY
    return hand, {player: Entry(*result) for player, result in hand.items() if result != AWAY}


def _play(rng, paper, sheet):
    hand, entries = _hand(rng, paper, paper.table)
    paper.hands.append(hand)
    paper.agreed.append([])
    return edits.enter(sheet, len(paper.hands), entries)


def _insert(rng, paper, sheet):
    """It was played by those who played the next."""
    at = rng.randint(0, len(paper.hands))
    tables = [{p: result != AWAY for p, result in hand.items()} for hand in paper.hands]
    hand, entries = _hand(rng, paper, [*tables, paper.table][at])
    paper.hands.insert(at, hand)
    paper.agreed.insert(max(at, 1), [])
    return edits.insert_hand(sheet, at + 1, entries)


def _delete(rng, paper, sheet):
    if not paper.hands:
        return sheet
    at = rng.randrange(len(paper.hands))
    del paper.hands[at]
    paper.agreed[at : at + 2] = [paper.agreed[at] + paper.agreed[at + 1]]
    return edits.delete_hand(sheet, at + 1)


def _adjust(rng, paper, sheet):
    player, points = rng.choice(list(paper.table)), rng.choice((0, -70, -10, 10))
    moves = paper.rules["advance"] == "when_made" and rng.random() < 0.6
    phase = rng.randrange(len(paper.rules["phases"])) if moves else None
    paper.agreed[-1].append((player, points, phase))
    hand = edits.hand_to_adjust(sheet, player)
    both = sheet.adjustment(hand, player).then(Adjustment(points, phase))
    return edits.adjust(sheet, hand, player, both)


def _a_start(rng, paper):
    together = paper.rules["advance"] == "every_hand"
    return 0 if together else rng.randrange(len(paper.rules["phases"])), rng.choice((0, -30, 65))


def _start(rng, paper, sheet):
    player = rng.randrange(len(paper.starts))
    paper.starts[player] = _a_start(rng, paper)
    return edits.start_from(sheet, player, *paper.starts[player])


def _join(rng, paper, sheet):
    player = len(paper.starts)
    paper.starts.append(_a_start(rng, paper))
    paper.table[player] = True
    return edits.join(sheet, f"Guest {player}", *paper.starts[player])


def _go(rng, paper, sheet):
    """Someone takes a break, ends one, or leaves."""
    player = rng.choice(list(paper.table))
    if rng.random() < 0.25:
        del paper.table[player]
        return edits.leave(sheet, player)
    paper.table[player] = not paper.table[player]
    return (edits.come_back if paper.table[player] else edits.sit_out)(sheet, player)

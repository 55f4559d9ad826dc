"""The Python calls of docs/library.md and docs/table.md, each reading on new cards and sheets."""

import inspect
import re
import time
from random import Random
from typing import Any

from scorekeeper import rules
from scorekeeper.rules import (
    deal,
    digital,
    examples,
    moves,
    odds,
    options,
    phase_lists,
    seating,
    sheet,
    standings,
    table,
    variants,
)
from scorekeeper.rules.sheet import edits
from tests.support.checkout import ROOT
from tests.support.decks import stacked

from ..stage import FAMILY, long_sheet
from .family import DRAWN, GROUPS, PLAYERS, Size, Times, tied_sheet

MODULES = (rules, deal, digital, examples, moves, odds, options, phase_lists, seating, sheet)
MODULES += (standings, table, variants, edits)
NAMES = {name: value for module in MODULES for name, value in vars(module).items()}
READINGS = 5
# Odds and examples are cached, so each reading at each size has phases of its own.
_UNSEEN = map(str, rules.CLASSIC)
_UNSEEN_GROUPS = (f"{kind} {cards}" for cards in range(3, 8) for kind in ("set", "run"))
# In order, and each must come out true. Only sheets and lists of moves have a size.
CALLS = """
hand := parse_cards(text)
phase := parse_phase(words)
penalty(hand)
cards_missing(hand, phase) >= 0
helpful_cards(hand, phase) is not None
check_copies(hand) is None
groups := find_lay_down(good, easy)
melds := lay_down(groups, easy)
melds[0].accepts(WILD)
melds[0].hit(WILD)
example(phase)
near_miss(phase)
count_deals(phase)
deal_odds(custom).chance
random_phases(seed)
new_sheet(names)
standings(long).hands_counted
enter(long, long.open_hand, {0: Entry(50)})
enter(long, 1, {1: Entry(155)})
insert_hand(long, 1, long.hands[0])
delete_hand(long, 1)
start := suggested_start(long)
join(long, "Gus", *start)
start_from(long, 1, 0, 50)
adjust(long, 2, 1, Adjustment(10))
away := sit_out(long, 1)
come_back(away, 1)
leave(long, 1)
rename(long, 1, "Bo")
reseat(long, long.seats[::-1])
choose_dealer(long, 2)
break_tie(tied, 0)
ended := end_early(long)
play_on(ended)
change_variant(long, Variant(wild_points=20))
check_digital(long.variant) is None
seated := next_seating(long)
parse_seating(str(seated))
deck := shuffled_deal(rng)
parse_deal(deck.line).fingerprint
deal_table(seated, deck)
parse_move("hit W 0 1 low")
late := replay(first.seating, first.deal, passed)
list(step_through(first.seating, first.deal, passed))
draws(late.view(late.turn))
drawn := late.play(late.turn, DRAW)
view := drawn.view(drawn.turn)
legal_moves(view)
discards(view, view.drawn)
suggested_lays(view)
lays := lays_of(view, good)
laid := drawn.play(drawn.turn, lays[0])
hits(laid.view(laid.turn), view.drawn) == []
out := laid.play(laid.turn, Discard(view.drawn))
hand_entries(out)
sheet_after(short, out)
"""


def timed(size: Size) -> Times:
    times: Times = {}
    for reading in range(READINGS):
        given = NAMES | _given(size, size.hands + reading)
        for line in CALLS.strip().splitlines():
            code = compile(f"({line})", "<call>", "eval")
            started = time.perf_counter()
            result = eval(code, given)
            taken = 1000 * (time.perf_counter() - started)
            assert result, line
            times.setdefault(line.rpartition(":= ")[2], []).append(taken)
    docs = "".join((ROOT / f"docs/{page}.md").read_text("utf-8") for page in ("library", "table"))
    told = {name for name in re.findall(r"`(\w+)[(`]", docs) if inspect.isfunction(NAMES.get(name))}
    untimed = told - set(re.findall(r"(\w+)\(", CALLS))
    print(f"  Documented functions with no timing: {', '.join(sorted(untimed)) or 'none'}")
    return times


def _given(size: Size, seed: int) -> dict[str, Any]:
    rng, good = Random(seed), GROUPS.replace("/", "")
    short = sheet.new_sheet(FAMILY[:PLAYERS], variants.Variant(phases=(2,)))
    first = table.deal_table(
        digital.next_seating(short), stacked(good, *[""] * (PLAYERS - 1), draws=DRAWN, seed=seed)
    )
    # As many moves as the sheet has hands, in whole rounds of passing the top discard on.
    turn = [moves.TAKE, moves.Discard(first.view().top_discard)]
    return {
        "rng": rng,
        "seed": seed,
        "names": FAMILY[:PLAYERS],
        "text": " ".join(map(str, rng.sample(rules.DECK, 11))),
        "words": next(_UNSEEN),
        "custom": rules.parse_phase(f"color run 3 + {next(_UNSEEN_GROUPS)}"),
        "good": rules.parse_cards(good),
        "easy": rules.CLASSIC[1],
        "long": long_sheet(PLAYERS, size.hands),
        "tied": tied_sheet(size.hands),
        "short": short,
        "first": first,
        "passed": turn * PLAYERS * (size.hands // (2 * PLAYERS)),
    }

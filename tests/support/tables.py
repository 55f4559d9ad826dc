"""Tables drawn as text, and random play, for tests."""

from collections import Counter
from dataclasses import replace

from scorekeeper.rules import DECK, HAND_SIZE, parse_cards, parse_phase
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.moves import Hit, Lay, parse_move
from scorekeeper.rules.options import legal_moves
from scorekeeper.rules.phase_lists import ELEVEN_TO_TWENTY, MASTER
from scorekeeper.rules.seat_view import Action
from scorekeeper.rules.seating import Seat, Seating
from scorekeeper.rules.table import deal_table
from scorekeeper.rules.variants import EVEN_PHASES, Advance, Skips, Variant
from tests.support.oracle import random_phase

SALT = "0123456789abcdef" * 2
NAMES = ["Ana", "Ben", "Cy", "Di", "Ed", "Flo"]


def stacked_deal(*hands, pile=""):
    """Hands start on the dealer's left; `pile` is the turned-up card and then the draws.

    Whatever is not named comes from the rest of the deck, lowest first.
    """
    named = [parse_cards(text) for text in (*hands, pile)]
    rest = (Counter(DECK) - Counter(sum(named, ()))).elements()
    full = [[*hand, *(next(rest) for _ in range(HAND_SIZE - len(hand)))] for hand in named[:-1]]
    dealt = [card for each_round in zip(*full, strict=True) for card in each_round]
    return Deal(SALT, (*dealt, *named[-1], *rest))


def table_of(*hands, pile="", phase="set 3 + run 4", ranks=None, **rules):
    """Player 0 holds the first hand and starts. Several phases, split by |, go in any order."""
    phases = tuple(map(parse_phase, phase.split("|")))
    variant = Variant(phases, Advance.ANY_ORDER if phases[1:] else Advance.WHEN_MADE, **rules)
    ranks = ranks or [1] * len(hands)
    seats = tuple(Seat(player, tuple(variant.steps), rank) for player, rank in enumerate(ranks))
    return deal_table(Seating(variant, seats, len(hands) - 1), stacked_deal(*hands, pile=pile))


def played(table, moves):
    """Play moves separated by commas, each for the player whose turn it is."""
    for text in filter(None, moves.split(",")):
        table = table.play(table.turn, parse_move(text.strip()))
    return table


def random_house_rules(rng, advance):
    """Any mixture of those that the digital table plays."""
    count_points = advance.by_points or rng.random() < 0.6
    return {
        "wild_points": rng.choice((5, 20, 25, 50)),
        "skip_points": rng.choice((5, 15, 50)),
        "must_discard": rng.random() < 0.5,
        "out_bonus": rng.choice((0, 15, 200)) * count_points,
        "move_on_after": rng.choice((None, 1, 2)),
        "count_points": count_points,
        "skips": rng.choice(list(Skips)),
    }


def random_seating(rng, count):
    custom = tuple(random_phase(rng) for _ in range(4))
    phases = rng.choice((Variant().phases, EVEN_PHASES, MASTER, ELEVEN_TO_TWENTY, custom))
    advance = rng.choice(list(Advance))
    variant = Variant(phases, advance, **random_house_rules(rng, advance))
    choices = 3 if variant.advance is Advance.ANY_ORDER else 1
    players = rng.sample(range(12), count)
    seats = tuple(
        Seat(player, tuple(sorted(rng.sample(variant.steps, choices))), rng.randint(1, count))
        for player in players
    )
    return Seating(variant, seats, rng.choice(players))


def random_move(view, rng):
    """Any legal move, leaning toward lay-downs and hits so that hands get somewhere."""
    moves = legal_moves(view)
    return rng.choices(moves, [20 if isinstance(move, Lay | Hit) else 1 for move in moves])[0]


def redealt(table, viewer, rng):
    """Another deal that allows the same moves, and differs only in cards `viewer` has not seen."""
    players = [seat.player for seat in table.seats]
    first = players.index(table.seating.dealer) + 1
    holders = [players[(first + n) % len(players)] for n in range(len(players) * HAND_SIZE)]
    holders += [viewer, *(event.player for event in table.history if event.action is Action.DREW)]
    holders += ["draw pile"] * len(DECK)
    shown = {(event.player, card) for event in table.history for card in event.cards}
    cards = list(table.deal.cards)
    hidden = [
        place
        for place, card in enumerate(cards)
        if holders[place] != viewer and (holders[place], card) not in shown
    ]
    for place, source in zip(hidden, rng.sample(hidden, len(hidden)), strict=True):
        cards[place] = table.deal.cards[source]
    deal = replace(table.deal, cards=tuple(cards))
    return deal if table.refills else replace(deal, salt=f"{rng.getrandbits(128):032x}")

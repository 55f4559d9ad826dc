"""A month of deals of the day, played through, as one checksum that any Python can work out."""

from datetime import date
from hashlib import sha256

from scorekeeper.games.digital.fixed_deals import day_on, fixed_deal, fixed_move
from scorekeeper.games.digital.hands import DealtHand
from scorekeeper.rules.seating import Seat, Seating
from scorekeeper.rules.table import deal_table
from scorekeeper.rules.variants import Variant

# If this has to change, phones on different releases no longer play the same deal.
PINNED = "e7f8aaa32b82aade"


def played_days():
    told = sha256()
    for day in (date(2027, 1, number) for number in range(1, 32)):
        phase, opponents = day_on(day)
        levels = ("easy", *opponents)
        seats = tuple(Seat(player, (0,), 1) for player in range(len(levels)))
        deal = fixed_deal(str(day))
        hand = DealtHand(1, deal_table(Seating(Variant((phase,)), seats, len(seats) - 1), deal))
        while not hand.table.over:
            move = fixed_move(str(day), levels[hand.table.turn], hand)
            hand = hand.after("move", {"move": str(move)})
        told.update(" ".join(map(str, (phase, *levels, deal.line, *hand.moves))).encode())
    return told.hexdigest()[:16]

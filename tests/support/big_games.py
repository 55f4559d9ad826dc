"""Game files at the limits."""

from scorekeeper.games.files.file_sheet import file_of
from scorekeeper.rules.deal import shuffled_deal
from scorekeeper.rules.digital import next_seating, sheet_after
from scorekeeper.rules.moves import TAKE, Discard
from scorekeeper.rules.options import draws
from scorekeeper.rules.sheet import MAX_HANDS, MAX_PLAYERS, new_sheet
from scorekeeper.rules.table import deal_table
from scorekeeper.rules.variants import Variant


def longest_sheet():
    """Twelve of the longest names, who each have a break before every other hand."""
    names = [chr(0x1F600 + player) * 40 for player in range(MAX_PLAYERS)]
    hand = {name: {"points": 145, "made": False} for name in names}
    breaks = [[first, first + 1] for first in range(1, MAX_HANDS - 1, 2)]
    roster = {name: {"breaks": breaks} for name in names}
    return {"format": 1, "players": names, "roster": roster, "hands": [hand] * (MAX_HANDS - 1)}


def digital_file(rng, hands, moves=0):
    """Two players who never lay down, so each hand lasts until the draw pile has run out.

    Before that they pass the top discard to and fro, until the hand has about `moves` moves.
    """
    sheet, deals = new_sheet(("Ana", "Ben"), Variant()), []
    deal = shuffled_deal(rng)
    for _ in range(hands):
        table, played = deal_table(next_seating(sheet), deal), []
        while not table.over:
            view = table.view(table.turn)
            if view.has_drawn:
                move = Discard(view.drawn, view.others[0].player if view.drawn.is_skip else None)
            else:
                move = TAKE if len(played) < moves - 600 and TAKE in draws(view) else draws(view)[0]
            played.append(str(move))
            table = table.play(table.turn, move)
        sheet = sheet_after(sheet, table)
        deals.append({"deck": deal.line, "moves": played})
    return file_of(sheet).model_dump(mode="json", exclude_defaults=True) | {
        "digital": {"deals": deals}
    }

"""What the key pad is told, since it holds no rule of the game, and the codes that it sends.

An entry's code is "m15" (made the phase), "x85" (did not), "s" (sat out) or "" (none). Under
`any_order`, "m15@3" also names the step that was made.
"""

import json
import re
from threading import Lock

from cachetools import LRUCache, cached
from flask_babel import gettext as _
from markupsafe import escape

from ..games.game import Game
from ..rules import RuleError, parse_cards, penalty
from ..rules.edits import steps_made
from ..rules.scores import MAX_POINTS, possible_points
from ..rules.sheet import SAT_OUT, Entry, Sheet
from ..rules.variants import Advance, Variant
from .language import per_language
from .short_names import short_name
from .words import phase_words

MADE_KEYS = range(5, 55, 5)
MISSED_KEYS = range(50, 150, 5)

_CODE = re.compile(r"([mx])([0-9]{1,6})(?:@([0-9]{1,2}))?")


def entry_code(entry: Entry | None) -> str:
    if entry is None:
        return ""
    if entry.sat_out:
        return "s"
    step = "" if entry.step is None else f"@{entry.step}"
    return f"{'m' if entry.made else 'x'}{entry.points}{step}"


def parse_code(code: str) -> Entry | None:
    if code in ("", "s"):
        return SAT_OUT if code else None
    if not (match := _CODE.fullmatch(code)):
        raise RuleError("That is not a score.")
    made = match[1] == "m"
    return Entry(int(match[2]), made, int(match[3]) if made and match[3] else None)


def recent_hands(sheet: Sheet) -> range:
    """Those in which it still matters which phone entered what."""
    return range(max(1, len(sheet.hands) - 2), len(sheet.hands) + 1)


def steps_open_to(sheet: Sheet, player: int, hand: int) -> list[int]:
    """Under `any_order`, the phases that a player could have made in this hand."""
    made = steps_made(sheet, player, apart_from=hand)
    return [step for step in sheet.variant.steps if step not in made]


# Every phone at a table asks for this at the same moment.
@cached(LRUCache(64), key=lambda game: (game.address, game.seq), lock=Lock())
def seats_for(game: Game) -> str:
    sheet, hand = game.sheet, game.sheet.open_hand
    any_order = sheet.variant.advance is Advance.ANY_ORDER
    seats = [
        {
            "id": standing.player,
            "name": standing.name,
            "short": short_name(game, standing.player),
            "entry": entry_code(sheet.entry(hand, standing.player)),
            "step": standing.step,
            "needs": standing.needs if any_order else (),
            "plays": sheet.players[standing.player].plays(hand),
            "stays": sheet.players[standing.player].plays(hand + 1),
        }
        for standing in game.standings.players
    ]
    return _attribute(seats)


@per_language(256)
def keys_for(variant: Variant) -> str:
    phases = [variant.phase(step) for step in variant.steps]
    wild_points = variant.wild_points
    keys = {
        "anyOrder": variant.advance is Advance.ANY_ORDER,
        "steps": [
            [_("Phase %(number)s", number=variant.number(step)), phase_words(phase), phase.size]
            for step, phase in enumerate(phases)
        ],
        "possible": {
            laid: sorted(possible_points(laid, wild_points))
            for laid in {0, *(phase.size for phase in phases)}
        },
        "cards": [penalty([card], wild_points) for card in parse_cards("R1 R10 S W")],
        "most": MAX_POINTS,
    }
    return _attribute(keys)


def _attribute(value: object) -> str:
    return escape(json.dumps(value, ensure_ascii=False, separators=(",", ":")))

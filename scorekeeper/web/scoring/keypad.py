"""What the key pad and static/js/scoring/forecast.js are told, and the codes that they send.

An entry's code is "m15" (made the phase), "x85" (did not), "s" (sat out) or "" (none). Under
`any_order`, "m15@3" also names the step that was made. Without points, a tick is "m0" and no tick
is "x0".
"""

import re
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache, cached
from flask_babel import gettext as _
from jinja2.utils import htmlsafe_json_dumps

from scorekeeper.games.core.claims import beneath_own, guess_in_doubt
from scorekeeper.games.core.game import Game, Phone
from scorekeeper.games.scoring.entering import terms_of
from scorekeeper.rules import HAND_SIZE, RuleError, parse_cards
from scorekeeper.rules.cards import WILD_POINTS
from scorekeeper.rules.entries import SAT_OUT, WENT_OUT
from scorekeeper.rules.examples import example
from scorekeeper.rules.phases import Phase
from scorekeeper.rules.sheet import MAX_HANDS, Entry, Sheet
from scorekeeper.rules.sheet.edits import steps_made
from scorekeeper.rules.sheet.rotation import dealers
from scorekeeper.rules.sheet.scores import MAX_POINTS, possible_points
from scorekeeper.rules.variants import Variant

from ..text.box import shade
from ..text.language import per_language
from ..text.nouns import phase_words
from ..text.short_names import short_name

MADE_KEYS = range(5, 55, 5)
MISSED_KEYS = range(50, 150, 5)

AWAY, ABSENT = "a", "-"
# The hand being played, the one that someone added now may start with, and one for all the rest.
HANDS_AHEAD = 3

_CODE = re.compile(r"([mx])([0-9]{1,6})(?:@([0-9]{1,2}))?")


class PadShape(NamedTuple):
    """What the rules change in the pad's own markup, which a live update leaves alone."""

    ticks: bool
    # With dearer cards than any printed one, ordinary hands run past the last key.
    higher_keys: bool
    special_cards: bool
    terms: str

    def __str__(self) -> str:
        return f"{self.higher_keys:d}{self.special_cards:d}{self.terms}"


def pad_shape(variant: Variant) -> PadShape:
    dearest = max(variant.wild_points, variant.skip_points)
    return PadShape(
        not variant.count_points, dearest > WILD_POINTS, variant.box.own_deck, terms_of(variant)
    )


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


def _cell(sheet: Sheet, hand: int, player: int, entry: Entry | None) -> str:
    who = sheet.players[player]
    return entry_code(entry) or ("" if who.plays(hand) else AWAY if who.seated(hand) else ABSENT)


def _last_hand_to_describe(sheet: Sheet) -> int:
    """Once hands have been taken back, an arrival or a break can lie further ahead than usual."""
    spans = (span for who in sheet.players for span in ((who.joined, who.left), *who.breaks))
    named = [*(hand for span in spans for hand in span if hand), *sheet.dealers]
    return max(len(sheet.hands) + HANDS_AHEAD, min(max(named), MAX_HANDS))


def sheet_data(sheet: Sheet) -> dict[str, Any]:
    """It runs on to the first hand after which nobody comes or goes."""
    ids, last = range(len(sheet.players)), _last_hand_to_describe(sheet)
    hands = enumerate([*sheet.hands, *[{}] * (last - len(sheet.hands))], 1)
    variant, advance = sheet.variant, sheet.variant.advance
    unusual = {
        "ticks": not variant.count_points,
        "missesAllowed": variant.misses_allowed,
        "adjustments": {
            hand: {p: [a.points * variant.count_points, a.step] for p, a in agreed.items()}
            for hand, agreed in sheet.adjustments.items()
        },
    }
    return {
        **{name: value for name, value in unusual.items() if value},
        "together": advance.together,
        "byPoints": advance.by_points,
        "anyOrder": advance.any_order,
        "forGoingOut": variant.points_for(WENT_OUT),
        "steps": len(variant.phases),
        "ended": sheet.ended_early,
        "seats": [
            {
                "id": p,
                "name": who.name,
                "start": list(sheet.start_of(p)),
                "left": who.left,
            }
            for p, who in ((p, sheet.players[p]) for p in sheet.seats)
        ],
        "hands": [",".join(_cell(sheet, n, p, hand.get(p)) for p in ids) for n, hand in hands],
        "dealers": dealers(sheet, last + len(ids)),
    }


# Every phone at a table asks for this at the same moment.
@cached(LRUCache(64), key=lambda game: (game.address, game.seq), lock=Lock())
def sheet_for(game: Game) -> str:
    data = sheet_data(game.sheet)
    for seat in data["seats"]:
        seat["short"] = short_name(game, seat["id"])
    return _attribute(data)


def own_for(game: Game, phone: Phone) -> str:
    """This phone's part in the latest hands."""
    own: dict[str, Any] = {"entries": {}}
    for hand in recent_hands(game.sheet):
        claims = game.log.claims_in(hand)
        beneath = beneath_own(claims, phone.id, phone.player).items()
        own["entries"][hand] = {p: _cell(game.sheet, hand, p, entry) for p, entry in beneath}
        if guess_in_doubt(claims, phone.id):
            own["doubtful"] = hand
    return _attribute(own)


@per_language(256)
def keys_for(variant: Variant) -> str:
    phases = [variant.phase(step) for step in variant.steps]
    keys: dict[str, Any] = {
        "shape": str(pad_shape(variant)),
        "steps": [
            [_("Phase %(number)s", number=number), phase_words(phase), phase.size, number]
            for number, phase in zip(map(variant.number, variant.steps), phases, strict=True)
        ],
        "drawings": [_drawing(phase) for phase in phases],
        "cards": [variant.cost([card]) for card in parse_cards("R1 R10 S W")],
        "dealt": HAND_SIZE,
        "most": MAX_POINTS,
    }
    if variant.count_points and not variant.box.own_deck:
        sizes = {0, *(phase.size for phase in phases)}
        keys["possible"] = {laid: sorted(possible_points(laid, variant)) for laid in sizes}
    return _attribute(keys)


def _drawing(phase: Phase) -> str:
    """Such as "red:7 blue:7,green:1 :W": groups, their cards, and each one's color and face."""
    wild = _("Wild")[0]
    return ",".join(
        " ".join(f"{shade(c.color) if c.color else ''}:{c.number or wild}" for c in cards)
        for cards in example(phase)
    )


def _attribute(value: object) -> str:
    """For between single quotes, where JSON's many double ones need no escaping."""
    return htmlsafe_json_dumps(value, ensure_ascii=False, separators=(",", ":"))

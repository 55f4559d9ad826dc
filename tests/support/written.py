"""Score sheets written as text, such as `written("m0 x85", "s m0")`, and random ones."""

from contextlib import suppress

from scorekeeper.rules import RuleError
from scorekeeper.rules.sheet import Entry, edits, new_sheet
from scorekeeper.rules.standings import Status, standings
from scorekeeper.rules.variants import Advance, Variant, first_phases
from scorekeeper.web.scoring.keypad import parse_code

NAMES = ("Ana", "Ben", "Cy", "Di", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou")


def written(*hands, phases=10, advance="when_made", names=None):
    listed = first_phases(phases) if isinstance(phases, int) else phases
    sheet = new_sheet(names or NAMES[: len(hands[0].split())], Variant(listed, Advance(advance)))
    return continued(sheet, *hands)


def continued(sheet, *hands):
    """A dash is a player with no entry."""
    for hand in hands:
        entries = {p: parse_code(code) for p, code in enumerate(hand.split()) if code != "-"}
        sheet = edits.enter(sheet, sheet.open_hand, entries)
    return sheet


def random_game(rng, phases=4):
    """A finished game of any kind, at a table where people come and go."""
    variant = Variant(first_phases(phases), rng.choice(list(Advance)))
    sheet = new_sheet(NAMES[: rng.randint(2, 5)], variant)
    while (now := standings(sheet)).status is Status.PLAYING:
        with suppress(RuleError):
            sheet = _after_comings_and_goings(rng, sheet)
        hand, now = sheet.open_hand, standings(sheet)
        playing = sheet.awaited(hand)
        out = rng.choice(playing)
        entries = {p: _random_entry(rng, variant, now.of(p), p == out) for p in playing}
        sheet = edits.enter(sheet, hand, entries)
        if rng.random() < 0.03 and standings(sheet).status is Status.PLAYING:
            sheet = edits.end_early(sheet)
    return edits.break_tie(sheet, rng.choice(now.tied)) if now.status == "tie_break" else sheet


def _after_comings_and_goings(rng, sheet):
    if rng.random() < 0.04:
        return edits.join(sheet, NAMES[len(sheet.players)], 0, 5 * rng.randint(0, 30))
    if rng.random() < 0.2:
        change = rng.choice((edits.sit_out, edits.come_back, edits.come_back, edits.leave))
        return change(sheet, rng.choice(sheet.seats))
    return sheet


def _random_entry(rng, variant, standing, out):
    if not out and rng.random() < 0.5:
        return Entry(25 * rng.randint(2, 6))
    step = rng.choice(standing.needs) if variant.advance is Advance.ANY_ORDER else None
    return Entry(0 if out else 5 * rng.randint(1, 3), made=True, step=step)

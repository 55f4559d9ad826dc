"""Score sheets written as text, such as `sheet_of("m0 x85", "s m0")`, and random ones."""

from contextlib import suppress

from hypothesis import strategies as st

from scorekeeper.rules import RuleError, parse_phase
from scorekeeper.rules.entries import SAT_OUT
from scorekeeper.rules.sheet import Entry, edits, new_sheet
from scorekeeper.rules.sheet.renumbering import around
from scorekeeper.rules.standings import Status, standings
from scorekeeper.rules.variants import Advance, Variant, first_phases

NAMES = ("Ana", "Ben", "Cy", "Di", "Zoë", "李雷", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou")


def entry_of(code):
    """Made the phase is "m15", or "m15@3" to name its step; did not is "x85"; sat out is "s"."""
    if code == "s":
        return SAT_OUT
    points, _, step = code[1:].partition("@")
    return Entry(int(points), {"m": True, "x": False}[code[0]], int(step) if step else None)


def played(sheet, *hands):
    """Each hand is in id order, with a dash for a player who has no entry."""
    for hand in hands:
        entries = {p: entry_of(code) for p, code in enumerate(hand.split()) if code != "-"}
        sheet = edits.enter(sheet, sheet.open_hand, entries)
    return sheet


def sheet_of(*hands, players=None, names=None, phases=10, advance="when_made", **house_rules):
    """`phases` is a list, or how many of the classic ones."""
    listed = first_phases(phases) if isinstance(phases, int) else phases
    variant = Variant(phases=listed, advance=Advance(advance), **house_rules)
    return played(new_sheet(names or NAMES[: players or len(hands[0].split())], variant), *hands)


def column(sheet, field):
    return [getattr(standing, field) for standing in standings(sheet).players]


variants = st.builds(
    Variant,
    phases=st.lists(
        st.integers(1, 10)
        | st.sampled_from(["color run 4 + set 3", "even-odd 8"]).map(parse_phase),
        min_size=1,
        max_size=5,
    ).map(tuple),
    advance=st.sampled_from(Advance),
    wild_points=st.sampled_from([20, 25]),
    must_discard=st.booleans(),
)


def random_entry(rng, sheet, player):
    if rng.random() < 0.08:
        return SAT_OUT
    made = rng.random() < 0.6
    any_order = made and sheet.variant.advance is Advance.ANY_ORDER
    step = rng.choice(standings(sheet).of(player).needs or (0,)) if any_order else None
    return Entry(rng.choice((0, 5, 5, 50)), made, step)


def random_hand(rng, sheet, before):
    """Entries for a hand to insert, with or without those who came or went just then."""
    players = [p for p, sure in around(sheet, before).items() if sure or rng.random() < 0.7]
    return {player: random_entry(rng, sheet, player) for player in players}


def random_edit(rng, sheet):
    """One thing that a table might do next, or the same sheet if the rules refuse it."""
    player, hand = rng.choice(sheet.seats), sheet.open_hand
    awaited = sheet.awaited(hand)

    def whole_hand():
        return edits.enter(sheet, hand, {p: random_entry(rng, sheet, p) for p in awaited})

    def forgotten_hand():
        before = rng.randint(1, hand)
        return edits.insert_hand(sheet, before, random_hand(rng, sheet, before))

    start, dealt = edits.suggested_start(sheet), rng.random() < 0.5
    choices = [
        *[whole_hand] * 10,
        forgotten_hand,
        lambda: edits.delete_hand(sheet, rng.randint(1, hand)),
        lambda: edits.enter(
            sheet, rng.randint(1, hand), {player: random_entry(rng, sheet, player)}
        ),
        lambda: edits.rename(sheet, player, rng.choice(NAMES) + " B"),
        lambda: edits.reseat(sheet, tuple(rng.sample(sheet.seats, len(sheet.seats)))),
        lambda: edits.choose_dealer(sheet, player),
        lambda: edits.join(sheet, rng.choice(NAMES), *start, rng.choice((None, hand, hand + 1))),
        lambda: edits.start_from(sheet, player, rng.randint(0, 1), rng.choice((0, 65))),
        lambda: edits.sit_out(sheet, player, dealt),
        lambda: edits.leave(sheet, player, dealt),
        lambda: edits.come_back(sheet, player),
        lambda: edits.break_tie(sheet, player),
        lambda: edits.play_on(sheet) if rng.random() < 0.7 else edits.end_early(sheet),
    ]
    with suppress(RuleError):
        return rng.choice(choices)()
    return sheet


@st.composite
def sheets(draw):
    rng = draw(st.randoms(use_true_random=True))
    sheet = new_sheet(NAMES[: rng.randint(2, 4)], draw(variants))
    for _ in range(rng.randint(0, 20)):
        sheet = random_edit(rng, sheet)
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
        entries = {p: _likely_entry(rng, variant, now.of(p), p == out) for p in playing}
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


def _likely_entry(rng, variant, standing, out):
    if not out and rng.random() < 0.5:
        return Entry(25 * rng.randint(2, 6))
    step = rng.choice(standing.needs) if variant.advance is Advance.ANY_ORDER else None
    return Entry(0 if out else 5 * rng.randint(1, 3), made=True, step=step)


def places(value):
    """Every spot in some JSON, as its container and its key."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])

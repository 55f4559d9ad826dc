"""Putting a phone's entries on the sheet, or asking first where they might not belong."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.rules.entries import SAT_OUT
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.sheet import Entry, Sheet, edits
from scorekeeper.rules.sheet.unlikely import Doubt, doubts
from scorekeeper.rules.standings import Status, standings
from scorekeeper.rules.variants import Variant
from scorekeeper.store.models import EventRow, db

from ..core.claims import beneath_own
from ..core.events import Edit, Entries, Said
from ..core.game import Game, Phone
from ..core.tokens import digest
from ..core.writing import Writer, writing

_TICKS = "ticks"


@dataclass(frozen=True, slots=True)
class Tap:
    """An entry replaces only what was `expected`. None takes back this phone's own entry.

    `seen` is the last event that the screen showed. The hand is `guessed` unless a person named
    it, and the keys were opened `waited` seconds ago. `terms` are `terms_of` the rules that
    they were for.
    """

    hand: int
    entries: Entries
    expected: Entries
    sure: bool = False
    seen: int | None = None
    guessed: bool = False
    waited: float = 0
    terms: str | None = None


class DisagreementError(Exception):
    """Another phone got there first, with something else."""

    def __init__(self, earlier: Entries) -> None:
        self.earlier = earlier


class DoubtError(Exception):
    def __init__(self, found: Mapping[int, Doubt]) -> None:
        self.found = found


class EarlyError(Exception):
    """The entry must wait until an earlier hand is complete."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet


class WhichHandError(RuleError):
    """Only a person can say which hand the entry is for. Its number may have `moved` this far."""

    def __init__(self, cause: RuleError, moved: int = 0) -> None:
        super().__init__(cause.sentence, **cause.details)
        self.moved = moved


def enter(game: Game, phone: Phone, command: str, tap: Tap) -> Game:
    with writing(game.address, command) as writer:
        if not writer.repeated:
            # First, since a person who has been asked about the hand has `seen` the new rules.
            _require_same_meaning(writer.game.sheet, tap)
            _require_known_hand(writer.game, phone, tap)
            _write(writer, phone, tap)
    return writer.game


def terms_of(variant: Variant) -> str:
    """What an entry's meaning rests on: whether it has points, and the list that its step is in."""
    phases = digest(variant.keyed()["phases"])[:8] if variant.advance.any_order else ""
    return f"{'points' if variant.count_points else _TICKS}-{phases}"


def _require_same_meaning(sheet: Sheet, tap: Tap) -> None:
    if tap.terms is None or tap.terms == (now := terms_of(sheet.variant)):
        return
    scoring, _, phases = tap.terms.partition("-")
    for player, entry in tap.entries.items():
        if entry in (None, SAT_OUT, sheet.entry(tap.hand, player)):
            continue
        if scoring == _TICKS and sheet.variant.count_points:
            raise RuleError("Points are counted now, so enter this again with its points.")
        if entry and entry.made and phases != now.partition("-")[2]:
            raise RuleError("The rules for phases have changed meanwhile, so enter this again.")


def _require_known_hand(game: Game, phone: Phone, tap: Tap) -> None:
    if tap.seen is not None and (moved := renumberings(game, phone, tap.hand, tap.seen)):
        cause = RuleError("A hand was taken out or put in meanwhile, so the numbers have moved.")
        raise WhichHandError(cause, moved)
    if tap.guessed and _may_be_for_a_later_hand(game, phone, tap):
        cause = RuleError("The table may have played on since hand %(hand)s.", hand=tap.hand)
        raise WhichHandError(cause)


def _may_be_for_a_later_hand(game: Game, phone: Phone, tap: Tap) -> bool:
    claims = game.log.claims_in(tap.hand)
    if own := beneath_own(claims, phone.id, phone.player):
        # An old tab does not show what this phone has entered from another.
        return any(player in own and not tap.expected.get(player) for player in tap.entries)
    # An entry that differs is shown to the person anyway. One that agrees would just vanish.
    fits_the_next = tap.hand < len(game.sheet.hands) and all(
        entry == game.sheet.entry(tap.hand, player) and player in game.sheet.awaited(tap.hand + 1)
        for player, entry in tap.entries.items()
    )
    tapped = time.time() - tap.waited
    return fits_the_next or any(c.long_before(tapped) for cell in claims.values() for c in cell)


def lost(game: Game, seen: int) -> bool:
    """Whether a restored backup lacks the event that a screen had seen."""
    if not 0 < seen < game.seq:
        return seen > game.seq
    known = any(event.seq == seen for event in game.log.since(seen - 1))
    return not known and db.session.get(EventRow, (game.id, seen)) is None


def renumberings(game: Game, phone: Phone, hand: int, seen: int) -> int:
    return lost(game, seen) + sum(
        event.renumbers_from <= hand
        if event.renumbers_from
        else event.kind is Edit.TAKE_BACK and event.phone != phone.id and (event.hand or 0) < hand
        for event in game.log.since(seen)
    )


def _write(writer: Writer, phone: Phone, tap: Tap) -> None:
    before, hand = writer.game.sheet, tap.hand
    given = {player: entry for player, entry in tap.entries.items() if entry}
    if given and hand > before.open_hand:
        if writer.game.standings.status is not Status.PLAYING:
            raise RuleError("This game is over.")
        raise EarlyError(before)
    current = {p: _entry_now(before, hand, p, tap.expected.get(p)) for p in tap.entries}
    if earlier := {
        player: current[player]
        for player, entry in given.items()
        if current[player] not in (tap.expected.get(player), entry)
    }:
        raise DisagreementError(earlier)
    own = beneath_own(writer.game.log.claims_in(hand), phone.id, phone.player)
    wanted = {player: own[player] for player in own if player in tap.entries} | given
    changed = {player: entry for player, entry in wanted.items() if entry != current[player]}
    after = edits.enter(before, hand, changed) if changed else before
    if not tap.sure and (found := doubts(after, standings(after), hand, changed.keys() & given)):
        raise DoubtError(found)
    entries = {p: given.get(p) for p in wanted if p not in given or after.entry(hand, p)}
    if entries:
        said = Said(hand, entries, tap.guessed, time.time() - tap.waited)
        writer.write_sheet(kind_of(said, before, after), after, phone, said=said)


def _entry_now(sheet: Sheet, hand: int, player: int, expected: Entry | None) -> Entry | None:
    """A hand missed during a break has no entry, but the sheet shows it as sat out."""
    missed = expected == SAT_OUT and player in sheet.seats and sheet.players[player].away(hand)
    return sheet.entry(hand, player) or (SAT_OUT if missed else None)


def kind_of(said: Said, before: Sheet, after: Sheet) -> Edit:
    if not any(said.entries.values()):
        return Edit.TAKE_BACK if len(after.hands) < said.hand else Edit.WITHDRAWAL
    if said.hand >= after.open_hand:
        return Edit.ENTRY
    return Edit.CORRECTION if said.hand < before.open_hand else Edit.HAND

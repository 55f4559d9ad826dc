"""The score sheet's events as sentences."""

from collections.abc import Iterator

from flask_babel import gettext as _
from flask_babel import ngettext

from scorekeeper.games.core.claims import overruled
from scorekeeper.games.core.events import Edit, SheetEvent, Shift
from scorekeeper.games.core.game import Game, Phone
from scorekeeper.rules.sheet import Adjustment
from scorekeeper.rules.sheet.changes import HEADING_CELLS, Change
from scorekeeper.rules.variants import Variant

from ..text.house_rules import rules_changed, variant_words
from ..text.nouns import entry_mark, entry_words, listed
from ..text.numbers_dates import day, signed
from .keypad import recent_hands


def latest_words(game: Game, event: SheetEvent) -> str:
    """What just happened, for the board."""
    if event.kind is not Edit.HAND or event.hand is None:
        return event_words(game, event)
    lines = game.standings.lines[event.hand - 1 : event.hand]
    moved = [game.name(p) for hand in lines for p, line in hand.items() if line.let_through]
    words = _saved_words(game, event.hand)
    if moved:
        words += " " + ngettext(
            "%(names)s moves on anyway.",
            "%(names)s move on anyway.",
            len(moved),
            names=listed(moved),
        )
    return words


def _saved_words(game: Game, hand: int) -> str:
    if not game.sheet.variant.count_points:
        return _("Hand %(hand)s saved.", hand=hand)
    out = [game.name(p) for p, entry in game.sheet.hands[hand - 1].items() if entry.went_out]
    if not out:
        return _("Hand %(hand)s saved. Nobody went out.", hand=hand)
    return _("Hand %(hand)s saved. %(name)s went out.", hand=hand, name=listed(out))


def overruled_words(game: Game, phone: Phone) -> str:
    """Stays until this phone enters a later hand, so that one in a pocket is told too."""
    scored = game.sheet.variant.count_points
    for hand in reversed(recent_hands(game.sheet)):
        claims = game.log.claims_in(hand)
        if any(claim.phone == phone.id for cell in claims.values() for claim in cell):
            return " ".join(
                _(
                    "Another phone changed %(name)s's hand %(hand)s from %(was)s to %(now)s.",
                    name=game.name(player),
                    hand=hand,
                    was=entry_mark(own.entry, scored),
                    now=entry_mark(claims[player][-1].entry, scored),
                )
                for player, own in overruled(claims, phone.id).items()
            )
    return ""


def event_words(game: Game, event: SheetEvent) -> str:
    if event.kind is Edit.START:
        return _("The game was added from paper.") if game.sheet.paper else _("The game started.")
    if event.kind is Edit.FROM_FILE:
        return _("The game was brought up to date from a file.")
    if event.kind is Edit.BEFORE_FILE:
        return _("The update from a file was taken back.")
    if all(change.cell.field in HEADING_CELLS for change in event.changes):
        return " ".join(_heading_words(change) for change in event.changes)
    if game.sheet.paper:
        return (
            _("The correction was taken back.")
            if event.takes_back
            else _("The result was corrected.")
        )
    if event.shift:
        return _shift_words(event.kind, event.shift)
    if event.hand is not None:
        return _entry_event_words(game, event)
    # The table did one thing; the other cells only keep the seats and the deal in step with it.
    change = min(event.changes, key=lambda change: _MOST_NOTABLE_FIRST.index(change.cell.field))
    return _change_words(game, change)


_MOST_NOTABLE_FIRST = (
    "player",
    "adjustment",
    "seats",
    "variant",
    "ended_early",
    "tie_break_winner",
    "dealer",
)


def _heading_words(change: Change) -> str:
    words: str
    match change.cell.field, change.after:
        case "title", None:
            words = _("The game's name was removed.")
        case "title", title:
            words = _("The game is now called “%(name)s”.", name=title)
        case "note", None:
            words = _("The note was removed.")
        case "note", _:
            words = _("The note was changed.") if change.before else _("A note was added.")
        case _, None:
            words = _("The change of date was taken back.")
        case _, on:
            words = _("The date is now %(day)s.", day=day(on))
    return words


def _shift_words(kind: Edit, shift: Shift) -> str:
    if shift.by < 0:
        return _("Hand %(hand)s was deleted.", hand=shift.hand)
    if kind is Edit.INSERT_HAND:
        return _("Hand %(hand)s was inserted.", hand=shift.hand)
    return _("Hand %(hand)s was put back.", hand=shift.hand)


def _entry_event_words(game: Game, event: SheetEvent) -> str:
    changes = [change for change in event.changes if change.cell.field == "entry"]
    names = listed(_name(game, change.cell.player) for change in changes)
    emptied = all(change.after is None for change in changes)
    if len(changes) == 1 and emptied:
        return _(
            "Hand %(hand)s: the entry for %(name)s was taken back.", hand=event.hand, name=names
        )
    if event.kind is Edit.WITHDRAWAL and len(changes) > 1:
        return _(
            "Hand %(hand)s: the entries for %(names)s were taken back.",
            hand=event.hand,
            names=names,
        )
    if emptied:
        return _("Hand %(hand)s was taken back.", hand=event.hand)
    if event.kind is Edit.REDO and len(changes) > 1:
        return _("Hand %(hand)s was put back.", hand=event.hand)
    details = "; ".join(_cell_words(game, change) for change in changes)
    if all(change.before is None for change in changes):
        return _("Hand %(hand)s: %(details)s.", hand=event.hand, details=details)
    return _("Hand %(hand)s corrected: %(details)s.", hand=event.hand, details=details)


def _cell_words(game: Game, change: Change) -> str:
    scored = game.sheet.variant.count_points
    name, now = _name(game, change.cell.player), entry_words(change.after, scored)
    if change.before is None:
        return f"{name} {now}"
    was = entry_words(change.before, scored)
    return _("%(name)s, %(now)s (was: %(was)s)", name=name, now=now, was=was)


def _change_words(game: Game, change: Change) -> str:
    match change.cell.field, change.after:
        case "player", _:
            return _player_words(game, change)
        case "adjustment", _:
            return _adjustment_words(game, change)
        case "seats", _:
            return _("The seats were changed.")
        case "variant", variant:
            rules = listed(_rules_changed(change.before, variant))
            return _("The rules were changed: %(rules)s.", rules=rules)
        case "ended_early", ended:
            return _("The game was ended early.") if ended else _("The game goes on.")
        case "tie_break_winner", None:
            return _("The tie-break was taken back.")
        case "tie_break_winner", winner:
            return _("%(name)s won the tie-break.", name=_name(game, winner))
        case "dealer", None:
            return _("The choice of dealer was taken back.")
        case "dealer", dealer:
            return _("%(name)s deals.", name=_name(game, dealer))
        case _:
            raise ValueError(f"No words for a change of {change.cell.field}")


def _rules_changed(old: Variant, new: Variant) -> Iterator[str]:
    if (old.phases, old.advance) != (new.phases, new.advance):
        yield variant_words(new)
    yield from rules_changed(old, new)


def _adjustment_words(game: Game, change: Change) -> str:
    where = {"hand": change.cell.hand, "name": _name(game, change.cell.player)}
    if change.after is None:
        return _("Before hand %(hand)s: the adjustment for %(name)s was taken back.", **where)
    now = _agreed_words(game, change.after)
    if change.before is None:
        details = f"{where['name']} {now}"
    else:
        was = _agreed_words(game, change.before)
        details = _("%(name)s, %(now)s (was: %(was)s)", name=where["name"], now=now, was=was)
    return _("Before hand %(hand)s: %(details)s.", hand=change.cell.hand, details=details)


def _agreed_words(game: Game, adjustment: Adjustment) -> str:
    parts, points = [], adjustment.points
    if adjustment.step is not None:
        parts.append(_("moves to phase %(phase)s", phase=_phase_number(game, adjustment.step)))
    if points > 0:
        parts.append(ngettext("gets %(num)s point more", "gets %(num)s points more", points))
    if points < 0:
        parts.append(ngettext("gets %(num)s point off", "gets %(num)s points off", -points))
    return listed(parts)


def _phase_number(game: Game, step: int) -> int | str:
    """The list of phases may have been shortened since."""
    variant = game.sheet.variant
    return variant.number(step) if step in variant.steps else "?"


def _player_words(game: Game, change: Change) -> str:
    old, new = change.before, change.after
    if new is None:
        return _("%(name)s was taken off the sheet.", name=old.name)
    if old is None:
        return _("%(name)s joined.", name=new.name)
    if old.name != new.name:
        return _("%(old)s is now called %(new)s.", old=old.name, new=new.name)
    if (old.start_step, old.start_points) != (new.start_step, new.start_points):
        phase, points = _phase_number(game, new.start_step), signed(new.start_points)
        if game.sheet.variant.advance.together:
            return _("%(name)s started with a total of %(points)s.", name=new.name, points=points)
        if not game.sheet.variant.count_points:
            return _("%(name)s started on phase %(phase)s.", name=new.name, phase=phase)
        return _(
            "%(name)s started on phase %(phase)s with a total of %(points)s.",
            name=new.name,
            phase=phase,
            points=points,
        )
    if new.left is not None:
        return _("%(name)s left.", name=new.name)
    if new.breaks and new.breaks[-1][1] is None:
        return _("%(name)s is sitting out.", name=new.name)
    return _("%(name)s is back.", name=new.name)


def _name(game: Game, player: int) -> str:
    """An undone late joiner is in the log but no longer on the sheet."""
    return game.name(player) if player in game.sheet.seats else "?"

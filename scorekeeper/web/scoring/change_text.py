"""The score sheet's events as sentences."""

from collections.abc import Iterator

from flask_babel import gettext as _

from scorekeeper.games.core.claims import overruled
from scorekeeper.games.core.events import Edit, SheetEvent, Shift
from scorekeeper.games.core.game import Game, Phone
from scorekeeper.rules.sheet.changes import Change
from scorekeeper.rules.variants import Variant

from ..text.house_rules import rules_changed
from ..text.nouns import entry_mark, entry_words, listed, variant_words
from .keypad import recent_hands


def latest_words(game: Game, event: SheetEvent) -> str:
    """What just happened, for the board."""
    if event.kind is not Edit.HAND or event.hand is None:
        return event_words(game, event)
    entries = game.sheet.hands[event.hand - 1]
    out = [game.name(player) for player, entry in entries.items() if entry.went_out]
    if not out:
        return _("Hand %(hand)s saved. Nobody went out.", hand=event.hand)
    return _("Hand %(hand)s saved. %(name)s went out.", hand=event.hand, name=listed(out))


def overruled_words(game: Game, phone: Phone) -> str:
    """Stays until this phone enters a later hand, so that one in a pocket is told too."""
    for hand in reversed(recent_hands(game.sheet)):
        claims = game.log.claims_in(hand)
        if any(claim.phone == phone.id for cell in claims.values() for claim in cell):
            return " ".join(
                _(
                    "Another phone changed %(name)s's hand %(hand)s from %(was)s to %(now)s.",
                    name=game.name(player),
                    hand=hand,
                    was=entry_mark(own.entry),
                    now=entry_mark(claims[player][-1].entry),
                )
                for player, own in overruled(claims, phone.id).items()
            )
    return ""


def event_words(game: Game, event: SheetEvent) -> str:
    if event.kind is Edit.START:
        return _("The game started.")
    if event.shift:
        return _shift_words(event.kind, event.shift)
    if event.hand is not None:
        return _entry_event_words(game, event)
    # The table did one thing; the other cells only keep the seats and the deal in step with it.
    change = min(event.changes, key=lambda change: _MOST_NOTABLE_FIRST.index(change.cell.field))
    return _change_words(game, change)


_MOST_NOTABLE_FIRST = ("player", "seats", "variant", "ended_early", "tie_break_winner", "dealer")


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
    name, now = _name(game, change.cell.player), entry_words(change.after)
    if change.before is None:
        return f"{name} {now}"
    was = entry_words(change.before)
    return _("%(name)s, %(now)s (was: %(was)s)", name=name, now=now, was=was)


def _change_words(game: Game, change: Change) -> str:
    match change.cell.field, change.after:
        case "player", _:
            return _player_words(game, change)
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


def _player_words(game: Game, change: Change) -> str:
    old, new = change.before, change.after
    if new is None:
        return _("%(name)s was taken off the sheet.", name=old.name)
    if old is None:
        return _("%(name)s joined.", name=new.name)
    if old.name != new.name:
        return _("%(old)s is now called %(new)s.", old=old.name, new=new.name)
    if (old.start_step, old.start_points) != (new.start_step, new.start_points):
        steps = game.sheet.variant.steps
        return _(
            "%(name)s started on phase %(phase)s with a total of %(points)s.",
            name=new.name,
            # The list of phases may have been shortened since.
            phase=game.sheet.variant.number(new.start_step) if new.start_step in steps else "?",
            points=new.start_points,
        )
    if new.left is not None:
        return _("%(name)s left.", name=new.name)
    if new.breaks and new.breaks[-1][1] is None:
        return _("%(name)s is sitting out.", name=new.name)
    return _("%(name)s is back.", name=new.name)


def _name(game: Game, player: int) -> str:
    """An undone late joiner is in the log but no longer on the sheet."""
    return game.name(player) if player in game.sheet.seats else "?"

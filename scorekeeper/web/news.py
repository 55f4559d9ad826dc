"""The score sheet's events as sentences."""

from flask_babel import gettext as _

from ..games.events import Event, Kind
from ..games.game import Game
from ..rules.changes import Change
from .words import entry_words, listed, variant_words


def latest_words(game: Game, event: Event) -> str:
    """What just happened, for the board."""
    if event.kind is not Kind.HAND or event.hand is None:
        return event_words(game, event)
    entries = game.sheet.hands[event.hand - 1]
    out = [game.name(player) for player, entry in entries.items() if entry.went_out]
    if not out:
        return _("Hand %(hand)s saved. Nobody went out.", hand=event.hand)
    return _("Hand %(hand)s saved. %(name)s went out.", hand=event.hand, name=listed(out))


def event_words(game: Game, event: Event) -> str:
    if event.kind is Kind.START:
        return _("The game started.")
    if event.hand is not None:
        return _entry_event_words(game, event)
    # The table did one thing; the other cells only keep the seats and the deal in step with it.
    change = min(event.changes, key=lambda change: _TELLING.index(change.cell.field))
    return _change_words(game, change)


_TELLING = ("player", "seats", "variant", "ended_early", "tie_break_winner", "dealer")


def _entry_event_words(game: Game, event: Event) -> str:
    changes = [change for change in event.changes if change.cell.field == "entry"]
    if len(changes) == 1 and changes[0].after is None:
        name = _name(game, changes[0].cell.player)
        return _(
            "Hand %(hand)s: the entry for %(name)s was taken back.", hand=event.hand, name=name
        )
    if event.kind is Kind.TAKE_BACK:
        return _("Hand %(hand)s was taken back.", hand=event.hand)
    if event.kind is Kind.REDO and len(changes) > 1:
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
            return _player_words(change)
        case "seats", _:
            return _("The seats were changed.")
        case "variant", variant:
            return _("The rules were changed: %(rules)s.", rules=variant_words(variant))
        case "ended_early", ended:
            return _("The game was ended early.") if ended else _("The game goes on.")
        case "tie_break_winner", None:
            return _("The tie-break was taken back.")
        case "tie_break_winner", winner:
            return _("%(name)s won the tie-break.", name=_name(game, winner))
        case _, None:
            return _("The choice of dealer was taken back.")
    return _("%(name)s deals.", name=_name(game, change.after))


def _player_words(change: Change) -> str:
    old, new = change.before, change.after
    if new is None:
        return _("%(name)s was taken off the sheet.", name=old.name)
    if old is None:
        return _("%(name)s joined.", name=new.name)
    if old.name != new.name:
        return _("%(old)s is now called %(new)s.", old=old.name, new=new.name)
    if new.left is not None:
        return _("%(name)s left.", name=new.name)
    if new.breaks and new.breaks[-1][1] is None:
        return _("%(name)s is sitting out.", name=new.name)
    return _("%(name)s is back.", name=new.name)


def _name(game: Game, player: int) -> str:
    """An undone late joiner is in the log but no longer on the sheet."""
    return game.name(player) if player in game.sheet.seats else "?"

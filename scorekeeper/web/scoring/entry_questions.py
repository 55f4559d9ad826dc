"""Why an entry was not simply saved, in words."""

from collections.abc import Mapping

from flask_babel import gettext as _

from scorekeeper.games.core.events import Entries
from scorekeeper.games.core.game import Game
from scorekeeper.games.core.host import other_phones
from scorekeeper.rules.sheet import Entry, Sheet
from scorekeeper.rules.sheet.unlikely import Doubt

from ..text.language import per_language
from ..text.nouns import entry_words, listed

NAMES_LISTED = 3


def waiting_words(sheet: Sheet) -> str:
    hand = sheet.open_hand
    return _waiting_for(hand, tuple(sheet.players[player].name for player in sheet.awaited(hand)))


# Every phone at a table asks for this at the same moment.
@per_language(64)
def _waiting_for(hand: int, names: tuple[str, ...]) -> str:
    if len(names) > NAMES_LISTED:
        return _("Hand %(hand)s is waiting for %(count)s players.", hand=hand, count=len(names))
    return _("Hand %(hand)s is waiting for %(names)s.", hand=hand, names=listed(names))


def clash_words(game: Game, earlier: Entries) -> str:
    return " ".join(_clash(game, player, entry) for player, entry in earlier.items())


def _clash(game: Game, player: int, entry: Entry | None) -> str:
    name = game.name(player)
    details = {"name": name, "entry": entry_words(entry, game.sheet.variant.count_points)}
    if other_phones():
        entered = _("Another phone has entered this for %(name)s: %(entry)s.", **details)
        taken_back = _("Another phone has taken back the entry for %(name)s.", name=name)
    else:
        entered = _("Another tab has entered this for %(name)s: %(entry)s.", **details)
        taken_back = _("Another tab has taken back the entry for %(name)s.", name=name)
    return str(entered if entry else taken_back)


def doubts_words(game: Game, found: Mapping[int, Doubt], entries: Entries) -> str:
    return " ".join(
        doubt_words(doubt, game.name(player), entry.points)
        for player, doubt in found.items()
        if (entry := entries[player])
    )


def doubt_words(doubt: str, name: str, points: object) -> str:
    if doubt == Doubt.TWO_OUT:
        return _("%(name)s went out, but so did someone else in this hand.", name=name)
    if doubt == Doubt.MADE:
        words = _(
            "After laying down that phase, the cards that %(name)s had left "
            "cannot add up to %(points)s.",
            name=name,
            points=points,
        )
    else:
        words = _(
            "Without the phase, %(name)s held ten cards, and those cannot add up to %(points)s.",
            name=name,
            points=points,
        )
    return str(words)

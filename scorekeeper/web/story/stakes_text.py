"""Who can win the hand that is being played, in the reader's language."""

from flask_babel import gettext as _
from flask_babel import ngettext

from scorekeeper.games.core.game import Game
from scorekeeper.rules.story.stakes import Stakes, stakes

from ..text.nouns import listed
from ..text.short_names import cut_name

# The stakes share the screen with six rows.
_NAME_ROOM, _LIST_ROOM = 18, 48


def stakes_words(game: Game) -> tuple[str, str] | None:
    """Who can win this hand, and what decides it."""
    at_stake = stakes(game.sheet, game.standings)
    if at_stake is None:
        return None
    room = _NAME_ROOM if len(at_stake.contenders) <= 2 else _NAME_ROOM // 2
    names = [cut_name(game, standing.player, room) for standing in at_stake.contenders]
    if len(names) > 2 and len(listed(names)) > _LIST_ROOM:
        who = ngettext(
            "%(num)s player can win this hand.", "%(num)s players can win this hand.", len(names)
        )
    else:
        who = ngettext(
            "%(names)s can win this hand.",
            "%(names)s can each win this hand.",
            len(names),
            names=listed(names),
        )
    return who, _decider(game, at_stake, names[0])


def _decider(game: Game, at_stake: Stakes, name: str) -> str:
    variant, lead = game.sheet.variant, at_stake.lead
    alone = len(at_stake.contenders) == 1
    if variant.advance.by_points:
        if alone:
            return _("It is the last, and nobody else can catch up.")
        if lead:
            return _("The lowest total wins: %(name)s leads by %(lead)s.", name=name, lead=lead)
        return _("The lowest total wins, and the lead is shared.")
    phase = variant.number(at_stake.contenders[0].needs[0])
    if alone:
        return _("Making phase %(phase)s is enough.", phase=phase)
    if not variant.count_points:
        return _("If more than one finishes, they play a tie-break.")
    if at_stake.safe:
        return _(
            "%(name)s leads by %(lead)s, so only has to make phase %(phase)s.",
            name=name,
            lead=lead,
            phase=phase,
        )
    if lead:
        return _(
            "If more than one finishes, points decide: %(name)s leads by %(lead)s.",
            name=name,
            lead=lead,
        )
    return _("If more than one finishes, points decide, and the lead is shared.")

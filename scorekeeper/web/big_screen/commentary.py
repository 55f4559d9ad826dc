"""What the big screen says round the race, in the reader's language."""

from flask_babel import gettext as _
from flask_babel import ngettext

from scorekeeper.games.core.game import Game
from scorekeeper.rules.story.highlights import Feat, Highlight, highlights
from scorekeeper.rules.story.verdict import finishers

from ..text.nouns import ordinal


def commentary(game: Game) -> str:
    """A highlight that the last hand made. Failing that, the lead and the others take turns."""
    standings = game.standings
    if not standings.hands_counted:
        return ""
    feats = [
        (kind, feat)
        for kind, found in highlights(game.sheet, standings).items()
        for feat in found
        if standings.of(feat.player).in_game
    ]
    news = [each for each in feats if each[1].hand == standings.hands_counted]
    lasting = [each for each in feats if each[0] in (Highlight.MOST_OUT, Highlight.COMEBACK)]
    lines = [_feat_words(game, *each) for each in news or lasting]
    if not news:
        lines.append(_lead_words(game))
    return lines[standings.hands_counted % len(lines)]


def _feat_words(game: Game, kind: Highlight, feat: Feat) -> str:
    name, size = game.name(feat.player), feat.size
    words: str
    if kind is Highlight.MOST_OUT:
        words = _("%(name)s has gone out %(count)s times.", name=name, count=size)
    elif kind is Highlight.COMEBACK:
        ranks = {"then": ordinal(feat.rank), "now": ordinal(game.standings.of(feat.player).rank)}
        words = _("%(name)s has climbed from %(then)s to %(now)s.", name=name, **ranks)
    elif kind is Highlight.STREAK:
        words = _("%(name)s has made %(count)s phases in a row.", name=name, count=size)
    elif kind is Highlight.HEAVIEST_HAND:
        words = _("%(name)s took %(count)s points, the heaviest hand yet.", name=name, count=size)
    else:
        words = _("%(name)s has gone %(count)s hands without a phase.", name=name, count=size)
    return words


def _lead_words(game: Game) -> str:
    first, *others = finishers(game.standings)
    if not others:
        return ""
    second, advance = others[0], game.sheet.variant.advance
    words: str = _("The lead is shared.")
    if phases := advance.behind(second.completed) - advance.behind(first.completed):
        words = ngettext(
            "%(name)s is %(num)s phase ahead.",
            "%(name)s is %(num)s phases ahead.",
            phases,
            name=first.name,
        )
    elif points := second.points - first.points:
        words = ngettext(
            "%(name)s leads by %(num)s point.",
            "%(name)s leads by %(num)s points.",
            points,
            name=first.name,
        )
    return words

"""A game's verdict and highlights, in the reader's language."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from flask_babel import gettext as _
from flask_babel import ngettext

from scorekeeper.games.core.game import Game
from scorekeeper.rules.cards import SKIP_POINTS, WILD_POINTS
from scorekeeper.rules.standings import Standing
from scorekeeper.rules.story.highlights import Feat, Highlight, highlights
from scorekeeper.rules.story.verdict import Grounds, finishers, verdict
from scorekeeper.rules.variants import Variant

from ..text.house_rules import rules_in_force
from ..text.nouns import listed, map_names, ordinal
from ..text.numbers_dates import day, figure, signed

PODIUM_PLACES = 3


class WordedHighlight(NamedTuple):
    """`feats` pairs the names of those who did it with what they did."""

    title: str
    feats: list[tuple[str, str]]


class Place(NamedTuple):
    rank: int
    names: list[str]
    score: str


class PaperRow(NamedTuple):
    """Empty where it is not known."""

    name: str
    won: bool
    phase: str
    total: str


def paper_rows(game: Game) -> list[PaperRow]:
    """The winner first."""
    paper, variant = game.sheet.paper, game.sheet.variant
    assert paper, "Only a game from paper has these."
    rows = []
    for standing in finishers(game.standings):
        step, total = paper.last_steps[standing.player], paper.totals[standing.player]
        phase = "" if step is None else str(variant.number(step))
        won = standing.player == paper.winner
        rows.append(PaperRow(standing.name, won, phase, "" if total is None else figure(total)))
    return rows


def occasion(game: Game) -> str:
    """The game's name, if it has one, and its date."""
    return " · ".join(filter(None, [game.sheet.heading.title, day(game.day)]))


def headline(game: Game) -> str:
    standings = game.standings
    if standings.winner is not None:
        return _("%(name)s wins!", name=game.name(standings.winner))
    if game.sheet.paper:
        return _("No winner is recorded")
    return _("%(names)s share first place", names=listed(map_names(standings.tied, game)))


def verdict_words(game: Game) -> str:
    standings = game.standings
    hands = standings.hands_counted
    if game.sheet.paper:
        return _("From paper, so the hands are not known.")
    if not hands:
        return _("The game was ended before a hand was scored.")
    if standings.ended_early:
        ending = ngettext(
            "The game was ended early, after %(num)s hand.",
            "The game was ended early, after %(num)s hands.",
            hands,
        )
    else:
        ending = ngettext("The game took %(num)s hand.", "The game took %(num)s hands.", hands)
    return f"{_reason_words(game)} {ending}"


def _reason_words(game: Game) -> str:
    reason, first, rivals, margin = verdict(game.sheet, game.standings)
    facts = {"names": listed(rival.name for rival in rivals), "points": signed(first.points)}
    if reason is Grounds.SHARED and not game.sheet.variant.count_points:
        return _("They completed the same number of phases.")
    if reason is Grounds.TIE_BREAK and not game.sheet.variant.count_points:
        return _("Finished in the same hand as %(names)s, then won the tie-break.", **facts)
    if reason is Grounds.SHARED:
        return _("They are level on %(points)s points.", **facts)
    if reason is Grounds.TIE_BREAK:
        return _("Level with %(names)s on %(points)s points, then won the tie-break.", **facts)
    if reason is Grounds.LOWEST_TOTAL:
        return _("The lowest total at the end, %(lead)s under %(names)s.", lead=margin, **facts)
    if reason is Grounds.MOST_PHASES and first.needs:
        done, steps = first.completed, len(game.sheet.variant.phases)
        return _("Got the furthest, with %(done)s of %(all)s phases.", done=done, all=steps)
    if reason is Grounds.MOST_PHASES:
        return _("The only one to finish the phases.")
    if first.needs:
        return ngettext(
            "Got as far as %(names)s, with %(num)s point fewer.",
            "Got as far as %(names)s, with %(num)s points fewer.",
            margin,
            **facts,
        )
    return ngettext(
        "Finished in the same hand as %(names)s, with %(num)s point fewer.",
        "Finished in the same hand as %(names)s, with %(num)s points fewer.",
        margin,
        **facts,
    )


def podium(game: Game) -> list[Place]:
    """Equals share a step."""
    places = []
    for rank, same in groupby(finishers(game.standings), key=lambda standing: standing.rank):
        sharing = list(same)
        if rank <= PODIUM_PLACES:
            names = [standing.name for standing in sharing]
            places.append(Place(rank, names, _score_words(game, sharing[0])))
    return places


def _score_words(game: Game, standing: Standing) -> str:
    if not game.sheet.variant.count_points:
        return ngettext("%(num)s phase", "%(num)s phases", standing.completed)
    points = standing.points
    return ngettext("%(count)s point", "%(count)s points", abs(points), count=figure(points))


def rules_on_paper(variant: Variant) -> str:
    """Without the card values, which have a line of their own."""
    rest = replace(variant, wild_points=WILD_POINTS, skip_points=SKIP_POINTS)
    return " · ".join(rules_in_force(rest))


def highlight_words(game: Game) -> Iterator[WordedHighlight]:
    titles = {
        Highlight.MOST_OUT: _("Most times out"),
        Highlight.COMEBACK: _("Biggest comeback"),
        Highlight.STUCK: _("Longest stuck"),
        Highlight.STREAK: _("Longest streak"),
        Highlight.HEAVIEST_HAND: _("Heaviest hand"),
    }
    for kind, feats in highlights(game.sheet, game.standings).items():
        names: dict[str, list[str]] = {}
        for feat in feats:
            names.setdefault(_feat_words(game, kind, feat), []).append(game.name(feat.player))
        yield WordedHighlight(titles[kind], [(listed(who), what) for what, who in names.items()])


def _feat_words(game: Game, kind: Highlight, feat: Feat) -> str:
    size = feat.size
    words: str
    if kind is Highlight.MOST_OUT:
        words = ngettext("Went out %(num)s time", "Went out %(num)s times", size)
    elif kind is Highlight.COMEBACK:
        words = _(
            "From %(then)s after hand %(hand)s to %(now)s",
            then=ordinal(feat.rank),
            hand=feat.hand,
            now=ordinal(game.standings.of(feat.player).rank),
        )
    elif kind is Highlight.STREAK:
        words = ngettext("Made %(num)s phase in a row", "Made %(num)s phases in a row", size)
    elif kind is Highlight.HEAVIEST_HAND:
        words = _("%(points)s points in hand %(hand)s", points=size, hand=feat.hand)
    elif feat.step is None:
        words = ngettext("%(num)s hand without a phase", "%(num)s hands without a phase", size)
    else:
        words = ngettext(
            "Missed phase %(phase)s in %(num)s hand",
            "Missed phase %(phase)s in %(num)s hands running",
            size,
            phase=game.sheet.variant.number(feat.step),
        )
    return words

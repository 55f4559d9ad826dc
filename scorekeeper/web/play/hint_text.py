"""A hint as a screen shows it: what to do, why, and which controls that means."""

from collections import Counter

from flask_babel import gettext as _
from flask_babel import ngettext

from scorekeeper.bots import Hint, Reason
from scorekeeper.games.core.game import Game
from scorekeeper.rules.moves import DRAW, Discard, Hit, Lay, Move
from scorekeeper.rules.seat_view import SeatView

from ..text.nouns import card_words, color_words


def hint_words(game: Game, view: SeatView, hint: Hint) -> str:
    return f"{_advice(game, view, hint.move)} {_reason(game, hint)}"


def _advice(game: Game, view: SeatView, move: Move) -> str:
    match move:
        case Lay():
            return _("Lay down the marked cards.")
        case Hit(card, owner, group, end) if card.is_wild and end:
            number = view.seat(owner).melds[group].open_ends[end]
            return _("Hit the Wild as the %(number)s.", number=number)
        case Hit(card):
            return _("Tap %(card)s, then the marked group.", card=card_words(card))
        case Discard(target=int(target)):
            return _("Skip %(name)s.", name=game.name(target))
        case Discard(card):
            return _("Discard: %(card)s.", card=card_words(card))
    return _("Draw.") if move == DRAW else _("Take the discard.")


def _reason(game: Game, hint: Hint) -> str:
    name = "" if hint.player is None else game.name(hint.player)
    card = card_words(hint.card) if hint.card else ""
    number = hint.card.number if hint.card else 0
    color = color_words(hint.card.color) if hint.card and hint.card.color else ""
    count = hint.number or 0
    return {
        Reason.WILD_ON_PILE: _("A Wild fits anywhere."),
        Reason.SKIP_ON_PILE: _("A Skip cannot be taken."),
        Reason.COMPLETES_PHASE: _("It completes your phase."),
        Reason.CLOSER: ngettext(
            "It leaves you %(num)s card short.", "It leaves you %(num)s cards short.", count
        ),
        Reason.MORE_WAYS: _("It gives you more ways to finish."),
        Reason.PLAYABLE: _("It lets you play one more card."),
        Reason.BETTER_TO_DRAW: _("A fresh card is the better bet."),
        Reason.GOES_OUT: _("You can go out this turn."),
        Reason.PHASE_READY: ngettext(
            "Then you can hit %(num)s more.", "Then you can hit %(num)s more.", count
        )
        if count
        else _("Your phase is ready."),
        Reason.FITS: _("It fits a group of %(name)s's.", name=name),
        Reason.BRIDGES: _("That leads the run to your %(card)s.", card=card),
        Reason.SKIP_LEADER: _("They rank highest of those you can skip."),
        Reason.SKIP_CHASER: _("They rank highest of those yet to lay down."),
        Reason.WAIT: _("Nobody has laid down, so keep your Wild free a little longer."),
        Reason.LET_OUT: _("%(name)s may go out on it before anyone else lays down.", name=name),
        Reason.WOULD_HIT: _("Keep your %(card)s: %(name)s could hit it.", card=card, name=name),
        Reason.COLLECTS_NUMBER: _(
            "Keep your %(card)s: %(name)s is collecting %(number)ss.",
            card=card,
            name=name,
            number=number,
        ),
        Reason.COLLECTS_COLOR: _(
            "Keep your %(card)s: %(name)s is collecting %(color)s.",
            card=card,
            name=name,
            color=color,
        ),
        Reason.REFUSED_NUMBER: _("%(name)s has let %(number)ss go by.", name=name, number=number),
        Reason.NOT_NEEDED: _("Your phase does not need it."),
        Reason.FITS_NOWHERE: _("No group on the table takes it."),
    }[hint.reason]


def hint_points(move: Move) -> list[str]:
    """Selectors for the cards and the places that the move involves."""
    match move:
        case Lay():
            copies = Counter(move.cards).items()
            cards = [f"#card-{card}-{copy + 1}" for card, count in copies for copy in range(count)]
            return [*cards, "#act"]
        case Hit(card, owner, group):
            return [f"#card-{card}-1", f'[data-place="{owner}-{group}"]']
        case Discard(card):
            return [f"#card-{card}-1", "#act"]
    return [f'[data-move="{move}"]']

"""A hint as a screen shows it: what to do, why, and which controls that means."""

from collections import Counter
from typing import assert_never

from flask_babel import gettext as _
from flask_babel import ngettext

from scorekeeper.bots import Hint, Reason
from scorekeeper.games.core.game import Game
from scorekeeper.rules.moves import Discard, Draw, Hit, Lay, Move, Pile, Undo
from scorekeeper.rules.options import suggested_lays
from scorekeeper.rules.seat_view import SeatView

from ..text.nouns import card_words, color_words


def hint_words(game: Game, view: SeatView, hint: Hint) -> str:
    words = f"{_advice(game, view, hint.move)} {_reason(game, hint)}"
    # A Skip has a reason of its own, which does not say why the phase stays in hand.
    if isinstance(hint.move, Discard) and hint.move.card.is_skip and suggested_lays(view):
        return f"{words} {_holding_back(any(seat.melds for seat in view.others))}"
    return words


def _holding_back(other_has_laid: bool) -> str:
    if other_has_laid:
        return _("Hold your phase back until the other player has one card: they could hit on it.")
    return _("Hold your phase back: nobody has laid down, and a Wild in hand can still move.")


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
        case Draw(pile):
            return _draw_advice(pile)
        case Undo():
            raise ValueError("A hint never takes a play back.")
    assert_never(move)


def _draw_advice(pile: Pile) -> str:
    match pile:
        case Pile.DRAW:
            return _("Draw.")
        case Pile.DISCARD:
            return _("Take the discard.")
    assert_never(pile)


def _reason(game: Game, hint: Hint) -> str:
    name = "" if hint.player is None else game.name(hint.player)
    card = card_words(hint.card) if hint.card else ""
    number = hint.card.number if hint.card else 0
    color = color_words(hint.card.color) if hint.card and hint.card.color else ""
    count = hint.number or 0
    match hint.reason:
        case Reason.WILD_ON_PILE:
            return _("A Wild fits anywhere.")
        case Reason.SKIP_ON_PILE:
            return _("A Skip cannot be taken.")
        case Reason.COMPLETES_PHASE:
            return _("It completes your phase.")
        case Reason.CLOSER:
            return ngettext(
                "It leaves you %(num)s card short.", "It leaves you %(num)s cards short.", count
            )
        case Reason.MORE_WAYS:
            return _("It gives you more ways to finish.")
        case Reason.PLAYABLE:
            return _("It lets you play one more card.")
        case Reason.BETTER_TO_DRAW:
            return _("A fresh card is the better bet.")
        case Reason.GOES_OUT:
            return _("You can go out this turn.")
        case Reason.PHASE_READY if count:
            return ngettext(
                "Then you can hit %(num)s more.", "Then you can hit %(num)s more.", count
            )
        case Reason.PHASE_READY:
            return _("Your phase is ready.")
        case Reason.FITS:
            return _("It fits a group of %(name)s's.", name=name)
        case Reason.BRIDGES:
            return _("That leads the run to your %(card)s.", card=card)
        case Reason.SKIP_LEADER:
            return _("They rank highest of those you can skip.")
        case Reason.SKIP_CHASER:
            return _("They rank highest of those yet to lay down.")
        case Reason.SKIP_NEXT:
            return _("At this table a Skip always hits the next player.")
        case Reason.WAIT:
            return _holding_back(hint.player is not None)
        case Reason.LET_OUT:
            return _(
                "Let %(name)s go out on it: you have made your phase, and someone else has not.",
                name=name,
            )
        case Reason.WOULD_HIT:
            return _("Keep your %(card)s: %(name)s could hit it.", card=card, name=name)
        case Reason.COLLECTS_NUMBER:
            return _(
                "Keep your %(card)s: %(name)s is collecting %(number)ss.",
                card=card,
                name=name,
                number=number,
            )
        case Reason.COLLECTS_COLOR:
            return _(
                "Keep your %(card)s: %(name)s is collecting %(color)s.",
                card=card,
                name=name,
                color=color,
            )
        case Reason.REFUSED_NUMBER:
            return _("%(name)s has let %(number)ss go by.", name=name, number=number)
        case Reason.NOT_NEEDED:
            return _("Your phase does not need it.")
        case Reason.FITS_NOWHERE:
            return _("No group on the table takes it.")
    assert_never(hint.reason)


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
            # Not the main button, which lays a phase down until the card has been tapped.
            return [f"#card-{card}-1", "#discard-pile"]
        case Draw() | Undo():
            return [f'[data-move="{move}"]']
    assert_never(move)

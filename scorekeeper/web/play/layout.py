"""A seat's view arranged for a small screen."""

import json
from collections import Counter
from typing import NamedTuple

from flask import current_app
from flask_babel import gettext as _

from scorekeeper.games.core.game import Game
from scorekeeper.games.core.tokens import digest
from scorekeeper.rules import Card, Color, End, Meld, lay_down
from scorekeeper.rules.moves import Discard, Hit, Lay
from scorekeeper.rules.options import discards, hits
from scorekeeper.rules.seat_view import SeatView
from scorekeeper.rules.seating import Seat
from scorekeeper.rules.standings import Line

from ..text.nouns import card_words

# How many cards fit in a row on a phone, by how many seats share its width.
_ROOM = {1: 16, 2: 10, 3: 7}


class HandCard(NamedTuple):
    card: Card
    id: str
    # What the browser remembers an arrangement by. It names no card, and lasts for one deal.
    key: str
    by_color: int
    drawn: bool
    suggested: bool
    # JSON: for each place that the card can go, the moves there and the question that picks one.
    places: str


def hand_cards(game: Game, view: SeatView, lays: list[Lay]) -> list[HandCard]:
    suggested = Counter(lays[0].cards if len(lays) == 1 else ())
    copies: Counter[Card] = Counter()
    cards = []
    for card in view.hand:
        copies[card] += 1
        by_color = [*Color, None].index(card.color) * 100 + card
        drawn = card == view.drawn and copies[card] == view.hand.count(card)
        places = json.dumps(_places(game, view, card), ensure_ascii=False)
        needed = copies[card] <= suggested[card]
        name = f"{card}-{copies[card]}"
        key = digest(current_app.secret_key, game.address, game.deal, view.player, name)[:12]
        cards.append(HandCard(card, name, key, by_color, drawn, needed, places))
    return cards


def _places(game: Game, view: SeatView, card: Card) -> dict[str, object]:
    places: dict[str, object] = {}
    by_group: dict[str, list[Hit]] = {}
    for hit in hits(view, card):
        by_group.setdefault(f"{hit.owner}-{hit.group}", []).append(hit)
    for place, moves in by_group.items():
        ends = view.seat(moves[0].owner).melds[moves[0].group].open_ends
        question = _("Which end of the run?") if len(moves) > 1 else ""
        places[place] = [question, [[str(hit), _end_words(hit, ends)] for hit in moves]]
    if throws := discards(view, card):
        question = _("Who loses a turn?") if len(throws) > 1 else ""
        if card.is_wild and len(view.hand) > 1:
            question = _("Throw away a Wild? The next player can take it.")
        places["discard"] = [question, [[str(move), _throw_words(game, move)] for move in throws]]
    return places


def _end_words(hit: Hit, ends: dict[End, int]) -> str:
    return "" if hit.end is None else _("As the %(number)s", number=ends[hit.end])


def _throw_words(game: Game, move: Discard) -> str:
    if move.target is None:
        return _("Discard %(card)s", card=card_words(move.card))
    return _("Skip %(name)s", name=game.name(move.target))


def nearest_player(view: SeatView, held: list[int]) -> int | None:
    """Whose side of the table a phone shows, even when covered: its next player's."""
    players = [seat.player for seat in view.seats]
    last = view.history[-1].player if view.turn is None else view.turn
    start = players.index(last)
    return next((player for player in players[start:] + players[:start] if player in held), None)


def folded(
    meld: Meld, abreast: int, groups_in_row: int
) -> tuple[list[tuple[Card, int | None]], range]:
    """The cards to draw with their values, and which of them a phone shows only as a count."""
    cards: list[tuple[Card, int | None]] = list(zip(meld.cards, meld.values, strict=True))
    if not meld.group.kind.is_run:
        # A number card goes first, since it shows what the group takes.
        cards.sort(key=lambda pair: pair[0].is_wild)
    room = max(3, _ROOM[abreast] // groups_in_row)
    return cards, range(room - 2, len(cards) - 1) if len(cards) > room else range(0)


def step_of(seat: Seat) -> int | None:
    """The phase that a seat is playing. None while they may still choose."""
    return seat.steps[0] if len(seat.steps) == 1 else seat.made


def line_of(game: Game, view: SeatView, seat: Seat) -> Line | None:
    """What a finished hand put on the sheet for this seat. A tie-break puts nothing there."""
    lines, hand = game.standings.lines, view.seating.hand
    return lines[hand - 1][seat.player] if view.over and hand <= len(lines) else None


def laid_out(view: SeatView, lay: Lay) -> tuple[Meld, ...]:
    return lay_down(lay.groups, view.seating.variant.phase(lay.step))

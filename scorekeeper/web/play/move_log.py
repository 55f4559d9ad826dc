"""A hand's latest events, which a page reads out and sets in motion. The whole table saw them."""

from typing import NamedTuple

from scorekeeper.rules import Card
from scorekeeper.rules.seat_view import Action, Event, SeatView

# More than two rounds of six players. A phone that has missed more is shown these.
LOGGED = 32


class Logged(NamedTuple):
    number: int  # its place in the hand's history
    event: Event
    under: Card | None  # what its card covers on the discard pile, or uncovers


def latest_moves(view: SeatView) -> tuple[list[Logged], list[Card]]:
    """The events, and every card that they name."""
    pile: list[Card] = []
    log = []
    for number, event in enumerate(view.history):
        under: list[Card] = []
        if event.action is Action.TOOK:
            pile.pop()
            under = pile[-1:]
        elif event.action in (Action.TURNED_UP, Action.DISCARDED):
            under = pile[-1:]
            pile += event.cards
        elif event.action is Action.REFILLED:
            pile = pile[-1:]
        if number >= len(view.history) - LOGGED:
            log.append(Logged(number, event, under[0] if under else None))
    named = {card for each in log for card in (*each.event.cards, each.under) if card}
    return log, sorted(named)

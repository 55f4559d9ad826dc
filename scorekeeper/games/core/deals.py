"""A digital game's deals as they are stored, and putting others in their place.

The log only grows, so a deal is replaced by dealing its number again.
"""

import time
from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import select

from scorekeeper.store.models import EventRow, db

from .events import TableWas
from .writing import Writer

DEAL, MOVE = "deal", "move"

# Its `seating`, its `deck` and its `moves`.
Deal = dict[str, Any]


def deals_in(events: Iterable[Any], count: int) -> list[Deal]:
    """The first `count` deals, from a game's rows in the order of their seq."""
    deals: dict[int, Deal] = {}
    for event in events:
        if event.kind == DEAL:
            deals[event.deal] = event.data | {"moves": list(event.data.get("moves", ()))}
        elif event.kind == MOVE:
            deals[event.deal]["moves"].append(event.data["move"])
    return [deals[number] for number in range(1, count + 1)]


def put_deals(writer: Writer, present: list[Deal], deals: list[Deal]) -> None:
    for number, deal in enumerate(deals, 1):
        if present[number - 1 : number] != [deal]:
            writer.append(number, DEAL, deal)
    # The pacer makes the first deal. After any other, the table asks for the next.
    writer.set(deal=len(deals), due_at=None if deals else time.time())


def table_now(writer: Writer) -> TableWas:
    game = writer.game
    assert game.seat_plan is not None
    return TableWas(game.seq, game.deal, game.due_at is not None, sorted(game.seat_plan.computers))


def credit_computers(writer: Writer, players: Collection[int]) -> None:
    assert writer.game.seat_plan is not None
    writer.seat(writer.game.seat_plan.with_computers(players))


def put_back(writer: Writer, was: TableWas) -> TableWas:
    """Returns the table that this replaces."""
    game, replaced = writer.game, table_now(writer)
    dealt = select(EventRow.seq, EventRow.deal, EventRow.kind, EventRow.data)
    dealt = dealt.where(EventRow.game_id == game.id, EventRow.deal > 0).order_by(EventRow.seq)
    events = db.session.execute(dealt).all()
    earlier = deals_in((event for event in events if event.seq <= was.seq), was.deal)
    put_deals(writer, deals_in(events, game.deal), earlier)
    credit_computers(writer, was.computers)
    if was.due and game.seat_plan:
        writer.set(due_at=time.time() + (game.seat_plan.turn_seconds or game.seat_plan.pace))
    return replaced

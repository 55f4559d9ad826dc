"""Makes the moves that nobody taps for: computer players', and those of a turn that timed out.

When a game next needs one is stored with it, so play carries on after a restart. It is checked
again under the game's lock, so of several workers only one makes the move.

A stored time has to be the wall clock's, which can be set. A wait that this upsets starts again.
"""

import logging
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy import bindparam, or_, select
from sqlalchemy.exc import SQLAlchemyError

from scorekeeper.bots import LEVELS
from scorekeeper.store.models import GameRow, db

from ..core.deals import credit_computers
from ..core.errors import GoneError
from ..core.writing import put_off
from .dealer import Dealer, chance, dealing
from .fixed_deals import fixed_move
from .hands import Happening

RETRY_SECONDS = 60
# A time that is out by more than this shows that the clock was set, or that the server was away.
SLACK_SECONDS = 3

logger = logging.getLogger(__name__)

_SOONEST = (
    select(GameRow.address, GameRow.due_at)
    .where(GameRow.due_at.is_not(None), GameRow.deleted_at.is_(None))
    .order_by(GameRow.due_at)
    .limit(50)
)
_TURN_SECONDS = GameRow.seat_plan["turn_seconds"].as_integer()
_TIMED = _SOONEST.where(_TURN_SECONDS > 0).limit(None)
_LONGEST_WAIT = _TURN_SECONDS + RETRY_SECONDS
# Changed in the future, or due later than any wait could end: the clock has been set back.
_STRANDED = _SOONEST.where(
    or_(GameRow.updated_at > bindparam("now"), GameRow.due_at - _LONGEST_WAIT > bindparam("now"))
)


def act(address: str, now: float) -> None:
    with suppress(GoneError), dealing(address) as dealer:
        due_at, hand = dealer.writer.game.due_at, dealer.hand
        if due_at is None or due_at > now:
            return
        if hand is None or dealer.game_over:
            pass
        elif (player := hand.table.turn) is None:
            dealer.deal()
        elif level := dealer.seat_plan.seats[player].level:
            credit_computers(dealer.writer, dealer.seat_plan.computers | {player})
            if fixed := dealer.seat_plan.fixed:
                dealer.play(fixed_move(fixed, level, hand))
            else:
                dealer.play(LEVELS[level](hand.table.view(player), chance))
        # Nobody loses a turn to time that they never had: their timer starts again.
        elif dealer.seat_plan.turn_seconds and now - due_at < SLACK_SECONDS:
            _finish_turn(dealer, player)
        dealer.schedule()


def restart_timers() -> None:
    """After a time in which nobody could have moved. Nothing says how long that was."""
    _start_waits_again(db.session.scalars(_TIMED).all())


def _start_waits_again(addresses: Sequence[str]) -> None:
    db.session.rollback()
    for address in addresses:
        with _apart(address), suppress(GoneError), dealing(address) as dealer:
            dealer.schedule()


def _finish_turn(dealer: Dealer, player: int) -> None:
    dealer.record(Happening.NOTE, player=player, what="late")
    while True:
        dealer.play(LEVELS["easy"](dealer.hand_in_play().table.view(player), chance))
        if dealer.game_over or dealer.hand_in_play().table.drawn is None:
            return


def make_due_moves() -> float:
    """Returns how long there is nothing to do."""
    now = {"now": time.time() + SLACK_SECONDS}
    _start_waits_again(db.session.scalars(_STRANDED, now).all())
    games: Sequence[Any] = db.session.execute(_SOONEST).all()
    db.session.rollback()
    for address, due_at in games:
        if (wait := due_at - time.time()) > 0:
            return float(wait)
        with _apart(address):
            act(address, time.time())
    return 0 if games else math.inf


@contextmanager
def _apart(address: str) -> Iterator[None]:
    """One table's fault must not stop the others."""
    try:
        yield
    except SQLAlchemyError:
        raise
    except Exception:
        logger.exception("A computer player could not move")
        put_off(address, RETRY_SECONDS)

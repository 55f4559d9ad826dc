"""Working out again the summaries that an earlier release wrote."""

import logging
import time

from sqlalchemy import func, select

from scorekeeper.rules.errors import RuleError
from scorekeeper.store.damage import DamagedError
from scorekeeper.store.models import GameRow, db

from .books import ERASED
from .events import SheetEvent
from .log import SHEET, folded, stored_events
from .seat_plan import SeatPlan
from .summary import EDITION, summary_of
from .writing import store_summaries

GAMES_A_BATCH = 100
SECONDS_A_BATCH = 0.05

logger = logging.getLogger(__name__)


def renew_summaries(after: int) -> int | None:
    """A batch of the games whose ids follow this one. Returns its last id, or None at the end.

    Logs are folded with no lock held.
    """
    old = func.coalesce(GameRow.summary["edition"].as_integer(), 0) < EDITION
    batch = select(GameRow.id, GameRow.seq, GameRow.seat_plan).where(old, GameRow.id > after)
    batch = batch.where(GameRow.deleted_at.is_distinct_from(ERASED))
    games = db.session.execute(batch.order_by(GameRow.id).limit(GAMES_A_BATCH)).all()
    summaries, until = {}, time.monotonic() + SECONDS_A_BATCH
    for game in games:
        after = game.id
        try:
            rows = stored_events(game.id, SHEET, 0, game.seq)
            log = folded(None, [SheetEvent.restored(*row) for row in rows])
            plan = game.seat_plan and SeatPlan.restored(game.seat_plan)
            summaries[game.id] = summary_of(log, plan)
        except (DamagedError, LookupError, RuleError, TypeError, ValueError):
            logger.warning("Game %s cannot be read, so it keeps its old summary.", game.id)
        if time.monotonic() > until:
            break
    store_summaries(summaries, old)
    return after if games else None

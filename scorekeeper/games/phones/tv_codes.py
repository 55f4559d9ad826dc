"""The digits that let a TV watch a game.

They are worked out from the game code and the join link, so they lapse and are replaced with those.
The link's secret keeps a TV from working the game code out of them.
"""

import time

from sqlalchemy import select

from scorekeeper.store.models import GameRow, db

from ..core.tokens import CODE_IDLE_SECONDS, as_code, digest

# One more than a game code has, so that neither can be taken for the other.
TV_CODE_LENGTH = 8


def tv_code(code: str, join_token: str) -> str:
    return f"{int(digest('tv', code, join_token), 16) % 10**TV_CODE_LENGTH:0{TV_CODE_LENGTH}}"


def is_tv_code(typed: str) -> bool:
    code = as_code(typed)
    return len(code) == TV_CODE_LENGTH and code.isdecimal()


def address_for_tv_code(typed: str) -> str | None:
    """If two games should ever have the same one, it opens neither."""
    if not is_tv_code(typed):
        return None
    in_use = select(GameRow.address, GameRow.code, GameRow.join_token).where(
        GameRow.deleted_at.is_(None), GameRow.updated_at >= time.time() - CODE_IDLE_SECONDS
    )
    wanted = as_code(typed)
    games = db.session.execute(in_use)
    found = [address for address, *secrets in games if tv_code(*secrets) == wanted]
    return found[0] if len(found) == 1 else None

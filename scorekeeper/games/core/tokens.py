"""Addresses, link tokens, short codes and command ids."""

import hashlib
import secrets
import time
import unicodedata

from sqlalchemy import select

from scorekeeper.rules.names import MAX_TYPED
from scorekeeper.store.models import GameRow, db

# No 0/O/Q, 1/I/L, 2/Z, 5/S, 6/G, 8/B or U/V.
CODE_ALPHABET = "ACDEFHJKMNPRTWXY3479"
CODE_LENGTH = 7
CODE_IDLE_SECONDS = 12 * 3600


def new_token() -> str:
    return secrets.token_urlsafe(16)


def digest(*parts: object) -> str:
    """The same parts give the same id, which is how a repeated request is known."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def code_has_lapsed(updated_at: float) -> bool:
    return time.time() - updated_at > CODE_IDLE_SECONDS


def as_code(typed: str) -> str:
    plain = unicodedata.normalize("NFKC", typed[:MAX_TYPED])
    return "".join(c for c in plain.upper() if c.isalnum())


def address_for_code(typed: str) -> str | None:
    return db.session.scalar(
        select(GameRow.address)
        .filter_by(code=as_code(typed), deleted_at=None)
        .where(GameRow.updated_at >= time.time() - CODE_IDLE_SECONDS)
    )


def any_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def new_code() -> str:
    while True:
        code = any_code()
        if address_for_code(code) is None:
            return code


def new_links() -> dict[str, str]:
    return {**new_link_tokens(), "code": new_code()}


def new_link_tokens() -> dict[str, str]:
    return {name: new_token() for name in ("host_token", "join_token", "watch_token")}

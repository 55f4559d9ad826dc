"""A table's own lists of phases: how they are written in a link, and those a device has saved."""

import re
from collections.abc import Iterable, Sequence

from sqlalchemy import select

from ..rules import Phase, parse_phase
from ..rules.variants import Variant
from ..store.models import ListRow, db


def format_list(phases: Iterable[int | Phase]) -> str:
    return ";".join(map(str, phases))


def parse_list(text: str) -> tuple[int | Phase, ...]:
    """Read phases separated by semicolons or lines. A bare number is that classic phase."""
    parts = [part.strip() for part in re.split(r"[;\n]", text) if part.strip()]
    phases = (
        int(part) if re.fullmatch("[0-9]{1,3}", part) else parse_phase(part) for part in parts
    )
    return Variant(tuple(phases)).phases


def lists_of(device: str) -> Sequence[ListRow]:
    saved = select(ListRow).filter_by(device=device, deleted_at=None)
    return db.session.scalars(saved.order_by(ListRow.id.desc())).all()

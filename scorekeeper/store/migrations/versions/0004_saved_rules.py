"""A saved list was a name and its phases. Now it is a whole set of rules, held by key."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_LISTS = sa.table(
    "lists", sa.column("id"), sa.column("name"), sa.column("phases"), sa.column("rules", sa.JSON)
)


def upgrade() -> None:
    op.add_column("lists", sa.Column("rules", sa.JSON))
    connection, columns = op.get_bind(), _LISTS.c
    keyed = [
        {"list": row.id, "rules": {"name": row.name, "phases": _phases(row.phases)}}
        for row in connection.execute(sa.select(columns.id, columns.name, columns.phases))
    ]
    if keyed:
        connection.execute(sa.update(_LISTS).where(columns.id == sa.bindparam("list")), keyed)
    with op.batch_alter_table("lists") as lists:
        lists.alter_column("rules", nullable=False)
        lists.drop_column("name")
        lists.drop_column("phases")


def _phases(text: str) -> list[int | str]:
    return [int(phase) if phase.isdecimal() else phase for phase in text.split(";")]

"""Replaces some of the rows that belong to a tournament or to a season."""

from collections.abc import Container, Mapping
from typing import Any

import sqlalchemy as sa

Rows = Mapping[Any, dict[str, Any] | None]
"""Rows of one table by their `id`, with None for those that are to be removed."""


def replace_rows(
    connection: sa.Connection, part: sa.Table, rows: Rows, there: Container[Any], **whose: str
) -> None:
    """`there` has the IDs of the rows that may be stored. `whose` is the rest of their key."""
    if stale := [{"key": key} for key in rows if key in there]:
        connection.execute(part.delete().filter_by(**whose, id=sa.bindparam("key")), stale)
    if fresh := [row | whose for row in rows.values() if row]:
        connection.execute(part.insert(), fresh)

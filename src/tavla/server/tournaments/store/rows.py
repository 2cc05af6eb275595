"""Replaces some rows that belong to a tournament."""

from collections.abc import Container, Mapping
from typing import Any

import sqlalchemy as sa

Rows = Mapping[Any, dict[str, Any] | None]
"""A tournament's rows of one table by their IDs, with None for those that are to be removed."""


def replace_rows(
    connection: sa.Connection, part: sa.Table, tournament_id: str, rows: Rows, there: Container[Any]
) -> None:
    """`there` has the IDs of the rows that are stored."""
    if stale := [{"key": key} for key in rows if key in there]:
        removal = part.delete().filter_by(tournament_id=tournament_id, id=sa.bindparam("key"))
        connection.execute(removal, stale)
    if fresh := [row | {"tournament_id": tournament_id} for row in rows.values() if row]:
        connection.execute(part.insert(), fresh)

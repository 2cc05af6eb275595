"""The columns of a migration's tables. Released migrations use these, so they never change."""

from typing import Any

import sqlalchemy as sa

Column = sa.Column[Any]


def key(name: str, kind: Any, *, index: bool = False) -> Column:
    """A column of the primary key."""
    return sa.Column(name, kind, primary_key=True, index=index)


def part_of(table: str, name: str) -> Column:
    """The same, with the ID of a row of `table`, together with which this row is deleted."""
    whole = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.String, whole, primary_key=True)


def required(kind: Any, *names: str, **options: Any) -> list[Column]:
    """Columns that cannot be null."""
    return optional(kind, *names, nullable=False, **options)


def optional(kind: Any, *names: str, **options: Any) -> list[Column]:
    """Columns that can be null."""
    return [sa.Column(name, kind, **options) for name in names]

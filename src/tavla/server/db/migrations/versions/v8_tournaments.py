"""Tournaments."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"


def _columns(kind: Any, names: str, **options: bool) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, **options) for name in names.split()]  # type: ignore[arg-type]


def _create_part(name: str, key: sa.Column[Any], *more: Any) -> None:
    tournament = sa.ForeignKey("tournaments.id", ondelete="CASCADE")
    op.create_table(
        name, sa.Column("tournament_id", sa.String, tournament, primary_key=True), key, *more
    )


def upgrade() -> None:
    """Create the tables."""
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("created_at", sa.Double, nullable=False, index=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("seed", sa.BigInteger, nullable=False),
        *_columns(sa.String, "name phase", nullable=False),
        *_columns(sa.JSON, "terms draw_order requests winners", nullable=False),
    )
    _create_part("organisers", sa.Column("id", sa.String, primary_key=True, index=True))
    _create_part(
        "entrants",
        sa.Column("id", sa.Integer, primary_key=True),
        *_columns(sa.String, "name status", nullable=False),
        sa.Column("player_id", sa.String, index=True),
    )
    _create_part(
        "pairings",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("draw", sa.String, nullable=False),
        sa.Column("sides", sa.JSON, nullable=False),
        *_columns(sa.Integer, "round slot length version", nullable=False),
        *_columns(sa.Integer, "winner board"),
        *_columns(sa.String, "outcome table_id"),
        *_columns(sa.JSON, "score report table_score"),
        sa.Column("deadline", sa.Double),
        sa.Index("ix_pairings_table", "table_id"),
        sa.Index("ix_pairings_open_table", "outcome", "table_id"),
    )
    _create_part(
        "tournament_log",
        sa.Column("revision", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("player_id", sa.String),
        sa.Column("entry", sa.JSON, nullable=False),
    )
    _create_part(
        "tournament_results",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("finished_at", sa.Double, nullable=False),
        *_columns(sa.Integer, "length winner score_0 score_1", nullable=False),
        *_columns(sa.String, "player_0 player_1", nullable=False, index=True),
        sa.Column("table_id", sa.String, index=True),
        sa.Column("number", sa.Integer, index=True),
        *_columns(sa.Double, "rating_0 rating_1 change_0 change_1"),
    )

"""The lobby: its offers, and who is there."""

import sqlalchemy as sa

from tavla.server.db.schema.matches import tables
from tavla.study.store.schema import metadata

offers = sa.Table(
    "offers",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("created_at", sa.Double, nullable=False),
    # An open offer ends then. One that has ended is shown to its players until then.
    sa.Column("expires_at", sa.Double, nullable=False, index=True),
    sa.Column("state", sa.String, nullable=False),  # "open", "taken", "declined" or "ended"
    sa.Column("maker_id", sa.String, nullable=False),
    sa.Column("opponent_id", sa.String),  # null unless it is a challenge
    sa.Column("length", sa.Integer, nullable=False),
    sa.Column("rated", sa.Boolean, nullable=False),
    sa.Column("hit_and_run", sa.Boolean, nullable=False),
    sa.Column("slow", sa.Boolean, nullable=False),
    sa.Column("clock_delay", sa.Integer),
    sa.Column("clock_reserve", sa.Integer),
    sa.Column("table_id", sa.String),
)

# A row for each server process. It expires, in case that process is killed.
presence = sa.Table(
    "lobby_presence",
    metadata,
    sa.Column("process", sa.String, primary_key=True),
    sa.Column("player_ids", sa.JSON, nullable=False),
    sa.Column("expires_at", sa.Double, nullable=False),
)

# For the tables to watch. It has no column that a play changes, so it slows no play.
sa.Index("ix_tables_listed_created_at", tables.c.listed, tables.c.created_at)

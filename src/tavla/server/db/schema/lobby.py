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
    sa.Column("quick", sa.Boolean, nullable=False, server_default="0"),
    # Its maker has been connected since she made it, so she is away whenever she is not.
    sa.Column("had_socket", sa.Boolean, nullable=False, server_default="0"),
    sa.Column("answered_at", sa.Double),
    # A Quick game's table is called off then, unless both have sat down; and who had not.
    sa.Column("due_at", sa.Double, index=True),
    sa.Column("missed_by", sa.JSON(none_as_null=True)),
)

# A row for each server process that has visitors. It expires, in case that process is killed.
leases = sa.Table(
    "lobby_leases",
    metadata,
    sa.Column("process", sa.String, primary_key=True),
    sa.Column("expires_at", sa.Double, nullable=False),
)

# An identity's pages at a process, or its programs on the lobby's socket there.
presence = sa.Table(
    "lobby_presence",
    metadata,
    sa.Column("identity", sa.LargeBinary, primary_key=True),
    sa.Column("process", sa.String, primary_key=True),
    sa.Column("is_page", sa.Boolean, primary_key=True),
    sa.Column("hidden_at", sa.Double),  # null while one is open and visible
    sa.Column("closed_at", sa.Double),  # null while one is open
)

# For the tables to watch. It has no column that a play changes, so it slows no play.
sa.Index("ix_tables_listed_created_at", tables.c.listed, tables.c.created_at)

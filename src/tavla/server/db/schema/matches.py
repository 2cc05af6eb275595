"""Tables, with their seats, events, remarks and results."""

import sqlalchemy as sa

from tavla.server.db.schema.people import players
from tavla.study.store.schema import metadata

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("length", sa.Integer, nullable=False),
    sa.Column("hit_and_run", sa.Boolean, nullable=False),
    sa.Column("start_position", sa.String),
    sa.Column("start_score", sa.JSON(none_as_null=True)),
    sa.Column("teaching", sa.Boolean, nullable=False),
    sa.Column("slow", sa.Boolean, nullable=False, server_default="0"),
    sa.Column("rated", sa.Boolean, nullable=False, server_default="0"),
    sa.Column("in_tournament", sa.Boolean, nullable=False, server_default="0"),
    sa.Column("dropped", sa.Boolean, nullable=False, server_default="0"),  # by that tournament
    sa.Column("listed", sa.Boolean, nullable=False, server_default="0"),
    sa.Column("clock_delay", sa.Integer),
    sa.Column("clock_reserve", sa.Integer),
    # "typed" or "chained", or "seeded" in a stored match whose dice take no links.
    sa.Column("dice_source", sa.String, nullable=False),
    sa.Column("dice_secret", sa.LargeBinary),
    sa.Column("chains", sa.JSON),  # each seat's `Chain` or null; a throw's links are with its event
    # A change names the revision that it was made from, so of two racing ones only one applies.
    sa.Column("revision", sa.Integer, nullable=False),
    # Each player's [delay, reserve] at the last change.
    sa.Column("clock", sa.JSON(none_as_null=True)),
    # Whether this game has begun, with or without a clock.
    sa.Column("clock_started", sa.Boolean),
    # How long the clock has run since that revision. It is stored now and then, for a restart.
    sa.Column("elapsed", sa.Double),
    sa.Column("elapsed_revision", sa.Integer),
    sa.Column("rematch_id", sa.String),
    sa.Column("first_match", sa.String),
    # These follow from the events, and are kept so that a list needs no replay.
    sa.Column("sequence", sa.Integer, nullable=False),
    sa.Column("updated_at", sa.Double, nullable=False),
    sa.Column("score_0", sa.Integer, nullable=False),
    sa.Column("score_1", sa.Integer, nullable=False),
    sa.Column("assisted", sa.Boolean, nullable=False),
    sa.Column("awaited", sa.Integer),  # a seat, or 2 for either
    sa.Column("awaits_link", sa.Boolean, nullable=False, server_default="0"),
)

seats = sa.Table(
    "seats",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("name", sa.String),  # as it was typed, or null for its player's
    sa.Column("level", sa.Integer),
    sa.Column("invite", sa.Boolean, nullable=False),
    sa.Column("identity", sa.LargeBinary, index=True),
    sa.Column("player_id", sa.String, index=True),  # it stays when she gives up the seat
    sa.Column("left_by", sa.LargeBinary, index=True),  # the identity of a nameless one who did
    sa.Column("recovery_hash", sa.LargeBinary),
    sa.Column("seed", sa.String),
    sa.Column("gone", sa.Boolean, nullable=False),
    sa.CheckConstraint("player_id IS NULL OR recovery_hash IS NULL", name="no_code"),
)

# What is read in the place of `seats`, by whatever shows a name.
named_seats = (
    sa.select(
        *(column for column in seats.c if column.name != "name"),
        sa.func.coalesce(seats.c.name, players.c.name, "").label("name"),
        players.c.barred.is_(True).label("barred"),
        players.c.bot.is_(True).label("bot"),
        (players.c.id.is_not(None) & players.c.name.is_(None)).label("deleted"),
    )
    .outerjoin_from(seats, players, players.c.id == seats.c.player_id)
    .subquery("named_seats")
)

events = sa.Table(
    "events",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("sequence", sa.Integer, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("data", sa.JSON, nullable=False),
)

remarks = sa.Table(
    "remarks",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("id", sa.String, primary_key=True),  # the sender's, so a repeat is stored once
    sa.Column("at", sa.Double, nullable=False),
    # It finds her remarks after she has given up the seat.
    sa.Column("identity", sa.LargeBinary, nullable=False, index=True),
    # One of these two is null.
    sa.Column("phrase", sa.String),
    sa.Column("text", sa.String),
)

# A row is stored with its match's last event.
results = sa.Table(
    "results",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("finished_at", sa.Double, nullable=False),
    sa.Column("winner", sa.Integer, nullable=False),
    # The games that each seat won, and those of them that ended in a mars.
    sa.Column("games_0", sa.Integer, nullable=False),
    sa.Column("games_1", sa.Integer, nullable=False),
    sa.Column("marses_0", sa.Integer, nullable=False),
    sa.Column("marses_1", sa.Integer, nullable=False),
    # Null unless the table is listed.
    sa.Column("player_0", sa.String, index=True),
    sa.Column("player_1", sa.String, index=True),
    sa.Column("rated", sa.Boolean, nullable=False),
    sa.Column("number", sa.Integer),  # its place among the rated ones, once it is counted
    sa.Index("ix_results_rated_number", "rated", "number"),
)

# A player's rating after a result.
ratings = sa.Table(
    "ratings",
    metadata,
    sa.Column("table_id", sa.ForeignKey("results.table_id"), primary_key=True),
    sa.Column("player_id", sa.String, primary_key=True, index=True),
    sa.Column("rating", sa.Double, nullable=False),
    sa.Column("change", sa.Double, nullable=False),
)

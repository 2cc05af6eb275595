"""The database as the newest migration leaves it."""

import sqlalchemy as sa

metadata = sa.MetaData()

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("length", sa.Integer, nullable=False),
    sa.Column("hit_and_run", sa.Boolean, nullable=False),
    sa.Column("start_position", sa.String),
    sa.Column("teaching", sa.Boolean, nullable=False),
    sa.Column("clock_delay", sa.Integer),
    sa.Column("clock_reserve", sa.Integer),
    sa.Column("dice_source", sa.String, nullable=False),  # "typed" or "keyed"
    sa.Column("dice_secret", sa.LargeBinary),
    # A change names the revision that it was made from, so of two racing ones only one applies.
    sa.Column("revision", sa.Integer, nullable=False),
    # Each player's [delay, reserve] at the last change.
    sa.Column("clock", sa.JSON(none_as_null=True)),
    sa.Column("clock_started", sa.Boolean),  # null in rows that revision 1 left
    # How long the clock has run since that revision. It is stored now and then, for a restart.
    sa.Column("elapsed", sa.Double),
    sa.Column("elapsed_revision", sa.Integer),
    sa.Column("rematch_id", sa.String),
    # These follow from the events, and are kept so that a list needs no replay.
    sa.Column("sequence", sa.Integer, nullable=False),
    sa.Column("updated_at", sa.Double, nullable=False),
    sa.Column("score_0", sa.Integer, nullable=False),
    sa.Column("score_1", sa.Integer, nullable=False),
    sa.Column("assisted", sa.Boolean, nullable=False),
)

seats = sa.Table(
    "seats",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("level", sa.Integer),
    sa.Column("invite", sa.Boolean, nullable=False),
    sa.Column("token_hash", sa.LargeBinary, index=True),
    sa.Column("recovery_hash", sa.LargeBinary),
    sa.Column("seed", sa.String),
    sa.Column("gone", sa.Boolean, nullable=False),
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

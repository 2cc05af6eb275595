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
    sa.Column("dice_source", sa.String, nullable=False),  # "typed" or "keyed"
    sa.Column("dice_secret", sa.LargeBinary),
    # These follow from the events, and are kept so that a list needs no replay.
    sa.Column("updated_at", sa.Double, nullable=False, index=True),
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
    sa.Column("token_hash", sa.LargeBinary),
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

"""Tables, their two seats and their events."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    """Create the first schema."""
    op.create_table(
        "tables",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("hit_and_run", sa.Boolean, nullable=False),
        sa.Column("start_position", sa.String),
        sa.Column("teaching", sa.Boolean, nullable=False),
        sa.Column("clock_delay", sa.Integer),
        sa.Column("clock_reserve", sa.Integer),
        sa.Column("dice_source", sa.String, nullable=False),
        sa.Column("dice_secret", sa.LargeBinary),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("clock", sa.JSON(none_as_null=True)),
        sa.Column("rematch_id", sa.String),
        sa.Column("sequence", sa.Integer, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("score_0", sa.Integer, nullable=False),
        sa.Column("score_1", sa.Integer, nullable=False),
        sa.Column("assisted", sa.Boolean, nullable=False),
    )
    op.create_table(
        "seats",
        _table_id(),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("level", sa.Integer),
        sa.Column("invite", sa.Boolean, nullable=False),
        sa.Column("token_hash", sa.LargeBinary, index=True),
        sa.Column("recovery_hash", sa.LargeBinary),
        sa.Column("seed", sa.String),
        sa.Column("gone", sa.Boolean, nullable=False),
    )
    op.create_table(
        "events",
        _table_id(),
        sa.Column("sequence", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
    )


def _table_id() -> sa.Column[str]:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.String, owner, primary_key=True)

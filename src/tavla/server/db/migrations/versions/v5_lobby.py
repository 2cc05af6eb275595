"""The lobby."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    """Create the tables, and the index of the matches to watch."""
    op.create_table(
        "offers",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False, index=True),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("maker_id", sa.String, nullable=False),
        sa.Column("opponent_id", sa.String),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("hit_and_run", sa.Boolean, nullable=False),
        sa.Column("slow", sa.Boolean, nullable=False),
        sa.Column("clock_delay", sa.Integer),
        sa.Column("clock_reserve", sa.Integer),
        sa.Column("table_id", sa.String),
    )
    op.create_table(
        "lobby_presence",
        sa.Column("process", sa.String, primary_key=True),
        sa.Column("player_ids", sa.JSON, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False),
    )
    op.create_index("ix_tables_listed_created_at", "tables", ["listed", "created_at"])

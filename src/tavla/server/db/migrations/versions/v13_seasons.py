"""Seasons, with their organisers, members and results."""

import sqlalchemy as sa
from alembic import op

from tavla.server.db.migrations.columns import key, optional, part_of, required

revision = "13"
down_revision = "12"


def upgrade() -> None:
    """Change the schema."""
    op.create_table(
        "seasons",
        key("id", sa.String),
        *required(sa.Double, "created_at"),
        *required(sa.Integer, "revision", "last_member"),
        *required(sa.String, "name"),
        *required(sa.Boolean, "listed"),
        *required(sa.JSON, "scoring", "requests", "totals"),
        *optional(sa.String, "founder"),
    )
    op.create_table(
        "season_organisers", part_of("seasons", "season_id"), key("id", sa.String, index=True)
    )
    op.create_table(
        "members",
        part_of("seasons", "season_id"),
        key("id", sa.Integer),
        *required(sa.String, "name", "status"),
        *required(sa.String, "person", index=True),
        *optional(sa.String, "player_id", "named_after", index=True),
        *optional(sa.Integer, "merged_into"),
        *required(sa.Double, "rating"),
        *required(sa.Integer, "experience", "main_id"),
    )
    op.create_table(
        "season_results",
        part_of("seasons", "season_id"),
        key("id", sa.String),
        *required(sa.Double, "created_at"),
        *required(sa.JSON, "places", "matches", "winners"),
    )

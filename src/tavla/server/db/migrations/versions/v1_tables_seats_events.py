"""The schema of 0.1.0: tables, their two seats and their events."""

import sqlalchemy as sa
from alembic import op

from tavla.server.db.migrations.columns import key, optional, part_of, required

revision = "1"
down_revision = None


def upgrade() -> None:
    """Create the tables."""
    op.create_table(
        "tables",
        key("id", sa.String),
        *required(sa.Double, "created_at", "updated_at"),
        *required(sa.Integer, "length", "revision", "sequence", "score_0", "score_1"),
        *required(sa.Boolean, "hit_and_run", "teaching", "assisted"),
        *required(sa.String, "dice_source"),
        *optional(sa.LargeBinary, "dice_secret"),
        *optional(sa.String, "start_position", "rematch_id"),
        *optional(sa.Integer, "clock_delay", "clock_reserve"),
        *optional(sa.JSON, "clock"),
    )
    op.create_table(
        "seats",
        part_of("tables", "table_id"),
        key("seat", sa.Integer),
        *required(sa.String, "name"),
        *required(sa.Boolean, "invite", "gone"),
        *optional(sa.Integer, "level"),
        *optional(sa.LargeBinary, "token_hash", index=True),
        *optional(sa.LargeBinary, "recovery_hash"),
        *optional(sa.String, "seed"),
    )
    op.create_table(
        "events",
        part_of("tables", "table_id"),
        key("sequence", sa.Integer),
        *required(sa.Double, "at"),
        *required(sa.String, "kind"),
        *required(sa.JSON, "data"),
    )

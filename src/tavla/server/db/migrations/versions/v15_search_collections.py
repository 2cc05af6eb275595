"""The index for searches, which a server fills after its start, and collections of decisions."""

import sqlalchemy as sa
from alembic import op

from tavla.server.db.migrations.columns import key, optional, part_of, required

revision = "15"
down_revision = "14"


def upgrade() -> None:
    """Change the schema."""
    op.create_table(
        "review_records",
        part_of("reviews", "review_id"),
        key("player", sa.Integer),
        *required(sa.Boolean, "was_mine"),
        *required(sa.Integer, "layout", "checksum"),
        *required(sa.LargeBinary, "records"),
    )
    op.create_table(
        "collections",
        key("id", sa.String),
        *required(sa.LargeBinary, "identity", index=True),
        *optional(sa.String, "name"),
        *required(sa.Double, "created_at"),
    )
    op.create_table(
        "collected",
        part_of("collections", "collection_id"),
        key("number", sa.Integer),
        *required(sa.String, "decision", "play"),
        *required(sa.Double, "played_at"),
        *optional(sa.String, "review_id", index=True),
        *optional(sa.Integer, "game", "turn"),
        *required(sa.JSON, "judged"),
    )

"""Bots, blocks, who is looking, and what reaches a closed browser."""

import sqlalchemy as sa
from alembic import op

from tavla.server.db.migrations.columns import key, required

revision = "11"
down_revision = "10"


def upgrade() -> None:
    """Change the schema."""
    _change_players()


def _change_players() -> None:
    for column in required(sa.Boolean, "bot", "marked_by_owner", server_default="0"):
        op.add_column("players", column)
    op.create_table("blocks", key("player_id", sa.String), key("blocked_id", sa.String, index=True))

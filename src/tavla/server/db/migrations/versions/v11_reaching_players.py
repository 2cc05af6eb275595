"""Bots, blocks, who is looking, and what reaches a closed browser."""

import sqlalchemy as sa
from alembic import op

from tavla.club.names import search_key
from tavla.server.db.migrations.columns import key, part_of, required

revision = "11"
down_revision = "10"


def upgrade() -> None:
    """Change the schema."""
    _change_players()
    _add_search_keys()


def _change_players() -> None:
    for column in required(sa.Boolean, "bot", "marked_by_owner", server_default="0"):
        op.add_column("players", column)
    op.create_table(
        "blocks", part_of("players", "player_id"), key("blocked_id", sa.String, index=True)
    )


def _add_search_keys() -> None:
    op.add_column("players", sa.Column("search_key", sa.String))
    connection = op.get_bind()
    named = connection.execute(sa.text("SELECT id, name FROM players WHERE name IS NOT NULL"))
    if rows := [{"id": row.id, "key": search_key(row.name)} for row in named]:
        connection.execute(sa.text("UPDATE players SET search_key = :key WHERE id = :id"), rows)

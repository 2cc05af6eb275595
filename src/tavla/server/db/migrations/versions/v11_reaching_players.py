"""Bots, blocks, who is looking, and what reaches a closed browser."""

import sqlalchemy as sa
from alembic import op

from tavla.club.names import search_key
from tavla.server.db.migrations.columns import key, optional, part_of, required

revision = "11"
down_revision = "10"


def upgrade() -> None:
    """Change the schema."""
    _change_players()
    _change_lobby()
    _add_push()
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


def _change_lobby() -> None:
    for column in (
        *required(sa.Boolean, "quick", "had_socket", server_default="0"),
        *optional(sa.Double, "answered_at"),
        *optional(sa.Double, "due_at", index=True),
        *optional(sa.JSON, "missed_by"),
    ):
        op.add_column("offers", column)
    op.drop_table("lobby_presence")
    op.create_table("lobby_leases", key("process", sa.String), *required(sa.Double, "expires_at"))
    op.create_table(
        "lobby_presence",
        key("identity", sa.LargeBinary),
        key("process", sa.String),
        key("is_page", sa.Boolean),
        *optional(sa.Double, "hidden_at", "closed_at"),
    )


def _add_push() -> None:
    op.create_table(
        "push_keys",
        key("public", sa.String),
        *required(sa.String, "private"),
        *required(sa.Double, "created_at"),
    )
    op.create_table(
        "push_subscriptions",
        key("device", sa.LargeBinary),
        *required(sa.Double, "created_at", "paused_until"),
        *required(sa.String, "endpoint", unique=True),
        *required(sa.String, "p256dh", "auth", "server_key", "language", "revision"),
        *required(sa.JSON, "kinds", "told"),
        *required(sa.Integer, "failures"),
    )

"""Players, their devices, the keys that let someone in, and the club's settings."""

import sqlalchemy as sa

from tavla.study.store.schema import metadata

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    # The hash of her first token. Her seats hold it, from whichever device she took them.
    sa.Column("identity", sa.LargeBinary, nullable=False, unique=True),
    sa.Column("created_at", sa.Double, nullable=False),
    # These three are null once she has deleted herself. The row stays, for her opponents' results.
    sa.Column("name", sa.String),
    sa.Column("name_key", sa.String, unique=True),
    sa.Column("search_key", sa.String),
    sa.Column("avatar", sa.Integer, nullable=False),
    sa.Column("barred", sa.Boolean, nullable=False),
    sa.Column("bot", sa.Boolean, nullable=False, server_default="0"),
    sa.Column("marked_by_owner", sa.Boolean, nullable=False, server_default="0"),  # as a bot
    # These follow from `results`.
    sa.Column("rating", sa.Double, nullable=False),
    sa.Column("experience", sa.Integer, nullable=False),
)

blocks = sa.Table(
    "blocks",
    metadata,
    sa.Column("player_id", sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    # No foreign key, since a copy takes the players one by one, each with her own blocks.
    sa.Column("blocked_id", sa.String, primary_key=True, index=True),
)

devices = sa.Table(
    "devices",
    metadata,
    sa.Column("token_hash", sa.LargeBinary, primary_key=True),
    sa.Column("player_id", sa.ForeignKey("players.id"), nullable=False, index=True),
    sa.Column("created_at", sa.Double, nullable=False),
    # The row stays, or a player's first token would hold her seats again.
    sa.Column("signed_out", sa.Boolean, nullable=False),
    sa.Column("label", sa.String),  # such as "Firefox, Android"
    sa.Column("seen_at", sa.Double),  # when it last opened the page, or was on the lobby's socket
)

keys = sa.Table(
    "keys",
    metadata,
    sa.Column("hash", sa.LargeBinary, primary_key=True),
    sa.Column("kind", sa.String, nullable=False),  # a `Kind` of players/keys.py
    sa.Column("player_id", sa.ForeignKey("players.id"), index=True),  # for a link or a recovery key
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("expires_at", sa.Double),
)

# A setting without a row is off.
club_settings = sa.Table(
    "club_settings",
    metadata,
    sa.Column("name", sa.String, primary_key=True),
    sa.Column("value", sa.JSON, nullable=False),
)

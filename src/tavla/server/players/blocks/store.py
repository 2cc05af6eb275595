"""The queries of blocks."""

import sqlalchemy as sa

from tavla.server.db.schema.people import blocks

PlayerId = str | sa.ColumnElement[str]


def has_blocked(player_id: PlayerId, other_id: PlayerId) -> sa.ColumnElement[bool]:
    """The condition that the first player has blocked the second."""
    return sa.exists().where(blocks.c.player_id == player_id, blocks.c.blocked_id == other_id)


def are_kept_apart(one: PlayerId, other: PlayerId) -> sa.ColumnElement[bool]:
    """The condition that either of two players has blocked the other."""
    return has_blocked(one, other) | has_blocked(other, one)

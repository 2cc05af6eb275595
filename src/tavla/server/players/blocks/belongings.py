"""What a change of an account does to blocks, in the caller's transaction."""

from typing import Any

import sqlalchemy as sa

from tavla.server.players.belongings import Player
from tavla.server.players.blocks import store


def join(connection: sa.Connection, device: bytes, player: Player) -> None:
    """Nothing: a device without a name has no blocks."""


def refresh(connection: sa.Connection, player: Player) -> None:
    """Have the lists that show a player read again."""
    store.tell_blockers(connection, player.id)


def erase(connection: sa.Connection, player: Player) -> None:
    """Delete a player's blocks, and take her off the others' lists."""
    store.tell_blockers(connection, player.id)
    store.erase_blocks(connection, player.id)


def export(connection: sa.Connection, player: Player) -> dict[str, Any]:
    """The players whom she has blocked. Who has blocked her is not hers to know."""
    blocked = store.blocked_by(connection, player.id)
    return {"blocked": [{"id": row.id, "name": row.name} for row in blocked]}

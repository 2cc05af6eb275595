"""What a change of an account does to its tournaments, in the caller's transaction."""

from typing import Any

import sqlalchemy as sa

from tavla.server.players.belongings import Player
from tavla.server.tournaments import store
from tavla.server.tournaments.views import listed_views


def join(connection: sa.Connection, device: bytes, player: Player) -> None:
    """Nothing: a device without a name has no tournaments."""


def refresh(connection: sa.Connection, player: Player) -> None:
    """Nothing: an entry has a name of its own."""


def erase(connection: sa.Connection, player: Player) -> None:
    """Erase the names of a player's entries."""
    store.erase_player(connection, player.id)


def export(connection: sa.Connection, player: Player) -> dict[str, Any]:
    """The tournaments that a player organises or has entered."""
    return {"tournaments": listed_views(connection, player.id, None, None)}

"""What a change of an account does to its tournaments, in the caller's transaction."""

from typing import Any

import sqlalchemy as sa

from tavla.server.players.belongings import Player
from tavla.server.tournaments import store
from tavla.server.tournaments.views import listed_views


def join(connection: sa.Connection, device: bytes, player: Player) -> None:
    """Nothing: a device without a name has no tournaments."""


def refresh(connection: sa.Connection, player: Player) -> None:
    """Have the tournaments that show a player read again."""
    store.raise_revisions(connection, player.id)


def erase(connection: sa.Connection, player: Player) -> None:
    """Erase the names of a player's entries. Her results stay, for her opponents."""
    store.raise_revisions(connection, player.id)
    store.erase_typed_names(connection, player.id)


def export(connection: sa.Connection, player: Player) -> dict[str, Any]:
    """The tournaments that a player organises or has entered."""
    return {"tournaments": listed_views(connection, player.id, None, None)}

"""Builds the JSON of players."""

from typing import Any

import sqlalchemy as sa

from tavla.server.players.profiles.schemas import PlayerView


def player_view(row: sa.Row[Any]) -> PlayerView:
    """A row of `players`, without what is private."""
    return {
        "id": row.id,
        "name": row.name or "",
        "avatar": row.avatar,
        "rating": round(row.rating, 2),
        "experience": row.experience,
    }

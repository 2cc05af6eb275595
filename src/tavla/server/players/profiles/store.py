"""The database queries for players. Each blocks."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tavla.api.errors import NotFoundError
from tavla.club.names import name_key
from tavla.server.db.schema.people import players
from tavla.server.db.transactions import snapshot


def player_by_id(database: sa.Engine, player_id: str) -> sa.Row[Any]:
    """A player's row. One who is unknown or has deleted herself is refused."""
    return _player(database, players.c.id == player_id)


def player_by_name(database: sa.Engine, name: str) -> sa.Row[Any]:
    """The same, by her name in any case."""
    return _player(database, players.c.name_key == name_key(name))


def _player(database: sa.Engine, found: sa.ColumnElement[bool]) -> sa.Row[Any]:
    query = players.select().where(found, players.c.name.is_not(None))
    with snapshot(database) as connection:
        if row := connection.execute(query).first():
            return row
    raise NotFoundError.of("unknown_player")


def ranking(database: sa.Engine, limit: int, offset: int) -> Sequence[sa.Row[Any]]:
    """The players who have played a rated match, the highest rating first."""
    query = players.select().where(players.c.name.is_not(None), players.c.experience > 0)
    query = query.where(~players.c.barred).order_by(players.c.rating.desc(), players.c.id)
    with snapshot(database) as connection:
        return connection.execute(query.limit(limit).offset(offset)).all()

"""Counts rated results into the players' ratings."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tavla.club.rating import Standing, after_match
from tavla.server.db.schema import ratings, results, tables
from tavla.server.db.schema.people import players
from tavla.server.db.transactions import lock, snapshot, transaction

_LOCK = b"rating"
_RATED = sa.select(results, tables.c.length).join_from(results, tables).where(results.c.rated)
_NEW = _RATED.where(results.c.number.is_(None)).order_by("finished_at", "table_id")


def settle(database: sa.Engine) -> None:
    """Count the results that are not yet counted. Whatever reads a rating calls this first.

    A result gets its number in the transaction that counts it, so it counts once, whatever crashes.
    """
    with snapshot(database) as connection:
        if connection.execute(_NEW.limit(1)).first() is None:
            return
    with transaction(database) as connection:
        lock(connection, _LOCK)
        _count_new(connection)


def recompute(database: sa.Engine) -> int:
    """Count every rated result again, in the order that it had. Returns how many there are."""
    with transaction(database) as connection:
        lock(connection, _LOCK)
        connection.execute(ratings.delete())
        connection.execute(players.update().values(Standing()._asdict()))
        counted = _RATED.where(results.c.number.is_not(None)).order_by("number", "table_id")
        _count(connection, found := connection.execute(counted).all())
        return len(found) + _count_new(connection)


def _count_new(connection: sa.Connection) -> int:
    new = connection.execute(_NEW).all()
    last = connection.scalar(sa.select(sa.func.max(results.c.number)).where(results.c.rated)) or 0
    for number, result in enumerate(new, start=last + 1):
        connection.execute(results.update().filter_by(table_id=result.table_id), {"number": number})
    _count(connection, new)
    return len(new)


def _count(connection: sa.Connection, found: Sequence[sa.Row[Any]]) -> None:
    standing = sa.select(players.c.rating, players.c.experience)
    for result in found:
        ids = result.player_0, result.player_1
        ids = ids[::-1] if result.winner else ids
        winner, loser = (Standing(*connection.execute(standing.filter_by(id=i)).one()) for i in ids)
        moved = after_match(winner, loser, result.length)
        for player_id, old, new in zip(ids, (winner, loser), moved, strict=True):
            connection.execute(players.update().filter_by(id=player_id), new._asdict())
            row = {"table_id": result.table_id, "player_id": player_id, "rating": new.rating}
            connection.execute(ratings.insert(), row | {"change": new.rating - old.rating})

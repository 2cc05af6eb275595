"""Counts rated results into the players' ratings: those of tables, and those of tournaments."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tavla.club.rating import Standing, after_match
from tavla.server.db.schema import ratings, results, tables
from tavla.server.db.schema.people import players
from tavla.server.db.schema.tournaments import tournament_results
from tavla.server.db.transactions import lock, snapshot, transaction

_LOCK = b"rating"
_SHARED = ("finished_at", "number", "winner", "player_0", "player_1")
_OF_TABLES = (
    sa.select(results.c.table_id.label("id"), sa.null().label("tournament_id"), tables.c.length)
    .add_columns(*results.c[_SHARED])
    .join_from(results, tables)
    .where(results.c.rated)
)
_OF_TOURNAMENTS = sa.select(*tournament_results.c["id", "tournament_id", "length", *_SHARED])
_NEW = sa.union_all(
    _OF_TOURNAMENTS.where(tournament_results.c.number.is_(None)),
    _OF_TABLES.where(results.c.number.is_(None)),
).order_by("finished_at", "id")
_COUNTED = sa.union_all(
    _OF_TOURNAMENTS.where(tournament_results.c.number.is_not(None)),
    _OF_TABLES.where(results.c.number.is_not(None)),
).order_by("number", "id")


def settle(database: sa.Engine) -> None:
    """Count the results that are not yet counted. Whatever reads a rating calls this first.

    A result gets its number in the transaction that counts it, so it counts once, whatever crashes.
    """
    with snapshot(database) as connection:
        if connection.execute(_NEW.limit(1)).first() is None:
            return
    with transaction(database) as connection:
        lock_ratings(connection)
        last = (
            connection.scalar(sa.select(sa.func.max(results.c.number)).where(results.c.rated)),
            connection.scalar(sa.select(sa.func.max(tournament_results.c.number))),
        )
        _count(connection, connection.execute(_NEW).all(), max(number or 0 for number in last))


def recompute(database: sa.Engine) -> int:
    """Count every rated result again, in the order that it had. Returns how many there are."""
    with transaction(database) as connection:
        return count_again(connection)


def count_again(connection: sa.Connection) -> int:
    """The same, in the transaction that has changed or removed a counted result."""
    lock_ratings(connection)
    connection.execute(ratings.delete())
    connection.execute(players.update().where(players.c.experience > 0), Standing()._asdict())
    found = [*connection.execute(_COUNTED), *connection.execute(_NEW)]
    _count(connection, found, 0)
    return len(found)


def lock_ratings(connection: sa.Connection) -> None:
    """Keep others from counting results during the transaction."""
    lock(connection, _LOCK)


def _count(connection: sa.Connection, found: Sequence[sa.Row[Any]], last_number: int) -> None:
    standings: dict[str, Standing] = {}
    for player_id in {one for result in found for one in (result.player_0, result.player_1)}:
        query = sa.select(players.c.rating, players.c.experience).filter_by(id=player_id)
        standings[player_id] = Standing(*connection.execute(query).one())
    numbered, of_tables, of_tournaments = [], [], []
    for number, result in enumerate(found, start=last_number + 1):
        ids = result.player_0, result.player_1
        old = [standings[player_id] for player_id in ids]
        moved = after_match(old[result.winner], old[1 - result.winner], result.length)
        new = moved[::-1] if result.winner else moved
        standings.update(zip(ids, new, strict=True))
        moves = [
            {"rating": after.rating, "change": after.rating - before.rating}
            for before, after in zip(old, new, strict=True)
        ]
        row = {"key": result.id, "number": number}
        if result.tournament_id:
            row |= {f"{name}_{n}": value for n in (0, 1) for name, value in moves[n].items()}
            of_tournaments.append(row | {"tournament": result.tournament_id})
        else:
            numbered.append(row)
            of_tables += [{"table_id": result.id, "player_id": ids[n], **moves[n]} for n in (0, 1)]
    key, tournament = (sa.bindparam(name, type_=sa.String) for name in ("key", "tournament"))
    for statement, rows in (
        (results.update().filter_by(table_id=key), numbered),
        (ratings.insert(), of_tables),
        (tournament_results.update().filter_by(id=key, tournament_id=tournament), of_tournaments),
        (
            players.update().filter_by(id=sa.bindparam("player")),
            [{"player": player_id, **own._asdict()} for player_id, own in standings.items()],
        ),
    ):
        if rows:
            connection.execute(statement, rows)

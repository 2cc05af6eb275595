"""What a change of an account does to its seats, in the caller's transaction."""

from typing import Any

import sqlalchemy as sa

from tavla.server.db.schema import results, seats, tables
from tavla.server.db.schema.talk import remarks
from tavla.server.tables.store import change_seats, delete_tables

_other = seats.alias()
_AT_THIS_TABLE = sa.exists().where(_other.c.table_id == seats.c.table_id)


def held_by(connection: sa.Connection, key: bytes) -> list[str]:
    """The tables at which a key has a seat, the oldest first."""
    return list(connection.scalars(_tables_of(key).order_by(tables.c.created_at)))


def between(connection: sa.Connection, device: bytes, key: bytes) -> list[str]:
    """The tables at which a nameless device is a player's opponent."""
    opposed = _AT_THIS_TABLE.where(_other.c.identity == key)
    query = sa.select(seats.c.table_id).where(seats.c.identity == device, opposed)
    return list(connection.scalars(query))


def join(connection: sa.Connection, device: bytes, key: bytes) -> None:
    """Give a device's seats and remarks to a player, except where she would then play herself."""
    opposed = between(connection, device, key)
    said = (remarks.c.identity == device) & remarks.c.table_id.not_in(opposed)
    connection.execute(remarks.update().where(said).values(identity=key))
    held = (seats.c.identity == device) & seats.c.table_id.not_in(opposed)
    change_seats(connection, held, identity=key)


def rename(connection: sa.Connection, player: sa.Row[Any], name: str) -> None:
    """Name a player's seats opposite other people. At one screen, the names may be anyone's."""
    by_link = _AT_THIS_TABLE.where(_other.c.invite)
    held = (seats.c.identity == player.identity) & seats.c.player_id.is_(None) & by_link
    change_seats(connection, held | (seats.c.player_id == player.id), name=name)


def end_recovery(connection: sa.Connection, key: bytes) -> None:
    """Withdraw the codes that would move one of a player's seats to another token."""
    offered = (seats.c.identity == key) & seats.c.recovery_hash.is_not(None)
    change_seats(connection, offered, recovery_hash=None)


def leave_all(connection: sa.Connection, player: sa.Row[Any]) -> None:
    """Erase a player's name, and give up her seats as `TableService.leave` gives up one."""
    kept = sa.exists().where(seats.c.table_id == tables.c.id, seats.c.identity != player.identity)
    counts = sa.exists().where(results.c.table_id == tables.c.id, results.c.rated)
    deleted = list(connection.scalars(_tables_of(player.identity).where(~kept, ~counts)))
    rename(connection, player, "")
    change_seats(
        connection,
        seats.c.identity == player.identity,
        identity=None,
        recovery_hash=None,
        gone=True,
    )
    delete_tables(connection, deleted)


def _tables_of(key: bytes) -> sa.Select[Any]:
    held = sa.select(seats.c.table_id).filter_by(identity=key)
    return sa.select(tables.c.id).where(tables.c.id.in_(held))

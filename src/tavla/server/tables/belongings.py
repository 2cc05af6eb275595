"""What a change of an account does to its seats, in the caller's transaction.

Each function that changes seats returns their tables' IDs, for `TableRegistry.refresh`.
"""

from typing import Any

import sqlalchemy as sa

from tavla.server.db.schema import results, seats, tables
from tavla.server.db.schema.talk import remarks
from tavla.server.tables.store import TableStore

_other = seats.alias()
_AT_THIS_TABLE = sa.exists().where(_other.c.table_id == seats.c.table_id)


def held_by(connection: sa.Connection, key: bytes) -> list[str]:
    """The tables at which a key has a seat, the oldest first."""
    return list(connection.scalars(_tables_of(key).order_by(tables.c.created_at)))


def between(connection: sa.Connection, device: bytes, key: bytes) -> list[str]:
    """The tables at which a nameless device is a player's opponent."""
    opposed = _AT_THIS_TABLE.where(_other.c.token_hash == key)
    query = sa.select(seats.c.table_id).where(seats.c.token_hash == device, opposed)
    return list(connection.scalars(query))


def join(store: TableStore, connection: sa.Connection, device: bytes, key: bytes) -> list[str]:
    """Give a device's seats and remarks to a player, except where she would then play herself."""
    opposed = between(connection, device, key)
    said = (remarks.c.speaker == device) & remarks.c.table_id.not_in(opposed)
    connection.execute(remarks.update().where(said).values(speaker=key))
    held = (seats.c.token_hash == device) & seats.c.table_id.not_in(opposed)
    return store.change_seats(connection, held, token_hash=key)


def rename(
    store: TableStore, connection: sa.Connection, player: sa.Row[Any], name: str
) -> list[str]:
    """Name a player's seats opposite other people. At one screen, the names may be anyone's."""
    by_link = _AT_THIS_TABLE.where(_other.c.invite)
    held = (seats.c.token_hash == player.key) & seats.c.player_id.is_(None) & by_link
    return store.change_seats(connection, held | (seats.c.player_id == player.id), name=name)


def end_recovery(store: TableStore, connection: sa.Connection, key: bytes) -> list[str]:
    """Withdraw the codes that would move one of a player's seats to another token."""
    offered = (seats.c.token_hash == key) & seats.c.recovery_hash.is_not(None)
    return store.change_seats(connection, offered, recovery_hash=None)


def leave_all(
    store: TableStore, connection: sa.Connection, player: sa.Row[Any]
) -> tuple[list[str], list[str]]:
    """Erase a player's name, and give up her seats as `TableService.leave` gives up one.

    Returns the tables that have changed, and those of them that are deleted.
    """
    kept = sa.exists().where(seats.c.table_id == tables.c.id, seats.c.token_hash != player.key)
    counts = sa.exists().where(results.c.table_id == tables.c.id, results.c.rated)
    deleted = list(connection.scalars(_tables_of(player.key).where(~kept, ~counts)))
    changed = rename(store, connection, player, "")
    changed += store.change_seats(
        connection, seats.c.token_hash == player.key, token_hash=None, recovery_hash=None, gone=True
    )
    if deleted:
        removal = tables.delete().filter_by(id=sa.bindparam("table"))
        connection.execute(removal, [{"table": table_id} for table_id in deleted])
    return changed, deleted


def _tables_of(key: bytes) -> sa.Select[Any]:
    held = sa.select(seats.c.table_id).filter_by(token_hash=key)
    return sa.select(tables.c.id).where(tables.c.id.in_(held))

"""What a change of an account does to its seats, in the caller's transaction."""

import json
from typing import Any

import sqlalchemy as sa

from tavla.api.errors import DamagedTableError, error_body
from tavla.formats.record import write_record
from tavla.server.db.schema import results, seats, tables
from tavla.server.db.schema.talk import remarks
from tavla.server.players.accounts.store import opposed_tables
from tavla.server.players.belongings import Player
from tavla.server.tables.store import change_seats, delete_tables, read_table
from tavla.server.tables.talk.store import erase_remarks, remarks_of

_other = seats.alias()
_AT_THIS_TABLE = sa.exists().where(_other.c.table_id == seats.c.table_id)


def join(connection: sa.Connection, device: bytes, player: Player) -> None:
    """Give a device's seats and remarks to a player, except where she would then play herself."""
    opposed = opposed_tables(connection, device, key := player.identity)
    said = (remarks.c.identity == device) & remarks.c.table_id.not_in(opposed)
    connection.execute(remarks.update().where(said).values(identity=key))
    held = (seats.c.identity == device) & seats.c.table_id.not_in(opposed)
    change_seats(connection, held, identity=key)


def refresh(connection: sa.Connection, player: Player) -> None:
    """Give a player's seats her name."""
    rename(connection, player, player.name)


def rename(connection: sa.Connection, player: sa.Row[Any], name: str) -> None:
    """Name a player's seats opposite other people. At one screen, the names may be anyone's."""
    by_link = _AT_THIS_TABLE.where(_other.c.invite)
    held = (seats.c.identity == player.identity) & seats.c.player_id.is_(None) & by_link
    change_seats(connection, held | (seats.c.player_id == player.id), name=name)


def erase(connection: sa.Connection, player: Player) -> None:
    """Erase a player's name, and give up her seats as `TableService.leave` gives up one."""
    erase_remarks(connection, player.identity)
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


def export(connection: sa.Connection, player: Player) -> dict[str, Any]:
    """A player's matches, the oldest first, and her remarks."""
    found = connection.scalars(_tables_of(player.identity).order_by(tables.c.created_at)).all()
    matches = [{"id": one, **_exported(connection, one, player)} for one in found]
    return {"matches": matches, "remarks": remarks_of(connection, player.identity)}


def _exported(connection: sa.Connection, table_id: str, player: Player) -> dict[str, Any]:
    try:
        state = read_table(connection, table_id)
    except DamagedTableError as error:
        return {**error_body(error)}
    record = json.loads(write_record(state.record()))
    return {"you": state.seats_of(player.identity), "record": record}


def _tables_of(key: bytes) -> sa.Select[Any]:
    held = sa.select(seats.c.table_id).filter_by(identity=key)
    return sa.select(tables.c.id).where(tables.c.id.in_(held))

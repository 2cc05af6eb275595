"""What a change of an account does to its seats, in the caller's transaction."""

import json
from typing import Any

import sqlalchemy as sa

from tavla.api.errors import DamagedTableError, error_body
from tavla.formats.record import write_record
from tavla.server.db.schema import seats, tables
from tavla.server.db.schema.matches import remarks
from tavla.server.players.belongings import Player
from tavla.server.tables.store import change_seats, give_up_seats, read_table
from tavla.server.tables.talk.store import erase_remarks, remarks_of

_other = seats.alias()
_AT_THIS_TABLE = sa.exists().where(_other.c.table_id == seats.c.table_id)
# As `seating.with_player` decides it.
_SHOWS_HER_NAME = _AT_THIS_TABLE.where(
    _other.c.invite | (_other.c.level.is_not(None) & (seats.c.name != ""))
)


def join(connection: sa.Connection, device: bytes, player: Player) -> None:
    """Give a device's seats and remarks to a player, except where she would then play herself."""
    hers = sa.select(_other.c.table_id).filter_by(identity=player.identity)
    said = (remarks.c.identity == device) & remarks.c.table_id.not_in(hers)
    connection.execute(remarks.update().where(said).values(identity=player.identity))
    _give(connection, _ever_held_by(device) & seats.c.table_id.not_in(hers), player)


def refresh(connection: sa.Connection, player: Player) -> None:
    """Make a new player's seats hers, and have all of a player's tables read again."""
    _give(connection, _ever_held_by(player.identity) | (seats.c.player_id == player.id), player)


def erase(connection: sa.Connection, player: Player) -> None:
    """Delete a player's remarks, and give up her seats."""
    erase_remarks(connection, player.identity)
    # Nothing but her name ties her to a seat that was given up before seats had `left_by`.
    untied = seats.c.gone & seats.c.player_id.is_(None) & seats.c.left_by.is_(None)
    change_seats(connection, untied & (seats.c.name == player.name), name="")
    refresh(connection, player)  # for the tables that she has left
    give_up_seats(connection, player.identity)


def export(connection: sa.Connection, player: Player) -> dict[str, Any]:
    """A player's matches, the oldest first, and her remarks."""
    hers = tables.c.id.in_(sa.select(seats.c.table_id).filter_by(identity=player.identity))
    found = connection.scalars(sa.select(tables.c.id).where(hers).order_by("created_at")).all()
    matches = [{"id": one, **_exported(connection, one, player)} for one in found]
    return {"matches": matches, "remarks": remarks_of(connection, player.identity)}


def _exported(connection: sa.Connection, table_id: str, player: Player) -> dict[str, Any]:
    try:
        state = read_table(connection, table_id)
    except DamagedTableError as error:
        return {**error_body(error)}
    record = json.loads(write_record(state.record()))
    return {"you": state.seats_of(player.identity), "record": record}


def _ever_held_by(identity: bytes) -> sa.ColumnElement[bool]:
    return (seats.c.identity == identity) | (seats.c.left_by == identity)


def _give(connection: sa.Connection, which: sa.ColumnElement[bool], player: Player) -> None:
    change_seats(
        connection,
        which,
        identity=sa.case((~seats.c.gone, player.identity)),
        player_id=player.id,
        name=sa.case((~_SHOWS_HER_NAME, seats.c.name)),
        left_by=None,
        recovery_hash=None,
    )

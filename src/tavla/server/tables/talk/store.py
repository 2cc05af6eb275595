"""The database queries for table talk."""

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from tavla.server.db.schema import seats
from tavla.server.db.schema.matches import remarks
from tavla.server.db.transactions import is_shared
from tavla.server.players.blocks.store import has_blocked_opponent
from tavla.server.tables.talk.schemas import OwnRemarkView, RemarkView

KEPT_PER_SEAT = 100  # for each seat, so that one player cannot push out the other's

_IN_ORDER = remarks.select().order_by(remarks.c.at, remarks.c.seat, remarks.c.id)


def add_remark(
    connection: sa.Connection, table_id: str, identity: bytes, remark: RemarkView
) -> RemarkView:
    """Store a remark unless its ID is there already, and return what is stored under that ID."""
    insert = (postgresql.insert if is_shared(connection.engine) else sqlite.insert)(remarks)
    row = {"table_id": table_id, "identity": identity, **remark}
    connection.execute(insert.on_conflict_do_nothing(), row)
    own = (remarks.c.table_id == table_id) & (remarks.c.seat == remark["seat"])
    stored = connection.execute(remarks.select().where(own, remarks.c.id == remark["id"])).one()
    kept = sa.select(remarks.c.id).where(own).order_by(remarks.c.at.desc()).limit(KEPT_PER_SEAT)
    connection.execute(remarks.delete().where(own, remarks.c.id.not_in(kept)))
    return _view(stored)


def listens(connection: sa.Connection, table_id: str, seat: int) -> bool:
    """Whether a seat gets the other's remarks. It does unless its player has blocked the other."""
    blocks = sa.select(has_blocked_opponent(seats)).select_from(seats)
    return not connection.scalar(blocks.filter_by(table_id=table_id, seat=seat))


def remarks_at(connection: sa.Connection, table_id: str, seat: int) -> list[RemarkView]:
    """What a seat may read of the talk at a table, the oldest first."""
    query = _IN_ORDER.filter_by(table_id=table_id)
    if not listens(connection, table_id, seat):
        query = query.filter_by(seat=seat)
    return [_view(row) for row in connection.execute(query)]


def remarks_of(connection: sa.Connection, identity: bytes) -> list[OwnRemarkView]:
    """What an identity has said at all tables, the oldest first."""
    found = connection.execute(_IN_ORDER.where(_said_by(identity)))
    return [{"table": row.table_id, **_view(row)} for row in found]


def erase_remarks(connection: sa.Connection, identity: bytes) -> None:
    """Delete those remarks. Call it while the seats still hold the identity."""
    connection.execute(remarks.delete().where(_said_by(identity)))


def _said_by(identity: bytes) -> sa.ColumnElement[bool]:
    """A seat may have come to this identity from another, or have been given up since."""
    held = sa.select(seats.c.table_id, seats.c.seat).filter_by(identity=identity)
    return (remarks.c.identity == identity) | sa.tuple_(remarks.c.table_id, remarks.c.seat).in_(
        held
    )


def _view(row: sa.Row[tuple[object, ...]]) -> RemarkView:
    return {"id": row.id, "seat": row.seat, "at": row.at, "phrase": row.phrase, "text": row.text}

"""Who sits at the tables that are reviewed."""

from collections.abc import Iterable

import sqlalchemy as sa

from tavla.api.errors import NotFoundError
from tavla.formats.setup import Seat
from tavla.server.db.schema import named_seats as seats
from tavla.study.store.reviews import Review


def seats_of(connection: sa.Connection, found: Iterable[Review]) -> dict[str, list[Seat]]:
    """The two seats of each table that one of these reviews is of."""
    by_table: dict[str, list[Seat]] = {one.table_id: [] for one in found if one.table_id}
    query = seats.select().where(seats.c.table_id.in_(by_table)).order_by(seats.c.seat)
    for seat in connection.execute(query) if by_table else ():
        by_table[seat.table_id].append(Seat(seat.name, seat.level))
    return by_table


def holders_at(connection: sa.Connection, table_id: str) -> list[bytes | None]:
    """The identity that holds each of a table's seats."""
    query = sa.select(seats.c.identity).filter_by(table_id=table_id).order_by(seats.c.seat)
    if not (holders := list(connection.scalars(query))):
        raise NotFoundError.of("unknown_table")
    return holders

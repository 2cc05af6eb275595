"""Who sits at the tables that are reviewed."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import sqlalchemy as sa

from tavla.api.errors import NotFoundError
from tavla.formats.setup import Seat
from tavla.server.db.schema import named_seats as seats
from tavla.study.review_views import ShownReview
from tavla.study.store.reviews import Review
from tavla.study.store.schema import reviews


def shown(
    connection: sa.Connection, found: Sequence[Review], reader: bytes | None
) -> list[ShownReview]:
    """Reviews with their tables' seats."""
    seated = defaultdict[str | None, list[Seat]](list)
    bots = defaultdict[str | None, list[int]](list)
    query = seats.select().where(seats.c.table_id.in_({one.table_id for one in found} - {None}))
    for seat in connection.execute(query.order_by(seats.c.seat)):
        seated[seat.table_id].append(Seat(seat.name, seat.level))
        if seat.bot:
            bots[seat.table_id].append(seat.seat)
    return [
        ShownReview(connection, one, seated[one.table_id], reader, bots[one.table_id])
        for one in found
    ]


def seats_at(connection: sa.Connection, table_ids: Collection[str]) -> dict[str, list[Seat]]:
    """The seats of some tables, under their players' present names."""
    seated = defaultdict[str, list[Seat]](list)
    query = sa.select(*seats.c["table_id", "name", "level"]).order_by(seats.c.seat)
    for table_id, name, level in connection.execute(query.where(seats.c.table_id.in_(table_ids))):
        seated[table_id].append(Seat(name, level))
    return seated


def students_at_tables_of(connection: sa.Connection, identity: bytes, player_id: str) -> set[bytes]:
    """Who has a review of a table at which a player sits, or has sat."""
    hers = (seats.c.identity == identity) | (seats.c.player_id == player_id)
    theirs = reviews.c.table_id.in_(sa.select(seats.c.table_id).where(hers))
    return set(connection.scalars(sa.select(reviews.c.identity).where(theirs)))


def holders_at(connection: sa.Connection, table_id: str) -> list[bytes | None]:
    """The identity that holds each of a table's seats."""
    query = sa.select(seats.c.identity).filter_by(table_id=table_id).order_by(seats.c.seat)
    if not (holders := list(connection.scalars(query))):
        raise NotFoundError.of("unknown_table")
    return holders

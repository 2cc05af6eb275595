"""The database queries for tables."""

import contextlib
import json
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from tavla.server.common.errors import StaleError, StoreError, UnknownTableError
from tavla.server.db import schema
from tavla.server.db.transactions import for_snapshots, is_shared, transaction
from tavla.server.realtime.bus import Bus
from tavla.server.tables import rows
from tavla.server.tables.model.state import Summary, TableState

_UPDATE_TABLE = schema.tables.update().where(
    schema.tables.c.id == sa.bindparam("table"), schema.tables.c.revision == sa.bindparam("seen")
)
_UPDATE_SEAT = schema.seats.update().where(
    schema.seats.c.table_id == sa.bindparam("table"), schema.seats.c.seat == sa.bindparam("number")
)
_ADD_EVENT = schema.events.insert()
_TOPIC = "tavla"


class Change(NamedTuple):
    """A table as it was read, and as it is to be stored."""

    before: TableState
    after: TableState


class TableChanged(NamedTuple):
    """The message that other processes get with each change. A deleted table has no revision."""

    table: str
    revision: int | None


class TableStore:
    """Each method blocks until its change is on disk, so the event loop calls it on a thread.

    `bus` is None unless other server processes can share the database.
    """

    def __init__(self, database: sa.Engine) -> None:
        self.database = database
        self.bus = Bus(database, _TOPIC) if is_shared(database) else None
        self._snapshots = for_snapshots(database)

    def create(self, state: TableState) -> None:
        """Add a table that has no events yet."""
        seats = [
            {"table_id": state.id, "seat": number, **columns}
            for number, columns in enumerate(rows.seat_columns(state))
        ]
        with transaction(self.database) as connection:
            connection.execute(schema.tables.insert().values(**rows.new_table_row(state)))
            connection.execute(schema.seats.insert(), seats)

    def load(self, table_id: str, known: TableState | None = None) -> TableState:
        """A table with all its events. Those of a `known` state are not read again."""
        table = schema.tables.select().filter_by(id=table_id)
        seats = schema.seats.select().filter_by(table_id=table_id).order_by("seat")
        events = schema.events.select().filter_by(table_id=table_id).order_by("sequence")
        if known:
            events = events.where(schema.events.c.sequence >= len(known.events))
        with _reporting_damage(table_id):
            with transaction(self._snapshots) as connection:
                row = connection.execute(table).mappings().first()
                if known and row and row["revision"] <= known.revision:
                    return known
                seat_rows = connection.execute(seats).mappings().all()
                event_rows = connection.execute(events).mappings().all()
            if row is not None:
                return rows.read_state(row, seat_rows, event_rows, known)
        raise UnknownTableError.of("unknown_table")

    def save(self, changes: Sequence[Change]) -> None:
        """Store all changes, or none if any table's revision is no longer that of `before`."""
        now = time.time()
        tables = [
            {"table": after.id, "seen": before.revision, **rows.changing_columns(after, now)}
            # In one order everywhere, or two processes could each wait for the other's rows.
            for before, after in sorted(changes, key=lambda change: change.after.id)
        ]
        seats = [
            {"table": after.id, "number": number, **columns}
            for before, after in changes
            if before.holders != after.holders
            for number, columns in enumerate(rows.seat_columns(after))
        ]
        events = [
            row
            for before, after in changes
            for row in rows.event_rows(after, len(before.events), now)
        ]
        with transaction(self.database) as connection:
            if connection.execute(_UPDATE_TABLE, tables).rowcount != len(tables):
                raise StaleError.of("stale")
            if seats:
                connection.execute(_UPDATE_SEAT, seats)
            if events:
                connection.execute(_ADD_EVENT, events)
            self._announce(connection, [TableChanged(a.id, a.revision) for _, a in changes])

    def summaries(self, visitor: bytes | None) -> list[Summary]:
        """A visitor's tables, or with None everyone's; the most recently played first."""
        held = sa.select(schema.seats.c.table_id)
        held = held if visitor is None else held.filter_by(token_hash=visitor)
        seats = schema.seats.select().where(schema.seats.c.table_id.in_(held)).order_by("seat")
        tables = schema.tables.select().where(schema.tables.c.id.in_(held))
        seat_rows = defaultdict(list)
        with transaction(self._snapshots) as connection:
            for seat in connection.execute(seats).mappings():
                seat_rows[seat["table_id"]].append(seat)
            table_rows = connection.execute(tables.order_by(sa.desc("updated_at"))).mappings().all()
        summaries = []
        for row in table_rows:
            with contextlib.suppress(ValueError):  # one damaged match must not hide the others
                summaries.append(rows.read_summary(row, seat_rows[row["id"]]))
        return summaries

    def delete(self, table_id: str) -> None:
        """Remove a table, with its seats and events."""
        with transaction(self.database) as connection:
            connection.execute(schema.tables.delete().filter_by(id=table_id))
            self._announce(connection, [TableChanged(table_id, None)])

    def revisions(self) -> dict[str, int]:
        """Every table's revision, by its ID."""
        with transaction(self.database) as connection:
            found = connection.execute(sa.select(schema.tables.c.id, schema.tables.c.revision))
            return {row.id: row.revision for row in found}

    def copy(self, table_id: str, target: "TableStore") -> None:
        """Add a table to another store, row for row. A damaged one is refused."""
        self.load(table_id)
        keys = {schema.tables: "id", schema.seats: "table_id", schema.events: "table_id"}
        with transaction(self._snapshots) as connection:
            parts = {
                part: connection.execute(part.select().where(part.c[key] == table_id)).all()
                for part, key in keys.items()
            }
        with transaction(target.database) as connection:
            for part, found in parts.items():
                if found:
                    connection.execute(part.insert(), [row._asdict() for row in found])

    def close(self) -> None:
        """Close every connection."""
        self.database.dispose()

    def _announce(self, connection: sa.Connection, changes: list[TableChanged]) -> None:
        if self.bus:
            self.bus.publish_on_commit(connection, [json.dumps(change) for change in changes])


@contextlib.contextmanager
def _reporting_damage(table_id: str) -> Iterator[None]:
    try:
        yield
    except StoreError:
        raise
    except (ValueError, TypeError) as error:
        reason = str(error).partition("\n")[0]
        raise StoreError.of("damaged_table", table=table_id, reason=reason) from error

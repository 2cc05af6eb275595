"""Tables and their events in the database. A call that returns has reached the disk."""

import contextlib
import functools
import json
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from tavla.formats.event_json import fields_of, kind_of, read_event
from tavla.rules.state import MatchState
from tavla.server.db import schema
from tavla.server.db.transactions import for_snapshots, is_shared, transaction
from tavla.server.errors import StaleError, StoreError, UnknownTableError
from tavla.server.realtime.bus import Bus
from tavla.server.tables.model.clock import Time
from tavla.server.tables.model.setup import ClockSetup, Seat, Setup
from tavla.server.tables.model.state import SeatHolder, Summary, TableState

Row = dict[str, Any]

_UPDATE_TABLE = schema.tables.update().where(
    schema.tables.c.id == sa.bindparam("table"), schema.tables.c.revision == sa.bindparam("seen")
)
_UPDATE_SEAT = schema.seats.update().where(
    schema.seats.c.table_id == sa.bindparam("table"), schema.seats.c.seat == sa.bindparam("number")
)
_ADD_EVENT = schema.events.insert()
_TOPIC = "tavla"


class Change(NamedTuple):
    """A table as it was read, and as it is to be."""

    before: TableState
    after: TableState


class TableChanged(NamedTuple):
    """What other processes are told with each change. A deleted table has no revision."""

    table: str
    revision: int | None


class TableStore:
    """Blocks, so the event loop calls it from a thread."""

    def __init__(self, database: sa.Engine) -> None:
        self.database = database
        self.bus = Bus(database, _TOPIC) if is_shared(database) else None
        self._snapshots = for_snapshots(database)

    def create(self, state: TableState) -> None:
        """Add a table that has no events yet."""
        setup = state.setup
        row = schema.tables.insert().values(
            id=state.id,
            created_at=state.created_at,
            length=setup.length,
            hit_and_run=setup.hit_and_run,
            start_position=setup.start,
            teaching=setup.teaching,
            clock_delay=setup.clock and setup.clock.delay,
            clock_reserve=setup.clock and setup.clock.reserve,
            dice_source="typed" if setup.typed_dice else "keyed",
            dice_secret=state.secret,
            **_changing_columns(state, state.created_at),
        )
        seats = [{"table_id": state.id, "seat": n, **s} for n, s in enumerate(_seat_rows(state))]
        with transaction(self.database) as connection:
            connection.execute(row)
            connection.execute(schema.seats.insert(), seats)

    def load(self, table_id: str, known: TableState | None = None) -> TableState:
        """A table with all its events. Those of a `known` state are not read again."""
        seats = schema.seats.select().filter_by(table_id=table_id).order_by("seat")
        log = schema.events.select().filter_by(table_id=table_id).order_by("sequence")
        log = log.where(schema.events.c.sequence >= len(known.events)) if known else log
        with _reading(table_id):
            with transaction(self._snapshots) as connection:
                row = connection.execute(schema.tables.select().filter_by(id=table_id)).first()
                if known and row and row.revision <= known.revision:
                    return known
                stored = connection.execute(seats).all(), connection.execute(log).all()
            if row is not None:
                return _state(row, *stored, known)
        raise UnknownTableError.of("unknown_table")

    def save(self, changes: Sequence[Change]) -> None:
        """All or none. A table that is no longer as it was read makes it none."""
        now = time.time()
        tables = [
            {"table": after.id, "seen": before.revision, **_changing_columns(after, now)}
            # In one order everywhere, or two processes could each wait for the other's rows.
            for before, after in sorted(changes, key=lambda change: change.after.id)
        ]
        seats = [
            {"table": after.id, "number": number, **row}
            for before, after in changes
            if before.holders != after.holders
            for number, row in enumerate(_seat_rows(after))
        ]
        events = [
            {
                "table_id": after.id,
                "sequence": n,
                "at": now,
                "kind": kind_of(e),
                "data": fields_of(e),
            }
            for before, after in changes
            for n, e in enumerate(after.events[len(before.events) :], start=len(before.events))
        ]
        with transaction(self.database) as connection:
            if connection.execute(_UPDATE_TABLE, tables).rowcount != len(tables):
                raise StaleError.of("stale")
            for statement, rows in ((_UPDATE_SEAT, seats), (_ADD_EVENT, events)):
                if rows:
                    connection.execute(statement, rows)
            self._announce(
                connection, [TableChanged(after.id, after.revision) for _, after in changes]
            )

    def summaries(self, visitor: bytes | None) -> list[Summary]:
        """A visitor's tables, or with None everyone's; the most recently played first."""
        held = sa.select(schema.seats.c.table_id)
        held = held if visitor is None else held.filter_by(token_hash=visitor)
        seats = schema.seats.select().where(schema.seats.c.table_id.in_(held)).order_by("seat")
        tables = schema.tables.select().where(schema.tables.c.id.in_(held))
        by_table = defaultdict(list)
        with transaction(self._snapshots) as connection:
            for seat in connection.execute(seats):
                by_table[seat.table_id].append(seat)
            rows = connection.execute(tables.order_by(sa.desc("updated_at"))).all()
        summaries = []
        for row in rows:
            with contextlib.suppress(ValueError):  # one damaged match must not hide the others
                summaries.append(_summary(row, by_table[row.id]))
        return summaries

    def delete(self, table_id: str) -> None:
        """Remove a table, with its seats and events."""
        with transaction(self.database) as connection:
            connection.execute(schema.tables.delete().filter_by(id=table_id))
            self._announce(connection, [TableChanged(table_id, None)])

    def revisions(self) -> dict[str, int]:
        """Every table's revision, by its ID."""
        with transaction(self.database) as connection:
            rows = connection.execute(sa.select(schema.tables.c.id, schema.tables.c.revision))
            return {row.id: row.revision for row in rows}

    def copy(self, table_id: str, target: "TableStore") -> None:
        """Add a sound table to another store, row for row."""
        self.load(table_id)
        keys = {schema.tables: "id", schema.seats: "table_id", schema.events: "table_id"}
        with transaction(self._snapshots) as connection:
            found = {
                part: connection.execute(part.select().where(part.c[key] == table_id)).all()
                for part, key in keys.items()
            }
        with transaction(target.database) as connection:
            for part, rows in found.items():
                if rows:
                    connection.execute(part.insert(), [row._asdict() for row in rows])

    def close(self) -> None:
        """Close every connection."""
        self.database.dispose()

    def _announce(self, connection: sa.Connection, changes: list[TableChanged]) -> None:
        """Notify other processes, if and when this transaction commits."""
        if self.bus:
            self.bus.publish_on_commit(connection, [json.dumps(change) for change in changes])


@contextlib.contextmanager
def _reading(table_id: str) -> Iterator[None]:
    try:
        yield
    except StoreError:
        raise
    except (ValueError, TypeError) as error:
        reason = str(error).partition("\n")[0]
        raise StoreError.of("damaged_table", table=table_id, reason=reason) from error


def _changing_columns(state: TableState, now: float) -> Row:
    first, second = state.match.score
    return {
        "revision": state.revision,
        "sequence": len(state.events),
        "clock": state.clock,
        "rematch_id": state.rematch,
        "updated_at": now,
        "score_0": first,
        "score_1": second,
        "assisted": state.match.assisted,
    }


def _seat_rows(state: TableState) -> list[Row]:
    seats = zip(state.setup.seats, state.holders, strict=True)
    return [seat.model_dump() | holder._asdict() for seat, holder in seats]


def _state(
    row: Any, seats: Sequence[Any], log: Sequence[Any], known: TableState | None
) -> TableState:
    earlier = known.events if known else ()
    if [event.sequence for event in log] != list(range(len(earlier), row.sequence)):
        raise ValueError(f"{len(earlier) + len(log)} of its {row.sequence} events are there")
    setup = _setup(row, seats)
    events = tuple(read_event({"kind": event.kind, **event.data}) for event in log)
    return TableState(
        id=row.id,
        created_at=row.created_at,
        setup=setup,
        holders=_holders(seats),
        secret=row.dice_secret,
        match=functools.reduce(
            MatchState.after, events, known.match if known else setup.first_state()
        ),
        clock=row.clock and tuple(Time(*own) for own in row.clock),
        events=earlier + events,
        rematch=row.rematch_id,
        revision=row.revision,
    )


def _summary(row: Any, seats: Sequence[Any]) -> Summary:
    setup, score = _setup(row, seats), (row.score_0, row.score_1)
    return Summary(row.id, setup, _holders(seats), score, row.assisted, row.updated_at)


def _holders(seats: Sequence[Any]) -> tuple[SeatHolder, ...]:
    return tuple(SeatHolder(s.token_hash, s.recovery_hash, s.seed, s.gone) for s in seats)


def _setup(row: Any, seats: Sequence[Any]) -> Setup:
    first, second = (Seat(name=s.name, level=s.level, invite=s.invite) for s in seats)
    timed = row.clock_reserve is not None
    return Setup(
        seats=(first, second),
        length=row.length,
        hit_and_run=row.hit_and_run,
        typed_dice=row.dice_source == "typed",
        start=row.start_position,
        clock=ClockSetup(delay=row.clock_delay, reserve=row.clock_reserve) if timed else None,
        teaching=row.teaching,
    )

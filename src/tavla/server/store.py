"""Tables and their events in the database. A call that returns has reached the disk."""

import contextlib
import functools
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from tavla.formats.event_json import fields_of, kind_of, read_event
from tavla.rules.state import MatchState
from tavla.server import schema
from tavla.server.clock import Time
from tavla.server.errors import StaleError, StoreError, UnknownTableError
from tavla.server.ledger import Holder, Ledger
from tavla.server.setup import ClockSetup, Seat, Setup

Row = dict[str, Any]

_UPDATE_TABLE = schema.tables.update().where(
    schema.tables.c.id == sa.bindparam("table"), schema.tables.c.revision == sa.bindparam("seen")
)
_UPDATE_SEAT = schema.seats.update().where(
    schema.seats.c.table_id == sa.bindparam("table"), schema.seats.c.seat == sa.bindparam("number")
)
_ADD_EVENT = schema.events.insert()


class Change(NamedTuple):
    """A table as it was read, and as it is to be."""

    before: Ledger
    after: Ledger


class Summary(NamedTuple):
    """A table's line in a list of matches."""

    id: str
    setup: Setup
    holders: tuple[Holder, ...]
    score: tuple[int, int]
    assisted: bool
    updated_at: float


class Store:
    """Blocks, so the event loop calls it from a thread."""

    def __init__(self, database: sa.Engine) -> None:
        self._database = database

    def create(self, ledger: Ledger) -> None:
        """Add a table that has no events yet."""
        setup = ledger.setup
        row = schema.tables.insert().values(
            id=ledger.id,
            created_at=ledger.created_at,
            length=setup.length,
            hit_and_run=setup.hit_and_run,
            start_position=setup.start,
            teaching=setup.teaching,
            clock_delay=setup.clock and setup.clock.delay,
            clock_reserve=setup.clock and setup.clock.reserve,
            dice_source="typed" if setup.typed_dice else "keyed",
            dice_secret=ledger.secret,
            **_changing_columns(ledger, ledger.created_at),
        )
        seats = [{"table_id": ledger.id, "seat": n, **s} for n, s in enumerate(_seat_rows(ledger))]
        with self._transaction() as connection:
            connection.execute(row)
            connection.execute(schema.seats.insert(), seats)

    def load(self, table_id: str) -> Ledger:
        """A table with all its events."""
        seats = schema.seats.select().filter_by(table_id=table_id).order_by("seat")
        log = schema.events.select().filter_by(table_id=table_id).order_by("sequence")
        with _reading(table_id):
            with self._transaction() as connection:
                row = connection.execute(schema.tables.select().filter_by(id=table_id)).first()
                stored = connection.execute(seats).all(), connection.execute(log).all()
            if row is not None:
                return _ledger(row, *stored)
        raise UnknownTableError.of("unknown_table")

    def save(self, changes: Sequence[Change]) -> None:
        """All or none. A table that is no longer as it was read makes it none."""
        now = time.time()
        tables = [
            {"table": after.id, "seen": before.revision, **_changing_columns(after, now)}
            for before, after in changes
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
        with self._transaction() as connection:
            if connection.execute(_UPDATE_TABLE, tables).rowcount != len(tables):
                raise StaleError.of("stale")
            for statement, rows in ((_UPDATE_SEAT, seats), (_ADD_EVENT, events)):
                if rows:
                    connection.execute(statement, rows)

    def summaries(self, visitor: bytes | None) -> list[Summary]:
        """A visitor's tables, or with None everyone's; the most recently played first."""
        held = sa.select(schema.seats.c.table_id)
        held = held if visitor is None else held.filter_by(token_hash=visitor)
        seats = schema.seats.select().where(schema.seats.c.table_id.in_(held)).order_by("seat")
        tables = schema.tables.select().where(schema.tables.c.id.in_(held))
        by_table = defaultdict(list)
        with self._transaction() as connection:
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
        with self._transaction() as connection:
            connection.execute(schema.tables.delete().filter_by(id=table_id))

    def close(self) -> None:
        """Close every connection."""
        self._database.dispose()

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        try:
            with self._database.begin() as connection:
                yield connection
        except sa.exc.DBAPIError as error:
            raise StoreError.of("store", reason=str(error.orig)) from error


@contextlib.contextmanager
def _reading(table_id: str) -> Iterator[None]:
    try:
        yield
    except StoreError:
        raise
    except (ValueError, TypeError) as error:
        reason = str(error).partition("\n")[0]
        raise StoreError.of("damaged_table", table=table_id, reason=reason) from error


def _changing_columns(ledger: Ledger, now: float) -> Row:
    first, second = ledger.match.score
    return {
        "revision": ledger.revision,
        "sequence": len(ledger.events),
        "clock": ledger.clock,
        "rematch_id": ledger.rematch,
        "updated_at": now,
        "score_0": first,
        "score_1": second,
        "assisted": ledger.match.assisted,
    }


def _seat_rows(ledger: Ledger) -> list[Row]:
    seats = zip(ledger.setup.seats, ledger.holders, strict=True)
    return [seat.model_dump() | holder._asdict() for seat, holder in seats]


def _ledger(row: Any, seats: Sequence[Any], log: Sequence[Any]) -> Ledger:
    if [event.sequence for event in log] != list(range(row.sequence)):
        raise ValueError(f"{len(log)} of its {row.sequence} events are there")
    setup = _setup(row, seats)
    events = tuple(read_event({"kind": event.kind, **event.data}) for event in log)
    return Ledger(
        id=row.id,
        created_at=row.created_at,
        setup=setup,
        holders=_holders(seats),
        secret=row.dice_secret,
        match=functools.reduce(MatchState.after, events, setup.first_state()),
        clock=row.clock and tuple(Time(*own) for own in row.clock),
        events=events,
        rematch=row.rematch_id,
        revision=row.revision,
    )


def _summary(row: Any, seats: Sequence[Any]) -> Summary:
    setup, score = _setup(row, seats), (row.score_0, row.score_1)
    return Summary(row.id, setup, _holders(seats), score, row.assisted, row.updated_at)


def _holders(seats: Sequence[Any]) -> tuple[Holder, ...]:
    return tuple(Holder(s.token_hash, s.recovery_hash, s.seed, s.gone) for s in seats)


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

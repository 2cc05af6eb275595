"""Tables and their events in the database. A call that returns has reached the disk."""

import contextlib
import dataclasses
import secrets
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from tavla.rules import events
from tavla.rules.state import MatchState
from tavla.server import schema
from tavla.server.errors import StaleError, StoreError, UnknownTableError
from tavla.server.setup import Seat, Setup

# The names and the events' fields are part of the stored format.
EVENT_KINDS: dict[type[events.Event], str] = {
    events.Thrown: "thrown",
    events.ThrowWithdrawn: "throw_withdrawn",
    events.Played: "played",
    events.Resigned: "resigned",
    events.ResignationAnswered: "resignation_answered",
    events.GameStarted: "game_started",
    events.Helped: "helped",
    events.TakenBack: "taken_back",
}
_EVENT_TYPES = {kind: event_type for event_type, kind in EVENT_KINDS.items()}


class StoredTable(NamedTuple):
    """All that is known of a table. With typed-in dice there is no secret."""

    setup: Setup
    dice_secret: bytes | None
    events: list[events.Event]


class Summary(NamedTuple):
    """A table's line in the list of matches."""

    id: str
    setup: Setup
    score: tuple[int, int]
    assisted: bool
    updated_at: float


class Store:
    """Blocks, so the event loop calls it from a thread."""

    def __init__(self, database: sa.Engine) -> None:
        self._database = database

    def create(self, setup: Setup) -> str:
        """Add a table, and return its ID."""
        table_id, now = secrets.token_hex(10), time.time()
        row = schema.tables.insert().values(
            id=table_id,
            created_at=now,
            length=setup.length,
            hit_and_run=setup.hit_and_run,
            start_position=setup.start,
            dice_source="typed" if setup.typed_dice else "keyed",
            dice_secret=None if setup.typed_dice else secrets.token_bytes(32),
            **_summary_columns(setup.first_state(), now),
        )
        seats = [
            {"table_id": table_id, "seat": number, **seat.model_dump()}
            for number, seat in enumerate(setup.seats)
        ]
        with self._transaction() as connection:
            connection.execute(row)
            connection.execute(schema.seats.insert(), seats)
        return table_id

    def load(self, table_id: str) -> StoredTable:
        """A table with all its events."""
        with self._transaction() as connection:
            row = connection.execute(schema.tables.select().filter_by(id=table_id)).first()
            if row is None:
                raise UnknownTableError.of("unknown_table")
            seats = schema.seats.select().filter_by(table_id=table_id).order_by("seat")
            log = schema.events.select().filter_by(table_id=table_id).order_by("sequence")
            setup = _setup(row, connection.execute(seats).all())
            return StoredTable(setup, row.dice_secret, [_event(e) for e in connection.execute(log)])

    def append(
        self, table_id: str, sequence: int, new: Sequence[events.Event], state: MatchState
    ) -> None:
        """Add events after the first `sequence`, all or none. `state` is the one after them."""
        now = time.time()
        rows = [
            {
                "table_id": table_id,
                "sequence": number,
                "at": now,
                "kind": EVENT_KINDS[type(event)],
                "data": dataclasses.asdict(event),
            }
            for number, event in enumerate(new, start=sequence)
        ]
        update = schema.tables.update().filter_by(id=table_id).values(_summary_columns(state, now))
        with self._transaction() as connection:
            if not connection.execute(update).rowcount:
                raise UnknownTableError.of("unknown_table")
            try:
                connection.execute(schema.events.insert(), rows)
            except sa.exc.IntegrityError as error:
                raise StaleError.of("stale") from error

    def summaries(self) -> list[Summary]:
        """Every table, the most recently played first."""
        seats = defaultdict(list)
        with self._transaction() as connection:
            for seat in connection.execute(schema.seats.select().order_by("seat")):
                seats[seat.table_id].append(seat)
            rows = connection.execute(schema.tables.select().order_by(sa.desc("updated_at")))
            return [
                Summary(
                    r.id, _setup(r, seats[r.id]), (r.score_0, r.score_1), r.assisted, r.updated_at
                )
                for r in rows
            ]

    def delete(self, table_id: str) -> None:
        """Remove a table, with its seats and events."""
        with self._transaction() as connection:
            if not connection.execute(schema.tables.delete().filter_by(id=table_id)).rowcount:
                raise UnknownTableError.of("unknown_table")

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


def _summary_columns(state: MatchState, now: float) -> dict[str, Any]:
    first, second = state.score
    return {"updated_at": now, "score_0": first, "score_1": second, "assisted": state.assisted}


def _setup(row: Any, seats: Sequence[Any]) -> Setup:
    first, second = (Seat(name=seat.name, level=seat.level) for seat in seats)
    return Setup(
        seats=(first, second),
        length=row.length,
        hit_and_run=row.hit_and_run,
        typed_dice=row.dice_source == "typed",
        start=row.start_position,
    )


def _event(row: Any) -> events.Event:
    fields: dict[str, Any] = {
        k: tuple(v) if isinstance(v, list) else v for k, v in row.data.items()
    }
    return _EVENT_TYPES[row.kind](**fields)

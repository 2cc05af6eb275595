"""The database queries for tables."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from tavla.api.errors import ConflictError, DamagedTableError, StaleError, UnknownTableError
from tavla.formats.event_json import read_event
from tavla.rules.state import Phase
from tavla.server.common.log import log
from tavla.server.db import schema
from tavla.server.db.transactions import is_shared, snapshot, transaction
from tavla.server.news.bus import News, announce
from tavla.server.players.ratings.store import count_new
from tavla.server.players.store import hold_accounts, player_with_device
from tavla.server.tables import playing, rows
from tavla.table.seating import with_player
from tavla.table.state import TableState

_UPDATE_TABLE = schema.tables.update().where(
    schema.tables.c.id == sa.bindparam("table"),
    schema.tables.c.revision == sa.bindparam("seen"),
    schema.tables.c.sequence == sa.bindparam("events"),
)
_LOCK_TABLES = (
    sa.select(schema.tables.c.id)
    .where(schema.tables.c.id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(schema.tables.c.id)  # so that one of two racing batches gets all its rows
    .with_for_update(nowait=True, key_share=True)
)
_UPDATE_SEAT = schema.seats.update().where(
    schema.seats.c.table_id == sa.bindparam("table"), schema.seats.c.seat == sa.bindparam("number")
)
_UPDATE_ELAPSED = schema.tables.update().where(
    schema.tables.c.id.in_(
        sa.select(schema.tables.c.id)
        .filter_by(id=sa.bindparam("table"), revision=sa.bindparam("seen"))
        .with_for_update(skip_locked=True, key_share=True)
    )
)
_IS_NEEDED = sa.select(
    schema.seats.select()
    .filter_by(table_id=sa.bindparam("table"))
    .where(schema.seats.c.identity.is_not(None))
    .exists()
    | schema.results.select().filter_by(table_id=sa.bindparam("table"), rated=True).exists()
)
_ADD_EVENT = schema.events.insert()
_COMPARED_EVENTS = 4

Query = Callable[[sa.Connection], None]


class Change(NamedTuple):
    """A table as it was read, and as it is to be stored."""

    before: TableState
    after: TableState


class _DivergedError(Exception):
    """What is stored does not follow from the state that is in memory."""


class TableStore:
    """Each method blocks until its change is on disk, so the event loop calls it on a thread."""

    def __init__(self, database: sa.Engine) -> None:
        self.database = database

    def create(self, state: TableState, first: Query | None = None) -> TableState:
        """Add a table that has no events yet, and return it as stored.

        `first` runs in the transaction, and may refuse.
        """
        with transaction(self.database) as connection:
            state = _with_players(connection, state, None)
            if first:
                first(connection)
            seats = [
                {"table_id": state.id, "seat": number, **columns}
                for number, columns in enumerate(rows.seat_columns(state))
            ]
            connection.execute(schema.tables.insert().values(**rows.new_table_row(state)))
            connection.execute(schema.seats.insert(), seats)
            announce(connection, *_turns_news(state.id, (h.identity for h in state.holders)))
        return state

    def load(self, table_id: str, known: TableState | None = None) -> TableState:
        """A table with all its events. Those of a `known` state are not read again.

        A restore or a failover can take stored events away. `known` is then of no use.
        """
        with snapshot(self.database) as connection:
            if known:
                with contextlib.suppress(_DivergedError):
                    return read_table(connection, table_id, known)
            return read_table(connection, table_id)

    def save(self, changes: Sequence[Change]) -> list[Change]:
        """Store all changes or none: none if a table is locked, or is no longer as `before`.

        Returns them as stored.
        """
        with transaction(self.database) as connection:
            if any(new.rated and new.match.phase is Phase.OVER for _, new in changes):
                hold_accounts(connection)  # an account's change locks her row before her tables
            changes = [Change(old, _with_players(connection, new, old)) for old, new in changes]
            _write(connection, changes)
        return changes

    def save_elapsed(self, clocks: Sequence[tuple[TableState, float]]) -> None:
        """Store how long each state's clock has run, unless its table has changed or is locked."""
        values = [
            {"table": s.id, "seen": s.revision, "elapsed": elapsed, "elapsed_revision": s.revision}
            for s, elapsed in clocks
        ]
        with transaction(self.database) as connection:
            connection.execute(_UPDATE_ELAPSED, values)

    def revisions(self) -> dict[str, int]:
        """Every table's revision, by its ID."""
        with snapshot(self.database) as connection:
            found = connection.execute(sa.select(schema.tables.c.id, schema.tables.c.revision))
            return {row.id: row.revision for row in found}

    def close(self) -> None:
        """Close every connection."""
        self.database.dispose()


def _with_players(
    connection: sa.Connection, state: TableState, before: TableState | None
) -> TableState:
    """Give each newly taken seat its holder's player, as she is until the transaction ends."""
    for seat, holder in enumerate(state.holders):
        if holder.identity in (None, before and before.holders[seat].identity):
            continue
        hold_accounts(connection)
        player = player_with_device(connection, holder.identity)
        if player is None and holder.player_id is None:
            continue
        if (
            not player
            or player.identity != holder.identity
            or holder.player_id not in (None, player.id)
        ):
            raise ConflictError.of("account_changed")
        if player.barred:
            raise ConflictError.of("opponent_barred")
        state = with_player(state, seat, player.id, player.name).with_holder([seat], bot=player.bot)
    return state


def _write(connection: sa.Connection, changes: list[Change]) -> None:
    tables = [
        {"table": after.id, "seen": before.revision, "events": len(before.events)}
        | dict(rows.changing_columns(after))
        for before, after in changes
    ]
    seats = [
        {"table": after.id, "number": number, **columns}
        for before, after in changes
        if before.holders != after.holders
        for number, columns in enumerate(rows.seat_columns(after))
    ]
    events = [
        row for before, after in changes for row in rows.event_rows(after, len(before.events))
    ]
    if is_shared(connection.engine):
        connection.execute(_LOCK_TABLES, {"ids": [after.id for _, after in changes]})
    if connection.execute(_UPDATE_TABLE, tables).rowcount != len(tables):
        raise StaleError.of("stale")
    if seats:
        connection.execute(_UPDATE_SEAT, seats)
    if events:
        connection.execute(_ADD_EVENT, events)
    for before, after in changes:
        _save_result(connection, before, after)
    announce(connection, *(news for change in changes for news in _news_of(*change)))


def read_table(
    connection: sa.Connection, table_id: str, known: TableState | None = None
) -> TableState:
    """Replay a table's events, or those that follow a `known` state's."""
    table = schema.tables.select().filter_by(id=table_id)
    seats = schema.named_seats.select().filter_by(table_id=table_id).order_by("seat")
    events = schema.events.select().filter_by(table_id=table_id).order_by("sequence")
    last = known.events[-_COMPARED_EVENTS:] if known else ()
    if known:
        events = events.where(schema.events.c.sequence >= len(known.events) - len(last))
    try:
        if (row := connection.execute(table).mappings().first()) is None:
            raise UnknownTableError.of("unknown_table")
        if known and (row["revision"], row["sequence"]) == (known.revision, len(known.events)):
            return known
        seat_rows = connection.execute(seats).mappings().all()
        event_rows = connection.execute(events).mappings().all()
        again = [read_event({"kind": e["kind"], **e["data"]}) for e in event_rows[: len(last)]]
        if tuple(again) != last:
            raise _DivergedError
        return rows.read_state(row, seat_rows, event_rows[len(last) :], known)
    except UnknownTableError:
        raise
    except (ValueError, TypeError) as error:
        if known:
            raise _DivergedError from error
        reason = str(error).partition("\n")[0]
        log.error("Match %s is damaged in the database: %s", table_id, reason)
        raise DamagedTableError.of("damaged_table", table=table_id, reason=reason) from error


def change_seats(
    connection: sa.Connection, which: sa.ColumnElement[bool], **columns: object
) -> list[str]:
    """Set columns of many seats in the caller's transaction, and return their tables' IDs."""
    theirs = sa.select(schema.seats.c.table_id).where(which)
    changed = change_tables(connection, schema.tables.c.id.in_(theirs))
    connection.execute(schema.seats.update().where(which).values(columns))
    return changed


def change_tables(
    connection: sa.Connection, which: sa.ColumnElement[bool], **columns: object
) -> list[str]:
    """Set columns of many tables in the caller's transaction, and return their IDs."""
    tables, seats = schema.tables, schema.seats
    theirs = sa.select(tables.c.id).where(which)
    seated = sa.select(seats.c.identity).where(seats.c.table_id.in_(theirs)).distinct()
    identities = connection.scalars(seated).all()
    announce(connection, *_turns_news(None, identities), *playing.news_for(identities))
    raised = tables.update().where(which).values(**columns)
    raised = raised.values({c: c + 1 for c in tables.c["revision", "elapsed_revision"]})
    changed = connection.execute(raised.returning(tables.c.id, tables.c.revision)).all()
    announce(connection, *(News("table", *row) for row in changed))
    announce(connection, *(News("score", row.id) for row in changed))
    return [row.id for row in changed]


def give_up_seats(connection: sa.Connection, identity: bytes, table_id: str | None = None) -> None:
    """Give up an identity's seats for good: those at one table, or all.

    A table goes once nobody has a seat there, unless ratings follow from its result.
    """
    seats = schema.seats.c
    held = (seats.identity == identity) & (seats.table_id == table_id if table_id else sa.true())
    left_by = sa.case((seats.player_id.is_(None), seats.identity))
    gone = {"identity": None, "left_by": left_by, "recovery_hash": None, "gone": True}
    for left in change_seats(connection, held, **gone):
        if not connection.scalar(_IS_NEEDED, {"table": left}):
            delete_table(connection, left)


def delete_table(connection: sa.Connection, table_id: str) -> None:
    """Remove a table with all that belongs to it, in the caller's transaction."""
    connection.execute(schema.tables.delete().filter_by(id=table_id))
    announce(connection, News("table", table_id), News("score", table_id))


def _news_of(before: TableState, after: TableState) -> Iterator[News]:
    yield News("table", after.id, after.revision)
    is_score = (before.holders, before.match.score) != (after.holders, after.match.score)
    if is_score:
        yield News("score", after.id)
    if playing.may_have_changed(before, after):
        yield from playing.news_for(holder.identity for holder in after.holders)
    is_turn = (before.awaited, before.timed) != (after.awaited, after.timed)
    if is_score or (after.setup.by_link and is_turn):
        yield from _turns_news(after.id, (h.identity for h in before.holders + after.holders))


def _turns_news(table_id: str | None, identities: Iterable[bytes | None]) -> list[News]:
    return [News("turns", identity.hex(), table_id) for identity in set(identities) if identity]


def _save_result(connection: sa.Connection, before: TableState, after: TableState) -> None:
    was_over, is_over = (state.match.phase is Phase.OVER for state in (before, after))
    if is_over and not was_over:
        connection.execute(schema.results.insert(), rows.result_row(after))
        if after.rated:
            count_new(connection)
        ended = {"table_id": after.id, "finished_at": after.played_at}
        connection.execute(schema.study.unreviewed.insert(), ended)
        announce(connection, News("review_queue"))
    elif was_over and not is_over:  # a typed-in die was corrected
        for part in (schema.results, schema.study.unreviewed):
            connection.execute(part.delete().filter_by(table_id=after.id))

"""Transactions whose failures are logged, and raised as `StoreError`s that a player may see."""

import asyncio
import contextlib
import sqlite3
from collections.abc import Callable, Iterator
from typing import TypeVar, TypeVarTuple

import sqlalchemy as sa

from tavla.api.errors import LockedError, StoreError
from tavla.server.common.log import log

Result = TypeVar("Result")
Given = TypeVarTuple("Given")

_LOCK_NOT_AVAILABLE = "55P03"


def is_shared(database: sa.Engine) -> bool:
    """Whether several server processes may use this database, and notify each other through it."""
    return database.dialect.name == "postgresql"


@contextlib.contextmanager
def transaction(database: sa.Engine) -> Iterator[sa.Connection]:
    """A connection for writing, which commits when the block ends, and rolls back if it raises."""
    callbacks: list[Callable[[], None]] = []
    with _reporting_failure(), database.begin() as connection:
        yield connection.execution_options(after_commit=callbacks)
    for callback in callbacks:
        callback()


def after_commit(connection: sa.Connection, callback: Callable[[], None]) -> None:
    """Call back on this thread, once the connection's `transaction` has committed."""
    connection.get_execution_options()["after_commit"].append(callback)


@contextlib.contextmanager
def snapshot(database: sa.Engine) -> Iterator[sa.Connection]:
    """A connection whose reads all see one moment. It neither waits for a write nor delays one."""
    with _reporting_failure(), database.connect() as connection:
        if is_shared(database):
            connection.execution_options(isolation_level="REPEATABLE READ")
        with connection.execution_options(reads_only=True).begin():
            yield connection


async def write(
    database: sa.Engine, work: Callable[[sa.Connection, *Given], Result], *given: *Given
) -> Result:
    """Run `work` in a `transaction` on a thread, so that the event loop does not wait."""
    return await _on_thread(transaction(database), lambda connection: work(connection, *given))


async def read(
    database: sa.Engine, work: Callable[[sa.Connection, *Given], Result], *given: *Given
) -> Result:
    """Run `work` in a `snapshot` on a thread."""
    return await _on_thread(snapshot(database), lambda connection: work(connection, *given))


def lock(connection: sa.Connection, name: bytes, *, shared: bool = False) -> None:
    """Keep transactions that take a lock of this name from overlapping, unless both share it."""
    if is_shared(connection.engine):  # SQLite has one writer anyway
        take = sa.func.pg_advisory_xact_lock_shared if shared else sa.func.pg_advisory_xact_lock
        connection.execute(sa.select(take(int.from_bytes(name))))


def first_line(error: sa.exc.DBAPIError) -> str:
    """The driver's reason for an error. It can name the database's host, port and user."""
    return str(error.orig).partition("\n")[0]


async def _on_thread(
    block: contextlib.AbstractContextManager[sa.Connection], work: Callable[[sa.Connection], Result]
) -> Result:
    def run() -> Result:
        with block as connection:
            return work(connection)

    return await asyncio.to_thread(run)


@contextlib.contextmanager
def _reporting_failure() -> Iterator[None]:
    try:
        yield
    except sa.exc.DBAPIError as error:
        state = getattr(error.orig, "sqlstate", None)
        if state == _LOCK_NOT_AVAILABLE:
            raise LockedError.of("store", reason="the match is locked") from error
        log.error("The database failed: %s", first_line(error))
        if isinstance(error.orig, sqlite3.Error):
            raise StoreError.of("store", reason=first_line(error)) from error
        reason = type(error.orig).__name__ if state else "it does not answer"
        raise StoreError.of("store", reason=reason) from error
    except sa.exc.TimeoutError as error:
        log.error("All connections to the database are busy")
        raise StoreError.of("store", reason="all its connections are busy") from error

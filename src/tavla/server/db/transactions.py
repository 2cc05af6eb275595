"""Transactions whose failures are `StoreError`s."""

import contextlib
from collections.abc import Iterator

import sqlalchemy as sa

from tavla.server.common.errors import StoreError


def is_shared(database: sa.Engine) -> bool:
    """Whether several server processes may use this database, and notify each other through it."""
    return database.dialect.name == "postgresql"


def for_snapshots(database: sa.Engine) -> sa.Engine:
    """The same database, where all reads of a transaction see one moment. SQLite's always do."""
    if is_shared(database):
        return database.execution_options(isolation_level="REPEATABLE READ")
    return database


@contextlib.contextmanager
def transaction(database: sa.Engine) -> Iterator[sa.Connection]:
    """A connection that commits when the block ends, and rolls back if it raises."""
    try:
        with database.begin() as connection:
            yield connection
    except sa.exc.DBAPIError as error:
        raise StoreError.of("store", reason=str(error.orig).partition("\n")[0]) from error
    except sa.exc.TimeoutError as error:
        raise StoreError.of("store", reason="all its connections are busy") from error

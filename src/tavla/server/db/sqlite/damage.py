"""Finding damage in an SQLite file, and no longer using a file that has any."""

import contextlib
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from tavla.api.errors import StoreError
from tavla.installation import tavla_command
from tavla.server.common.log import log
from tavla.server.db.sqlite.files import is_error

# Checking every page of a larger file first would make each start slow.
_SMALL_BYTES = 16 * 2**20
_CHECK = "PRAGMA integrity_check(1)"
_CORRUPT = "SQLITE_CORRUPT"


def check_pages(database: sa.Engine, path: Path) -> None:
    """Read the whole database, and refuse it if it is damaged."""
    with database.connect() as connection:
        finding = connection.exec_driver_sql(_CHECK).scalar()
    if finding != "ok":
        raise _damaged(path, str(finding))


def check_if_small(database: sa.Engine, path: Path) -> None:
    """The same, unless it would take long."""
    if _is_small(path):
        check_pages(database, path)


@contextlib.contextmanager
def checking_if_large(database: sa.Engine) -> Iterator[None]:
    """Check on a thread what `check_if_small` has left, until that is done or the block ends."""
    if database.dialect.name != "sqlite" or _is_small(Path(str(database.url.database))):
        yield
        return
    with contextlib.closing(database.raw_connection()) as pooled:
        connection: Any = pooled.driver_connection
        thread = threading.Thread(target=_check, args=(database, connection), name="tavla-check")
        thread.start()
        try:
            yield
        finally:
            while thread.is_alive():  # an interruption before the query has begun is lost
                connection.interrupt()
                thread.join(0.01)


def stop_at_damage(database: sa.Engine) -> None:
    """Once a query or the check has met damage, refuse all others: a write could spread it."""

    def note(context: sa.engine.ExceptionContext) -> None:
        if is_error(context.original_exception, _CORRUPT):
            _stop_using(database, str(context.original_exception))

    def refuse(*_: object) -> None:
        if database.get_execution_options().get("damaged"):
            raise StoreError.of("store", reason="it is damaged")

    sa.event.listen(database, "handle_error", note)
    sa.event.listen(database, "begin", refuse, insert=True)


@contextlib.contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    """Say what to do, if a query meets damage."""
    try:
        yield
    except sa.exc.DBAPIError as error:
        if is_error(error, _CORRUPT):
            raise _damaged(path, str(error.orig)) from error
        raise


def _is_small(path: Path) -> bool:
    return path.stat().st_size <= _SMALL_BYTES


def _check(database: sa.Engine, connection: sqlite3.Connection) -> None:
    try:
        [(finding,)] = connection.execute(_CHECK)
    except sqlite3.Error as error:
        if is_error(error, _CORRUPT):
            _stop_using(database, str(error))
        elif not is_error(error, "SQLITE_INTERRUPT"):
            log.error("The database could not be checked: %s", error)
    else:
        if finding != "ok":
            _stop_using(database, finding)


def _stop_using(database: sa.Engine, finding: str) -> None:
    database.update_execution_options(damaged=True)
    path, detail, command = database.url.database, _detail(finding), tavla_command("restore")
    log.error("%s is damaged (%s), and no longer used: see `%s`", path, detail, command)


def _damaged(path: Path, finding: str) -> StoreError:
    return StoreError(
        f"the database {path} is damaged, and was left as it is ({_detail(finding)}); "
        f"`{tavla_command('restore')}` puts a sound backup in place"
    )


def _detail(finding: str) -> str:
    return finding.splitlines()[-1]

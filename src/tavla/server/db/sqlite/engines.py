"""Connections to an SQLite file."""

import contextlib
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from tavla.api.errors import StoreError
from tavla.server.db.sqlite.damage import reporting_damage
from tavla.server.db.sqlite.files import beside, refuse_lone_wal, uri_of


def connect(path: Path, option: str = "mode=rw") -> sqlite3.Connection:
    """A connection to an existing file, which has not read it yet."""
    uri = uri_of(path.resolve(), option)
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def engine_for(
    path: Path, option: str = "mode=rw", only: sqlite3.Connection | None = None
) -> sa.Engine:
    """A pool of such connections, or of `only` this one."""

    def configured() -> sqlite3.Connection:
        connection = only or connect(path, option)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        return connection

    # The driver would run schema changes outside any transaction, and a kill could split one.
    def begin(connection: sa.Connection) -> None:
        reads_only = connection.get_execution_options().get("reads_only")
        connection.exec_driver_sql("BEGIN" if reads_only else "BEGIN IMMEDIATE")

    database = sa.create_engine(sa.URL.create("sqlite", database=str(path)), creator=configured)
    sa.event.listen(database, "begin", begin)
    return database


@contextlib.contextmanager
def unchanging(path: Path) -> Iterator[sa.Engine]:
    """Connections that change neither the file nor its `-wal`, and leave no new `-wal`."""
    refuse_lone_wal(path)
    if not path.exists():
        raise StoreError(f"there is no database at {path}")
    wal = beside(path, "-wal")
    writable = os.access(path, os.W_OK) and os.access(wal.parent, os.W_OK)
    with contextlib.ExitStack() as stack:
        if not wal.exists():
            database = engine_for(path, "mode=rw" if writable else "immutable=1")
        else:
            readable = path
            # Without a -shm file nobody has the database open, and SQLite would have to make one.
            if not (writable or beside(path, "-shm").exists()):
                folder = stack.enter_context(tempfile.TemporaryDirectory())
                readable = shutil.copyfile(path, Path(folder, "copy"))
                shutil.copyfile(wal, beside(readable, "-wal"))
            # On closing, a connection that may write would merge the -wal into the file.
            database = engine_for(readable, "mode=ro")
        stack.callback(database.dispose)
        with reporting_damage(path):
            yield database.execution_options(reads_only=True)

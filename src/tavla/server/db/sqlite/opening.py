"""Opening an SQLite file. Nothing is written to it until it has been read and found sound."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from tavla.server.common.log import log
from tavla.server.db.migrate import OLDER_SERVER, Schema, migrate, schema_of
from tavla.server.db.sqlite.copies import check_copy, temporary_copy
from tavla.server.db.sqlite.damage import check_if_small, stop_at_damage
from tavla.server.db.sqlite.engines import engine_for, unchanging
from tavla.server.db.sqlite.files import new_name_beside, refuse_lone_wal, reporting
from tavla.server.db.sqlite.locks import sole_use


def open_file(path: Path, *, create: bool) -> sa.Engine:
    """Open and migrate a file. A new one is readable by its owner only."""
    with reporting(f"cannot open the database {path}"):
        if create and not path.exists():
            refuse_lone_wal(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
        with unchanging(path) as reader:
            check_if_small(reader, path)
            schema = schema_in(reader, path, may_be_empty=create)
        if schema is Schema.OLDER:
            _upgrade(path)
        database = engine_for(path)
        if schema is Schema.EMPTY:
            _migrate(database)
        with database.connect() as connection:
            cursor = connection.connection.cursor()
            cursor.execute("PRAGMA journal_mode = WAL").fetchall()
            cursor.execute("SELECT 1 FROM tables LIMIT 1").fetchall()  # takes the file's lock
    stop_at_damage(database)
    return database


@contextlib.contextmanager
def reading_file(path: Path) -> Iterator[sa.Engine]:
    """A file to read, which stays as it is. One of an older Tavla is read from a migrated copy."""
    with contextlib.ExitStack() as stack:
        with reporting(f"cannot open the database {path}"):
            database = stack.enter_context(unchanging(path))
            check_if_small(database, path)
            if schema_in(database, path) is Schema.OLDER:
                database = engine_for(stack.enter_context(temporary_copy(database)))
                stack.callback(database.dispose)
                _migrate(database)
                database = database.execution_options(reads_only=True)
        yield database


def schema_in(database: sa.Engine, path: Path, *, may_be_empty: bool = False) -> Schema:
    """How far a file is migrated. One that is not this Tavla's to use is refused."""
    with database.connect() as connection:
        return schema_of(connection, str(path), may_be_empty=may_be_empty)


def _upgrade(path: Path) -> None:
    """Keep a checked copy and migrate, with every other connection shut out."""
    with reporting(f"cannot upgrade the database {path}"), sole_use(path, OLDER_SERVER) as only:
        database, kept = engine_for(path, only=only), new_name_beside(path, "before-upgrade")
        log.info("Upgrading the database. A copy of it as it was is kept in %s", kept)
        with temporary_copy(database, kept.parent) as copy:
            check_copy(copy, path)
            copy.rename(kept)
        try:
            _migrate(database)
        except Exception:
            kept.unlink()  # nothing has changed, and a copy for each attempt would fill the disk
            raise


def _migrate(database: sa.Engine) -> None:
    with database.begin() as connection:
        migrate(connection)

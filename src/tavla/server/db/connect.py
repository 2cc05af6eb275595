"""Opening the database, and bringing its schema up to date."""

import sqlite3
from pathlib import Path

import alembic.command
import alembic.config
import alembic.util
import sqlalchemy as sa

from tavla.server.common.errors import StoreError
from tavla.server.db import postgres

_MIGRATION_LOCK = int.from_bytes(b"tavla")


def open_database(location: str, *, create: bool = True) -> sa.Engine:
    """Open a URL or a path, and migrate it. Another program's database is refused unchanged."""
    if location.partition("://")[0] in postgres.SCHEMES and "://" in location:
        return _open_postgres(location, create=create)
    return _open_sqlite(_sqlite_path(location), create=create)


def _open_postgres(location: str, *, create: bool) -> sa.Engine:
    database = postgres.engine_at(location)
    name = postgres.name_of(database)
    try:
        with database.begin() as connection:
            # Several server processes may start at once, and only one may migrate.
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            if not create and not sa.inspect(connection).get_table_names():
                raise StoreError(f"the database {name} is empty")
            _migrate(connection, name)
    except sa.exc.DBAPIError as error:
        reason = str(error.orig).partition("\n")[0]
        raise StoreError(f"cannot open the database {name}: {reason}") from error
    return database


def _open_sqlite(path: Path, *, create: bool) -> sa.Engine:
    if not create and not path.exists():
        raise StoreError(f"there is no database at {path}")
    database = sa.create_engine(sa.URL.create("sqlite", database=str(path)))
    sa.event.listen(database, "connect", _configure)
    # The driver would run schema changes outside any transaction, and a kill could split one.
    sa.event.listen(database, "begin", _begin)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with database.begin() as connection:
            _check_pages(connection, path)
            _migrate(connection, str(path))
        with database.connect() as connection:
            connection.connection.cursor().execute("PRAGMA journal_mode = WAL")
    except (OSError, sa.exc.DBAPIError, sqlite3.Error) as error:
        reason = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
        raise StoreError(f"cannot open the database {path}: {reason}") from error
    return database


def _sqlite_path(location: str) -> Path:
    if "://" not in location:
        return Path(location).expanduser()
    scheme, _, path = location.partition(":///")
    if scheme not in ("sqlite", "sqlite+pysqlite") or path in ("", ":memory:"):
        raise StoreError(
            "the database must be a file's path, or a URL like sqlite:///tavla.db "
            "or postgresql://host/name"
        )
    return Path(path)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


def _begin(connection: sa.Connection) -> None:
    reads_only = connection.get_execution_options().get("reads_only")
    connection.exec_driver_sql("BEGIN" if reads_only else "BEGIN IMMEDIATE")


def _check_pages(connection: sa.Connection, path: Path) -> None:
    if (finding := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()) != "ok":
        detail = str(finding).splitlines()[-1]
        raise StoreError(f"the database {path} is damaged, and was left as it is: {detail}")


def _migrate(connection: sa.Connection, name: str) -> None:
    names = sa.inspect(connection).get_table_names()
    if names and "alembic_version" not in names:
        raise StoreError(f"{name} is another program's database")
    config = alembic.config.Config(attributes={"connection": connection})
    config.set_main_option("script_location", "tavla.server.db:migrations")
    try:
        alembic.command.upgrade(config, "head")
    except alembic.util.CommandError as error:
        raise StoreError(f"{name} was written by a newer Tavla, or another program") from error

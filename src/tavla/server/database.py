"""Opening the database, and bringing its schema up to date."""

import sqlite3
from pathlib import Path

import alembic.command
import alembic.config
import alembic.util
import platformdirs
import sqlalchemy as sa

from tavla.server.errors import StoreError


def default_database() -> str:
    """A file in the platform's data folder."""
    return str(platformdirs.user_data_path("tavla", appauthor=False) / "tavla.sqlite3")


def open_database(location: str, *, create: bool = True) -> sa.Engine:
    """Open a `sqlite:///` URL or a path. A file that is not ours is left as it is."""
    path = _sqlite_path(location)
    if not create and not path.exists():
        raise StoreError(f"there is no database at {path}")
    database = sa.create_engine(sa.URL.create("sqlite", database=str(path)))
    sa.event.listen(database, "connect", _configure)
    # The driver would run schema changes outside any transaction, and a kill could split one.
    sa.event.listen(database, "begin", lambda begun: begun.exec_driver_sql("BEGIN IMMEDIATE"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with database.begin() as connection:
            _migrate(connection, path)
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
        raise StoreError("the database must be a file's path, or a URL like sqlite:///tavla.db")
    return Path(path)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


def _migrate(connection: sa.Connection, path: Path) -> None:
    if (finding := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()) != "ok":
        detail = str(finding).splitlines()[-1]
        raise StoreError(f"the database {path} is damaged, and was left as it is: {detail}")
    names = sa.inspect(connection).get_table_names()
    if names and "alembic_version" not in names:
        raise StoreError(f"{path} is another program's database")
    config = alembic.config.Config(attributes={"connection": connection})
    config.set_main_option("script_location", "tavla.server:migrations")
    try:
        alembic.command.upgrade(config, "head")
    except alembic.util.CommandError as error:
        raise StoreError(f"{path} was written by a newer Tavla, or another program") from error

"""Opening a PostgreSQL database."""

import contextlib
import datetime
import itertools
import re
from typing import Any

import sqlalchemy as sa

import tavla
from tavla.api.errors import StoreError
from tavla.extras import require_extra
from tavla.server.common.log import log
from tavla.server.db.migrate import OLDER_SERVER, Schema, migrate, schema_of
from tavla.server.db.transactions import first_line, lock

_SCHEME = re.compile(r"(postgresql|postgres|postgresql\+psycopg)://")
# libpq would take the rest of a password with a bare `/` or `@` for a host or a name, and show it.
_STRAY_AT = re.compile(r"[^@/]*[@/][^?]*@")
_MIGRATION_LOCK = b"tavla"

# Without these, a query to a machine that has gone down would wait for hours.
_CONNECTION_DEFAULTS = {
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
    "client_encoding": "utf8",
    "fallback_application_name": f"tavla {tavla.__version__}",
}
# The last one frees the locks of a server process that has frozen.
_TIMEOUTS = """
    SET lock_timeout = '1s';
    SET statement_timeout = '10s';
    SET idle_in_transaction_session_timeout = '15s'
"""
_MIGRATION_TIMEOUTS = "SET LOCAL lock_timeout = '60s'; SET LOCAL statement_timeout = 0"
# Not PostgreSQL's own workers, which have no user, nor this version's, which wait to migrate too.
_OTHER_SESSIONS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND usesysid IS NOT NULL
    AND application_name <> %(name)s
"""


def is_url(location: str) -> bool:
    """Whether a location names a PostgreSQL database."""
    return _SCHEME.match(location) is not None


def open_url(location: str, *, create: bool) -> sa.Engine:
    """Open and migrate a database. Its connections are replaced after it has restarted.

    One that is in use is not migrated, since an older server would misread what this one stores.
    """
    options = _read_url(location)
    database = sa.create_engine(
        "postgresql+psycopg://",
        connect_args=_CONNECTION_DEFAULTS | options,
        pool_pre_ping=True,
        hide_parameters=True,
    )
    sa.event.listen(database, "connect", _set_timeouts)
    name = " ".join(f"{key}={options[key]}" for key in ("host", "port", "dbname") if key in options)
    try:
        with database.begin() as connection:
            connection.exec_driver_sql(_MIGRATION_TIMEOUTS)
            # Several server processes may start at once, and only one may migrate.
            lock(connection, _MIGRATION_LOCK)
            schema = schema_of(connection, f"({name})", may_be_empty=create)
            if schema is Schema.OLDER:
                own = {"name": _CONNECTION_DEFAULTS["fallback_application_name"]}
                if connection.exec_driver_sql(_OTHER_SESSIONS, own).scalar():
                    raise StoreError(f"the database ({name}) is in use: {OLDER_SERVER}")
                _keep_copy(connection)
            if schema is not Schema.CURRENT:
                migrate(connection)
    except sa.exc.DBAPIError as error:
        raise StoreError(f"cannot open the database ({name}): {first_line(error)}") from error
    return database


def _keep_copy(connection: sa.Connection) -> None:
    """Copy every table into a new schema, in the migration's transaction."""
    inspector = sa.inspect(connection)
    names = (f"before_upgrade_{datetime.date.today():%Y_%m_%d}_{n}" for n in itertools.count(1))
    kept = next(name for name in names if not inspector.has_schema(name))
    log.info("Upgrading the database. A copy of it as it was is kept in the schema %s", kept)
    connection.exec_driver_sql(f"CREATE SCHEMA {kept}")
    for table in map(connection.dialect.identifier_preparer.quote, inspector.get_table_names()):
        connection.exec_driver_sql(f"CREATE TABLE {kept}.{table} AS TABLE {table}")


def _read_url(location: str) -> dict[str, Any]:
    """The options in a URL, as libpq reads them."""
    require_extra("postgres")
    import psycopg

    if not _STRAY_AT.match(rest := location.partition("://")[2]):
        with contextlib.suppress(psycopg.Error, UnicodeError):  # their text can hold the password
            return psycopg.conninfo.conninfo_to_dict(f"postgresql://{rest}")
    raise StoreError(
        "cannot read the URL: write postgresql://user@host:5432/name, and keep the password in "
        "PGPASSWORD, or write its /, @ and % as %2F, %40 and %25"
    )


def _set_timeouts(connection: Any, _record: object) -> None:
    connection.execute(_TIMEOUTS)
    connection.commit()

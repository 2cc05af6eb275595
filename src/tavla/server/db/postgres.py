"""Opening a PostgreSQL database."""

import re
from typing import Any
from urllib.parse import quote, unquote

import sqlalchemy as sa

from tavla.extras import require_extra
from tavla.server.common.errors import StoreError
from tavla.server.db.migrate import is_up_to_date, migrate
from tavla.server.db.transactions import first_line, lock

_SCHEME = re.compile(r"(postgresql|postgres|postgresql\+psycopg)://")
_PASSWORD = re.compile(r"^([^:/@]*:)([^@]*)@")
_MIGRATION_LOCK = b"tavla"

# Without these, a query to a machine that has gone down would wait for hours.
_CONNECTION_DEFAULTS = {
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
    "client_encoding": "utf8",
}
# The last one frees the locks of a server process that has frozen.
_TIMEOUTS = """
    SET lock_timeout = '1s';
    SET statement_timeout = '10s';
    SET idle_in_transaction_session_timeout = '15s'
"""
_MIGRATION_TIMEOUTS = "SET LOCAL lock_timeout = '60s'; SET LOCAL statement_timeout = 0"


def is_url(location: str) -> bool:
    """Whether a location names a PostgreSQL database."""
    return _SCHEME.match(location) is not None


def open_url(location: str, *, create: bool) -> sa.Engine:
    """Open and migrate a database. Its connections are replaced after it has restarted."""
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
            if not is_up_to_date(connection, f"({name})", may_be_empty=create):
                migrate(connection)
    except sa.exc.DBAPIError as error:
        raise StoreError(f"cannot open the database ({name}): {first_line(error)}") from error
    return database


def _read_url(location: str) -> dict[str, Any]:
    """The options in a URL, as libpq reads them; but a password may have a bare `/` or `%`."""
    require_extra("postgres")
    import psycopg

    rest = location.partition("://")[2]
    rest = _PASSWORD.sub(lambda found: f"{found[1]}{quote(unquote(found[2]), safe='')}@", rest)
    try:
        return psycopg.conninfo.conninfo_to_dict(f"postgresql://{rest}")
    except (psycopg.Error, UnicodeError):  # its message could show the password
        raise StoreError("cannot read the URL: write postgresql://user@host:5432/name") from None


def _set_timeouts(connection: Any, _record: object) -> None:
    connection.execute(_TIMEOUTS)
    connection.commit()

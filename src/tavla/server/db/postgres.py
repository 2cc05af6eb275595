"""Connecting to PostgreSQL."""

import sqlalchemy as sa

from tavla.extras import require_extra
from tavla.server.common.errors import StoreError

SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")

# Without these, a query to a machine that has gone down would wait for hours.
_TIMEOUTS = {
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}


def engine_at(location: str) -> sa.Engine:
    """An engine that replaces its connections after the database has restarted."""
    require_extra("postgres")
    try:
        url = sa.make_url(location).set(drivername="postgresql+psycopg")
    except (ValueError, sa.exc.ArgumentError):
        raise StoreError("cannot read the URL: write postgresql://user@host:5432/name") from None
    url = url.set(query=_TIMEOUTS | {"client_encoding": "utf8"} | dict(url.query))
    return sa.create_engine(url, pool_pre_ping=True, hide_parameters=True)


def name_of(database: sa.Engine) -> str:
    """The URL for a message, without a password."""
    return database.url.set(drivername="postgresql", query={}).render_as_string()

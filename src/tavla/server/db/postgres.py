"""PostgreSQL: connecting to it, and hearing what other processes notify."""

import threading
from collections.abc import Callable

import sqlalchemy as sa

from tavla.extras import require_extra
from tavla.server.errors import StoreError

CHANNEL = "tavla"
SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")

_RETRY_SECONDS = 0.5
# Without these, a database whose machine has vanished would be waited for for hours.
_PATIENCE = {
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
    url = url.set(query=_PATIENCE | {"client_encoding": "utf8"} | dict(url.query))
    return sa.create_engine(url, pool_pre_ping=True, hide_parameters=True)


def name_of(database: sa.Engine) -> str:
    """The URL for a message, without a password."""
    return database.url.set(drivername="postgresql", query={}).render_as_string()


class NotificationListener(threading.Thread):
    """Listens on a connection of its own. Its callbacks run on its thread.

    What is notified while it is cut off is lost, so `on_contact` says each time that it has
    failed to connect, and that it has succeeded.
    """

    def __init__(
        self,
        database: sa.Engine,
        on_message: Callable[[str], None],
        on_contact: Callable[[bool], None],
    ) -> None:
        super().__init__(name="tavla-receiver", daemon=True)
        self.stopping = threading.Event()
        self._options = database.dialect.create_connect_args(database.url)[1]
        self._on_message, self._on_contact = on_message, on_contact

    def run(self) -> None:
        """Listen until `stopping` is set."""
        import psycopg

        while not self.stopping.is_set():
            try:
                with psycopg.connect(**self._options, autocommit=True) as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    self._on_contact(True)
                    while not self.stopping.is_set():
                        for notice in connection.notifies(timeout=_RETRY_SECONDS):
                            self._on_message(notice.payload)
            except psycopg.Error:
                self._on_contact(False)
                self.stopping.wait(_RETRY_SECONDS)

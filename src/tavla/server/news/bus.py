"""Messages between the server processes that share one PostgreSQL, by LISTEN and NOTIFY."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import Any

import sqlalchemy as sa

from tavla.server.common.log import log
from tavla.server.db.transactions import transaction

_RETRY_SECONDS = 0.5
_NOTIFY = sa.text("SELECT pg_notify(:topic, m) FROM unnest(CAST(:messages AS text[])) AS m")


class Bus:
    """One topic. Every listening process gets each message, the sender too."""

    def __init__(self, database: sa.Engine, topic: str) -> None:
        self._database, self._topic = database, topic

    def publish(self, messages: list[str]) -> None:
        """Send messages now. This blocks."""
        with transaction(self._database) as connection:
            self.publish_on_commit(connection, messages)

    def publish_on_commit(self, connection: sa.Connection, messages: list[str]) -> None:
        """Send messages if and when the connection's transaction commits."""
        connection.execute(_NOTIFY, {"topic": self._topic, "messages": messages})

    @contextlib.contextmanager
    def listening(
        self, on_message: Callable[[str], None], on_connection: Callable[[bool], None]
    ) -> Iterator[None]:
        """Call back on the running event loop until the block ends.

        Messages are lost while the database cannot be reached, so `on_connection` is told of each
        attempt to connect, and whether it succeeded.
        """
        loop, stopping = asyncio.get_running_loop(), threading.Event()

        def on_loop(callback: Callable[[Any], None], argument: object) -> None:
            with contextlib.suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(callback, argument)

        def listen() -> None:
            import psycopg

            was_connected = True
            while not stopping.is_set():
                try:
                    with self._own_connection() as connection:
                        connection.execute(f"LISTEN {self._topic}")
                        if not was_connected:
                            log.info("The database answers again")
                        on_loop(on_connection, was_connected := True)
                        while not stopping.is_set():
                            for notice in connection.notifies(timeout=_RETRY_SECONDS):
                                on_loop(on_message, notice.payload)
                except (psycopg.Error, sa.exc.SQLAlchemyError) as error:
                    log.error("The database does not answer: %s", str(error).partition("\n")[0])
                    on_loop(on_connection, was_connected := False)
                    stopping.wait(_RETRY_SECONDS)

        threading.Thread(target=listen, name=f"{self._topic}-listener", daemon=True).start()
        try:
            yield
        finally:
            stopping.set()

    def _own_connection(self) -> Any:
        """A psycopg connection that is taken out of the pool for good."""
        pooled = self._database.raw_connection()
        connection: Any = pooled.driver_connection
        pooled.detach()
        connection.autocommit = True
        return connection

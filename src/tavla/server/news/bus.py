"""The one way in which news of a change travels, within a process and between processes.

A change announces itself in its transaction. This process's listeners hear of it after the
commit, and on PostgreSQL so do the other processes', by LISTEN and NOTIFY.
"""

import asyncio
import contextlib
import functools
import json
import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from tavla.server.common.log import log
from tavla.server.db.transactions import after_commit, is_shared, write

Topic = Literal[
    "table",  # by table, with its new revision, or None once it is deleted
    "score",  # by table: its seats or its score
    "talk",  # by table, with the seat that is not to hear of it, if any
    "presence",  # by table: another process's report of who is there
    "turns",  # by identity, with the table: her list of matches, or whose turn it is in one
    "account",  # by identity: her name, her devices, or whether she is barred
    "blocks",  # by identity: the players whom she has blocked
    "push",  # by identity: her subscriptions to notifications
    "study",  # by identity: her reviews
    "review",  # by review
    "review_queue",
    "tournament",  # by tournament
    "season",  # by season
    "pairings",  # by player: her unplayed matches in tournaments
    "recount",  # of the ratings: one is ordered
    "lobby",  # its offers, or its players' ratings
    "offers",  # by identity: one that she has made, or a challenge to her
    "looking",  # by identity: whether she is connected, or has a visible page
    "playing",  # by identity: she may have sat down, or begun or ended a live match
    "access",  # the addresses at which this process can be reached
    "engine",  # it has become ready
    "outage",  # the database does not answer, or has just come back
]

_CHANNEL = "tavla_news"
_NOTIFY = sa.text(f"SELECT pg_notify('{_CHANNEL}', m) FROM unnest(CAST(:notices AS text[])) AS m")
_NEWS_A_NOTICE = 20  # PostgreSQL allows a notice 8,000 bytes
_RETRY_SECONDS = 0.5


class News(NamedTuple):
    """That something has changed; without an `id`, anything of its topic may have.

    An identity's `id` is its hex. `detail` is JSON of at most 200 bytes.
    """

    topic: Topic
    id: str | None = None
    detail: Any = None


Listener = Callable[[News], object]


def announce(connection: sa.Connection, *news: News) -> None:
    """Tell every process, if and when the connection's transaction commits."""
    bus: Bus | None = connection.get_execution_options().get("bus")  # a command has none
    _notify(connection, bus.process if bus else None, news)
    if bus:
        after_commit(connection, functools.partial(bus.tell_here, *news))


class Bus:
    """One for each server process. Listeners are called on its event loop."""

    def __init__(self, database: sa.Engine) -> None:
        self.process = secrets.token_hex(8)
        self.is_cut_off = False  # from the other processes, whose news is then lost
        self._database = database
        self._listeners: dict[Topic, dict[str | None, list[Listener]]] = {}
        database.update_execution_options(bus=self)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Deliver news during the block."""
        self._loop, stopping = asyncio.get_running_loop(), threading.Event()
        if is_shared(self._database):
            threading.Thread(target=self._receive, args=[stopping], daemon=True).start()
        try:
            yield
        finally:
            stopping.set()

    @contextlib.contextmanager
    def listening(self, topic: Topic, about: str | None, listener: Listener) -> Iterator[None]:
        """Pass on a topic's news during the block: that about one ID, or with None all of it."""
        by_id = self._listeners.setdefault(topic, {})
        by_id.setdefault(about, []).append(listener)
        try:
            yield
        finally:
            by_id[about].remove(listener)
            if not by_id[about]:
                del by_id[about]

    @contextlib.contextmanager
    def hearing(self, listener: Listener, *topics: Topic) -> Iterator[None]:
        """Pass on all news of these topics during the block."""
        with contextlib.ExitStack() as stack:
            for topic in topics:
                stack.enter_context(self.listening(topic, None, listener))
            yield

    @contextlib.contextmanager
    def waking(self, *topics: Topic) -> Iterator[asyncio.Event]:
        """An event that all news of these topics sets during the block."""
        news = asyncio.Event()
        with self.hearing(lambda _: news.set(), *topics):
            yield news

    def followed(self, topic: Topic) -> list[str]:
        """The IDs about which somebody listens in this process."""
        return list(filter(None, self._listeners.get(topic, ())))

    def tell_here(self, *news: News) -> None:
        """Tell this process alone. Any thread may."""
        with contextlib.suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._deliver, news)

    async def tell_others(self, *news: News) -> None:
        """Tell the other processes of something that is not stored."""
        await write(self._database, _notify, self.process, news)

    def _deliver(self, all_news: Sequence[News]) -> None:
        for news in all_news:
            by_id = self._listeners.get(news.topic, {})
            for about in list(by_id) if news.id is None else (None, news.id):
                for listener in list(by_id.get(about, ())):
                    listener(news)

    def _receive(self, stopping: threading.Event) -> None:
        """Notices are lost while there is no connection, so after one anything may have changed."""
        import psycopg

        while not stopping.is_set():
            try:
                with self._own_connection() as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    if self.is_cut_off:
                        log.info("The database answers again")
                    self.is_cut_off = False
                    self.tell_here(*map(News, list(self._listeners)))
                    while not stopping.is_set():
                        for notice in connection.notifies(timeout=_RETRY_SECONDS):
                            self._take(notice.payload)
            except (psycopg.Error, sa.exc.SQLAlchemyError) as error:
                log.error("The database does not answer: %s", str(error).partition("\n")[0])
                self.is_cut_off = True
                self.tell_here(News("outage"))
                stopping.wait(_RETRY_SECONDS)

    def _take(self, payload: str) -> None:
        with contextlib.suppress(ValueError, TypeError, KeyError):  # another program's notice
            if (notice := json.loads(payload))["process"] != self.process:
                self.tell_here(*(News(**news) for news in notice["news"]))

    def _own_connection(self) -> Any:
        """A psycopg connection that is taken out of the pool for good."""
        pooled = self._database.raw_connection()
        connection: Any = pooled.driver_connection
        pooled.detach()
        connection.autocommit = True
        return connection


def _notify(connection: sa.Connection, process: str | None, news: Sequence[News]) -> None:
    if news and is_shared(connection.engine):
        parts = (news[i : i + _NEWS_A_NOTICE] for i in range(0, len(news), _NEWS_A_NOTICE))
        notices = ({"process": process, "news": [one._asdict() for one in part]} for part in parts)
        connection.execute(_NOTIFY, {"notices": list(map(json.dumps, notices))})

"""Several processes on one PostgreSQL, which keep each other's tables up to date.

The store alone decides what happens, by its revisions. Messages only make the others look sooner,
and tell them who is connected and how long a clock has run.
"""

import asyncio
import contextlib
import functools
import secrets
import weakref
from collections.abc import AsyncIterator, Callable, Mapping
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from tavla.rules.state import PLAYERS
from tavla.server.db.postgres import NotificationListener
from tavla.server.errors import StoreError, UnknownTableError
from tavla.server.tables.autoplay import Autoplay
from tavla.server.tables.live import LiveTable
from tavla.server.tables.model.clock import TICK_SECONDS, Uptime
from tavla.server.tables.presence import HEARTBEAT_SECONDS, Presence
from tavla.server.tables.store import TableChanged, TableStore

# The process that stored a change plays the computer's answer. Others step in if it does not.
_TAKE_OVER_SECONDS = 2.0


class TableStatus(NamedTuple):
    """What a process says about a table that it has in memory."""

    table: str
    revision: int
    process: str
    company: Presence
    lately: list[int]  # the seats that it has seen since its last word
    elapsed: float  # since that revision


_MESSAGE: TypeAdapter[TableStatus | TableChanged] = TypeAdapter(TableStatus | TableChanged)


class TableSync:
    """One process's ear and mouth."""

    def __init__(
        self,
        store: TableStore,
        tables: Mapping[str, LiveTable],
        autoplay: Autoplay,
        uptime: Uptime,
        on_deleted: Callable[[LiveTable], None],
    ) -> None:
        self._store, self._tables, self._autoplay = store, tables, autoplay
        self._uptime, self._on_deleted = uptime, on_deleted
        self._name = secrets.token_hex(8)
        self._said: weakref.WeakKeyDictionary[LiveTable, tuple[Presence, float]]
        self._said = weakref.WeakKeyDictionary()
        self._tasks: set[asyncio.Task[None]] = set()

    @contextlib.asynccontextmanager
    async def joined(self) -> AsyncIterator[None]:
        """Listen and speak."""
        loop = asyncio.get_running_loop()

        def on_loop(callback: Callable[[Any], None], argument: object) -> None:
            with contextlib.suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(callback, argument)

        callbacks = (functools.partial(on_loop, call) for call in (self._hear, self._contact))
        receiver = NotificationListener(self._store.database, *callbacks)
        receiver.start()
        speaking = asyncio.create_task(self._speak())
        yield
        receiver.stopping.set()
        for task in (speaking, *self._tasks):
            task.cancel()

    def _contact(self, connected: bool) -> None:
        """Nobody can move while the database is away, so that time counts against nobody."""
        self._said.clear()
        for table in self._tables.values():
            table.forgive_downtime()
            if connected:
                self._follow(table, None)

    def _hear(self, payload: str) -> None:
        try:
            message = _MESSAGE.validate_json(payload)
        except ValidationError:
            return  # another program's, or another version's
        if (table := self._tables.get(message.table)) is None:
            return
        if message.revision is None or message.revision > table.state.revision:
            self._follow(table, message.revision)
        if isinstance(message, TableStatus) and message.process != self._name:
            if not table.presence.knows(message.process):
                self._said.pop(table, None)  # a newcomer has not heard us either
            table.presence.see(message.lately)
            news = table.presence.hear(message.process, message.company)
            if table.adopt_elapsed(message.revision, message.elapsed) or news:
                table.tell_all()

    def _follow(self, table: LiveTable, revision: int | None) -> None:
        async def follow() -> None:
            try:
                await table.refresh(revision)
            except UnknownTableError:
                return self._on_deleted(table)
            except StoreError as error:
                return table.report(error)
            await asyncio.sleep(_TAKE_OVER_SECONDS)
            if table.elapsed >= _TAKE_OVER_SECONDS / 2:
                self._autoplay.attend(table)
            return None

        self._tasks.add(task := asyncio.create_task(follow()))
        task.add_done_callback(self._tasks.discard)

    async def _speak(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            words = [word for table in self._tables.values() if (word := self._word_on(table))]
            if words:
                with contextlib.suppress(StoreError):  # all is said again once contact is back
                    await asyncio.to_thread(
                        self._store.notify, [to_json(w).decode() for w in words]
                    )

    def _word_on(self, table: LiveTable) -> TableStatus | None:
        """If there is news, or it is time for a heartbeat."""
        now, company = self._uptime.now(), table.company
        if table in self._said:
            before, then = self._said[table]
            if company == before and now - then < HEARTBEAT_SECONDS:
                return None
        if table.presence.forget_the_silent():
            table.tell_all()
        self._said[table] = company, now
        lately, table.callers = [seat for seat in PLAYERS if seat in table.callers], set()
        return TableStatus(
            table.state.id, table.state.revision, self._name, company, lately, table.elapsed
        )

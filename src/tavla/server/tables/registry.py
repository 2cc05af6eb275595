"""The tables that are in this process's memory: loading, adding and unloading them."""

import asyncio
import contextlib
import re
from collections.abc import AsyncIterator

from tavla.api.errors import LimitError, StoreError, UnknownTableError
from tavla.server.common.clock import TICK_SECONDS
from tavla.server.common.tasks import in_background
from tavla.server.core import Core
from tavla.server.db.batch_writer import BatchWriter
from tavla.server.db.transactions import is_shared
from tavla.server.news.bus import News
from tavla.server.tables.autoplay import Autoplay
from tavla.server.tables.live import LiveTable
from tavla.server.tables.store import Query, TableStore
from tavla.table.state import TableState

IDLE_SECONDS = 120

_TABLE_ID = re.compile("[0-9a-f]{20}")
# The process that stored a change plays the computer's answer. Others do if it has not by then.
_TAKE_OVER_SECONDS = 2.0
_CLOCK_STORING_SECONDS = 2.0  # the most that a crash gives back to a player


class TableRegistry:
    """Keeps a table loaded while it has sockets or a running clock, and `IDLE_SECONDS` after."""

    def __init__(self, core: Core, autoplay: Autoplay) -> None:
        self.loaded: dict[str, LiveTable] = {}
        self._store, self._autoplay, self._bus = TableStore(core.database), autoplay, core.bus
        self._settings, self._clock = core.settings, core.clock
        self._reloads: set[asyncio.Task[None]] = set()
        self._writer = BatchWriter(self._store.save)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Watch the loaded tables during the block, and finish their writes after it."""
        with (
            self._bus.listening("table", None, self.hear),
            self._bus.listening("talk", None, self._hear_talk),
            self._bus.listening("outage", None, self._hear_outage),
            in_background(self._watch(), self._keep_storing_clocks()),
        ):
            yield
        for task in self._reloads:
            task.cancel()
        await self._store_clocks()
        await self._autoplay.stop()
        await self._writer.close()

    async def get(self, table_id: str, visitor: bytes | None) -> LiveTable:
        """A table for a visitor, loaded if need be. A computer's turn that is due begins."""
        if not _TABLE_ID.fullmatch(table_id):
            raise UnknownTableError.of("unknown_table")
        if (table := self.loaded.get(table_id)) is None:
            self._make_room()
            missed: list[News] = []
            with self._bus.listening("table", table_id, missed.append):
                table = self._add(await asyncio.to_thread(self._store.load, table_id))
            for news in missed:
                table.hear_of(news.detail)
        table.touch(visitor)
        if is_shared(self._store.database):  # she may know of a change before this process does
            table.hear_of(None)
        await table.refresh()
        self._autoplay.start_if_due(table)
        return table

    async def create(self, state: TableState, first: Query | None = None) -> LiveTable:
        """Store a new table, and load it. `first` runs in the same transaction, and may refuse."""
        self._make_room()
        return self._add(await asyncio.to_thread(self._store.create, state, first))

    def hear(self, news: News) -> None:
        """Reload the tables that have changed in the store, and unload those that are deleted."""
        for table in self._concerned(news):
            if table.hear_of(news.detail):
                self._reloads.add(task := asyncio.create_task(self._reload(table)))
                task.add_done_callback(self._reloads.discard)

    def _hear_talk(self, news: News) -> None:
        for table in self._concerned(news):
            table.announce_talk(left_out=news.detail)

    def _hear_outage(self, _: News) -> None:
        for table in self.loaded.values():
            table.forgive_downtime()

    def _concerned(self, news: News) -> list[LiveTable]:
        ids = self.loaded if news.id is None else [news.id]
        return list(filter(None, map(self.loaded.get, ids)))

    async def _reload(self, table: LiveTable) -> None:
        try:
            await table.refresh()
        except UnknownTableError as error:
            if self.loaded.pop(table.state.id, None):
                table.broadcast_fault(error)
        except StoreError as error:
            table.broadcast_fault(error)
        else:
            await self._clock.sleep(_TAKE_OVER_SECONDS)
            if table.elapsed >= _TAKE_OVER_SECONDS / 2:
                self._autoplay.start_if_due(table)

    def _add(self, state: TableState) -> LiveTable:
        table = LiveTable(state, self._store, self._writer, self._settings, self._clock)
        return self.loaded.setdefault(state.id, table)  # two requests may have loaded it at once

    def _make_room(self) -> None:
        if len(self.loaded) >= self._settings.max_tables_in_memory:
            idle = [table for table in self.loaded.values() if self._is_idle(table)]
            if not idle:
                raise LimitError.of("limit_server")
            del self.loaded[min(idle, key=lambda table: table.last_used).state.id]

    def _is_idle(self, table: LiveTable) -> bool:
        return not (
            table.presence.subscribers
            or table.state.seconds_left is not None
            or self._autoplay.is_busy_at(table)
        )

    async def _keep_storing_clocks(self) -> None:
        while True:
            await self._clock.sleep(_CLOCK_STORING_SECONDS)
            await self._store_clocks()

    async def _store_clocks(self) -> None:
        """Store the time of the running turns. If that fails, nobody can move either."""
        tables = [t for t in self.loaded.values() if t.state.timed is not None and t.elapsed > 1]
        if not (clocks := [(table.state, table.elapsed) for table in tables]):
            return
        try:
            await asyncio.to_thread(self._store.save_elapsed, clocks)
        except StoreError:
            for table in tables:
                table.forgive_downtime()
        else:
            for table, (state, elapsed) in zip(tables, clocks, strict=True):
                table.note_stored(state.revision, elapsed)

    async def _watch(self) -> None:
        """Begin games, end those whose time has run out, and unload idle tables."""
        while True:
            await self._clock.sleep(TICK_SECONDS)
            idle_since = self._clock.now() - IDLE_SECONDS
            for table in list(self.loaded.values()):
                if table.change_is_due:
                    self._autoplay.start_if_due(table)
                elif table.last_used < idle_since and self._is_idle(table):
                    del self.loaded[table.state.id]

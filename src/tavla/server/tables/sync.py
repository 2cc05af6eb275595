"""Keeps a table up to date in every server process that has it loaded.

Only the store's revisions decide what happens at a table. These messages make other processes
reload sooner, and tell them who is connected and how long a clock has run.

A message is a JSON array, and a reader ignores what follows the fields that it knows. So a new
field goes last, with a default.
"""

import asyncio
import contextlib
import json
import secrets
import weakref
from collections.abc import Iterator
from typing import NamedTuple

from pydantic import TypeAdapter
from pydantic_core import to_json

from tavla.api.errors import StoreError, UnknownTableError
from tavla.server.common.tasks import in_background
from tavla.server.common.clock import TICK_SECONDS, Uptime
from tavla.server.news.bus import Bus
from tavla.server.tables.autoplay import Autoplay
from tavla.server.tables.live import LiveTable
from tavla.server.tables.presence import HEARTBEAT_SECONDS, Presence
from tavla.server.tables.registry import TableRegistry
from tavla.server.tables.store import TableChanged

# The process that stored a change plays the computer's answer. Others do if it has not by then.
_TAKE_OVER_SECONDS = 2.0


class TableStatus(NamedTuple):
    """What a process reports about a table that it has loaded."""

    table: str
    revision: int
    process: str
    presence: Presence
    seen: list[int]  # the seats that have used it since its last report
    elapsed: float  # since that revision


_STATUS, _CHANGED = TypeAdapter(TableStatus), TypeAdapter(TableChanged)


def read_message(payload: str) -> TableStatus | TableChanged | None:
    """A message, less the fields that a later version has added. None if it is not Tavla's."""
    try:
        match json.loads(payload):
            case [table, revision, str(process), list(presence), *rest]:
                fields = [table, revision, process, presence[: len(Presence._fields)], *rest]
                return _STATUS.validate_python(fields[: len(TableStatus._fields)])
            case list(fields):
                return _CHANGED.validate_python(fields[: len(TableChanged._fields)])
    except ValueError:
        pass
    return None


class TableSync:
    """Sends this process's reports on its tables, and applies those of the others."""

    def __init__(
        self, bus: Bus, registry: TableRegistry, autoplay: Autoplay, uptime: Uptime
    ) -> None:
        self._bus, self._registry, self._autoplay, self._uptime = bus, registry, autoplay, uptime
        self._process = secrets.token_hex(8)
        self._reported: weakref.WeakKeyDictionary[LiveTable, tuple[Presence, float]]
        self._reported = weakref.WeakKeyDictionary()
        self._reloads: set[asyncio.Task[None]] = set()

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Send and receive during the block."""
        with (
            self._bus.listening(self._on_message, self._on_connection),
            in_background(self._keep_reporting()),
        ):
            yield
        for task in self._reloads:
            task.cancel()

    def _on_connection(self, connected: bool) -> None:
        """Nobody can move while the database is down, and messages from that time are lost."""
        self._reported.clear()
        for table in self._registry.loaded.values():
            table.forgive_downtime()
            if connected:
                self._start_reload(table, None)

    def _on_message(self, payload: str) -> None:
        message = read_message(payload)
        if message is None or (table := self._registry.loaded.get(message.table)) is None:
            return
        if message.revision != table.state.revision:
            self._start_reload(table, message.revision)
        if isinstance(message, TableStatus) and message.process != self._process:
            if not table.presence.knows(message.process):
                self._reported.pop(table, None)  # it has just loaded the table, and needs a report
            table.presence.mark_seen(message.seen)
            changed = table.presence.update_remote(message.process, message.presence)
            if table.adopt_elapsed(message.revision, message.elapsed) or changed:
                table.broadcast()

    def _start_reload(self, table: LiveTable, revision: int | None) -> None:
        self._reloads.add(task := asyncio.create_task(self._reload(table, revision)))
        task.add_done_callback(self._reloads.discard)

    async def _reload(self, table: LiveTable, revision: int | None) -> None:
        try:
            await table.refresh(revision)
        except UnknownTableError:
            self._registry.unload_deleted(table)
        except StoreError as error:
            table.broadcast_fault(error)
        else:
            await asyncio.sleep(_TAKE_OVER_SECONDS)
            if table.elapsed >= _TAKE_OVER_SECONDS / 2:
                self._autoplay.start_if_due(table)

    async def _keep_reporting(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            due = map(self._status_if_due, self._registry.loaded.values())
            if messages := [to_json(status).decode() for status in due if status]:
                with contextlib.suppress(StoreError):  # all are sent again on reconnecting
                    await asyncio.to_thread(self._bus.publish, messages)

    def _status_if_due(self, table: LiveTable) -> TableStatus | None:
        """A report is due when somebody has come or gone, and otherwise at each heartbeat."""
        now, state = self._uptime.now(), table.state
        presence = table.presence.local(state)
        if table in self._reported:
            before, then = self._reported[table]
            if presence == before and now - then < HEARTBEAT_SECONDS:
                return None
        if table.presence.expire_remote():
            table.broadcast()
        self._reported[table] = presence, now
        seen = table.presence.take_unreported()
        return TableStatus(state.id, state.revision, self._process, presence, seen, table.elapsed)

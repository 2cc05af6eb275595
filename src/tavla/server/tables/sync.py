"""Tells the other server processes who is at each loaded table, and how long its clock has run."""

import contextlib
import weakref

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from tavla.api.errors import StoreError
from tavla.server.common.clock import TICK_SECONDS
from tavla.server.core import Core
from tavla.server.news.bus import News
from tavla.server.tables.live import LiveTable
from tavla.server.tables.presence import HEARTBEAT_SECONDS, Presence
from tavla.server.tables.registry import TableRegistry


class _Report(TypedDict):
    process: str
    revision: int
    presence: Presence
    seen: list[int]  # the seats that have used the table since the last report
    elapsed: float  # since that revision


_REPORT = TypeAdapter(_Report)


class PresenceSync:
    """Sends this process's reports on its tables, and applies those of the others."""

    def __init__(self, core: Core, registry: TableRegistry) -> None:
        self._bus, self._clock, self._registry = core.bus, core.clock, registry
        self._reported: weakref.WeakKeyDictionary[LiveTable, tuple[Presence, float]]
        self._reported = weakref.WeakKeyDictionary()

    async def run(self) -> None:
        """Send and receive, until cancelled."""
        with self._bus.listening("presence", None, self._hear):
            while True:
                await self._clock.sleep(TICK_SECONDS)
                reports = map(self._report_if_due, self._registry.loaded.values())
                if due := list(filter(None, reports)):
                    with contextlib.suppress(StoreError):  # all are sent again on reconnecting
                        await self._bus.tell_others(*due)

    def _hear(self, news: News) -> None:
        if news.id is None:  # reports were lost, in both directions
            self._reported.clear()
        elif table := self._registry.loaded.get(news.id):
            report = _REPORT.validate_python(news.detail)
            self._registry.hear(News("table", news.id, report["revision"]))
            if not table.presence.knows(report["process"]):
                self._reported.pop(table, None)  # it has just loaded the table, and needs a report
            table.presence.mark_seen(report["seen"])
            changed = table.presence.update_remote(report["process"], report["presence"])
            if table.adopt_elapsed(report["revision"], report["elapsed"]) or changed:
                table.broadcast()

    def _report_if_due(self, table: LiveTable) -> News | None:
        """A report is due when somebody has come or gone, and otherwise at each heartbeat."""
        now, state = self._clock.now(), table.state
        presence = table.presence.local(state)
        if table in self._reported:
            before, then = self._reported[table]
            if presence == before and now - then < HEARTBEAT_SECONDS:
                return None
        if table.presence.expire_remote():
            table.broadcast()
        self._reported[table] = presence, now
        report: _Report = {
            "process": self._bus.process,
            "revision": state.revision,
            "presence": presence,
            "seen": table.presence.take_unreported(),
            "elapsed": table.elapsed,
        }
        return News("presence", state.id, report)

"""Who is connected to this process, with a page or with a program on the lobby's socket."""

import asyncio
import contextlib
import math
from collections.abc import AsyncIterator

import sqlalchemy as sa

from tavla.server.common.tasks import repeat
from tavla.server.core import Core
from tavla.server.db.transactions import is_shared, write
from tavla.server.lobby.store import visits as store
from tavla.server.lobby.store.offers import hold_offers
from tavla.server.lobby.store.visits import Source, Visit

LEASE_SECONDS = 30  # for which the other processes count on one that may have been killed

_RENEWALS_A_LEASE = 3
_PATIENCE_SECONDS = 3  # a locked database must not hold a page up until it gives its socket up
_LONGEST_PAUSE_SECONDS = 0.25
_NEVER_SEEN = Visit(hidden_at=0, closed_at=0)


class Presence:
    """Counts sockets in memory, and stores only what changes, for many in one transaction.

    While nothing does, one row is renewed on PostgreSQL, and nothing is written on SQLite.
    """

    def __init__(self, core: Core) -> None:
        self._core, self._clock, self._is_alone = core, core.clock, not is_shared(core.database)
        self._sockets: dict[Source, list[bool]] = {}  # whether each is hidden
        self._visits: dict[Source, Visit] = {}  # the open ones, and those that are yet to be stored
        self._stored: dict[Source, Visit] = {}
        self._touched: set[Source] = set()
        self._due = -math.inf  # the date at which to renew the lease, or to look at the others'
        self._news, self._next_save = asyncio.Event(), asyncio.Event()

    async def run(self) -> None:
        """Store what changes and keep the lease, until cancelled."""
        with self._core.bus.listening("looking", None, self._hear_of_a_lease):
            await repeat(self._save, self._clock, self._news)

    @contextlib.asynccontextmanager
    async def connected(
        self, identity: bytes | None, *, is_page: bool, hidden: bool = False
    ) -> AsyncIterator[None]:
        """Count a socket during the block, which begins once that is stored."""
        if identity is None:
            yield
            return
        self._sockets.setdefault(source := Source(identity, is_page), []).append(hidden)
        try:
            self._note(source)
            await self.stored()
            yield
        finally:
            self._sockets[source].remove(hidden)
            self._note(source)

    async def stored(self) -> None:
        """Return once the database has what this process knows, or has failed to take it."""
        if self._touched or self._clock.date() >= self._due:
            self._news.set()
            await self._clock.sleep(_PATIENCE_SECONDS, unless=self._next_save)

    def _note(self, source: Source) -> None:
        hidden, date = self._sockets[source], self._clock.date()
        since = self._visits.get(source, _NEVER_SEEN).hidden_at
        hidden_at = (date if since is None else since) if all(hidden) else None
        self._visits[source] = Visit(hidden_at, closed_at=None if hidden else date)
        if not hidden:
            del self._sockets[source]
        self._touched.add(source)
        self._news.set()

    def _hear_of_a_lease(self, _: object) -> None:
        if self._due == math.inf and not self._is_alone:
            self._due = self._clock.date() + LEASE_SECONDS
            self._news.set()

    async def _save(self) -> float:
        """Returns the seconds until it is due again without news."""
        began, this_save, self._next_save = self._clock.now(), self._next_save, asyncio.Event()
        touched = {source: self._visits[source] for source in self._touched}
        changed = {s: visit for s, visit in touched.items() if visit != self._stored.get(s)}
        try:
            if changed or self._clock.date() >= self._due:
                await self._write(changed)
        finally:
            this_save.set()  # on a full disk the lobby is still sent
        for source, visit in touched.items():
            self._stored[source] = visit
            if self._visits[source] == visit:
                self._touched.remove(source)
                if visit.closed_at:
                    del self._visits[source], self._stored[source]
        # When a crowd arrives, this leaves SQLite's one writer to the tables half of the time.
        await self._clock.sleep(min(self._clock.now() - began, _LONGEST_PAUSE_SECONDS))
        return self._due - self._clock.date()

    async def _write(self, changed: dict[Source, Visit]) -> None:
        process, every = self._core.bus.process, dict(self._visits)

        def work(connection: sa.Connection) -> float:
            hold_offers(connection)
            now, lease = self._clock.date(), math.inf
            if every:
                lease = math.inf if self._is_alone else LEASE_SECONDS
                visits = changed if store.renew(connection, now, process, now + lease) else every
                store.save(connection, now, process, visits, self._core.settings.offer_seconds)
            lapse = store.forget_lapsed(connection, now, process, is_alone=self._is_alone)
            return min(now + lease / _RENEWALS_A_LEASE, lapse or math.inf)

        self._due = await write(self._core.database, work)

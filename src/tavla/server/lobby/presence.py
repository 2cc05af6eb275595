"""Which players have a lobby socket at this process."""

import asyncio
import math
import secrets
import time
from collections import Counter

import sqlalchemy as sa

from tavla.server.common.clock import Clock
from tavla.server.db.transactions import transaction
from tavla.server.lobby import store

_RELOAD_SECONDS = 10  # for which a player without a socket has not yet left
_RENEWAL_SECONDS = store.LEASE_SECONDS / 3


class LobbyPresence:
    """Counts sockets in memory, and stores all arrivals and departures in one transaction."""

    def __init__(self, database: sa.Engine, clock: Clock) -> None:
        self.connected: Counter[str] = Counter()
        self._database, self._clock = database, clock
        self._process = secrets.token_hex(8)
        self._closed: dict[str, tuple[float, float]] = {}  # when: by clock, and by the wall clock
        self._stored: set[str] = set()
        self._stored_at = -math.inf

    @property
    def is_empty(self) -> bool:
        """Whether there is nobody, and nothing left to store."""
        return not (self.connected or self._closed)

    def add(self, player_id: str) -> None:
        """Count a socket that has opened."""
        self.connected[player_id] += 1
        self._closed.pop(player_id, None)

    def remove(self, player_id: str) -> None:
        """Count a socket that has closed."""
        self.connected[player_id] -= 1
        if not self.connected[player_id]:
            del self.connected[player_id]
            self._closed[player_id] = self._clock.now(), time.time()

    async def save(self) -> None:
        """Store who is here, if that has changed or is about to expire."""
        now, connected, closed = self._clock.now(), set(self.connected), dict(self._closed)
        left = {i: at for i, (since, at) in closed.items() if now - since > _RELOAD_SECONDS}
        returning = closed.keys() - left.keys()
        here = connected | returning
        is_due = here and now - self._stored_at > _RENEWAL_SECONDS
        if not (left or here != self._stored or is_due):
            return

        def write() -> None:
            with transaction(self._database) as connection:
                store.save_presence(connection, self._process, connected, returning, left)

        await asyncio.to_thread(write)
        self._stored, self._stored_at = here, now
        for player_id in left:
            if self._closed.get(player_id) == closed[player_id]:
                del self._closed[player_id]

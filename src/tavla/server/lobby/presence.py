"""Which players follow the lobby at this process."""

import contextlib
import math
from collections import Counter
from collections.abc import Iterator

from tavla.server.core import Core
from tavla.server.db.transactions import write
from tavla.server.lobby import store

_RELOAD_SECONDS = 10  # for which a player without a socket has not yet left
_RENEWAL_SECONDS = store.LEASE_SECONDS / 3


class LobbyPresence:
    """Counts sockets in memory, and stores all arrivals and departures in one transaction."""

    def __init__(self, core: Core) -> None:
        self._core, self._clock = core, core.clock
        self._sockets: Counter[str] = Counter()
        self._closed: dict[str, tuple[float, float]] = {}  # when: the clock's time, and the date
        self._stored: set[str] = set()
        self._renewal = -math.inf

    @contextlib.contextmanager
    def connected(self, player_id: str | None) -> Iterator[None]:
        """Count a socket during the block, if it is a player's."""
        if player_id:
            self._sockets[player_id] += 1
            self._closed.pop(player_id, None)
        try:
            yield
        finally:
            if player_id:
                self._sockets[player_id] -= 1
                if not self._sockets[player_id]:
                    del self._sockets[player_id]
                    self._closed[player_id] = self._clock.now(), self._clock.date()

    async def save(self) -> float:
        """Store who is here, if that is due. Returns the seconds until it is due again."""
        now, connected, closed = self._clock.now(), set(self._sockets), dict(self._closed)
        left = {i: at for i, (since, at) in closed.items() if now - since >= _RELOAD_SECONDS}
        returning = closed.keys() - left.keys()
        here, process, date = connected | returning, self._core.bus.process, self._clock.date()
        if left or here != self._stored or (here and now >= self._renewal):
            await write(
                self._core.database,
                store.save_presence,
                date,
                process,
                connected,
                returning,
                left,
            )
            self._stored, self._renewal = here, now + _RENEWAL_SECONDS
            for player_id in left:
                if self._closed.get(player_id) == closed[player_id]:
                    del self._closed[player_id]
        leaving = (closed[player_id][0] + _RELOAD_SECONDS for player_id in returning)
        return min([self._renewal, *leaving]) - now if here else math.inf

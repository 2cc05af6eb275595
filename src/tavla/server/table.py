"""A table in memory: its match, and the browsers that are watching it."""

import asyncio
import functools
from collections.abc import Callable, Sequence

from tavla.rules.dice import DiceSource, keyed_dice
from tavla.rules.events import Event
from tavla.rules.state import MatchState
from tavla.server.errors import StaleError
from tavla.server.store import EVENT_KINDS, Store
from tavla.server.view import Json, table_view

_BACKLOG = 32


class Table:
    """Changes only after the store has the change. Making one reads the store, and blocks."""

    def __init__(self, store: Store, table_id: str) -> None:
        self.id = table_id
        self.watchers: set[asyncio.Queue[Json]] = set()
        self._store = store
        self._lock = asyncio.Lock()
        self._reload()

    async def apply(self, sequence: int, decide: Callable[[MatchState], Sequence[Event]]) -> Json:
        """Add the events that `decide` makes, if the table still has `sequence` events."""
        # Shielded: a sender who hangs up must not leave the store ahead of the memory.
        return await asyncio.shield(self._apply(sequence, decide))

    def state_at(self, sequence: int) -> MatchState:
        """The match, if it still has `sequence` events."""
        seen, state, _ = self._current
        if seen != sequence:
            raise StaleError.of("stale")
        return state

    @property
    def current(self) -> tuple[int, MatchState, Json]:
        """The number of events, the state after them and its view."""
        return self._current

    def watch(self) -> asyncio.Queue[Json]:
        """A queue that gets the view now and after each change, until it leaves `watchers`."""
        queue: asyncio.Queue[Json] = asyncio.Queue(_BACKLOG)
        queue.put_nowait(self._current[2])
        self.watchers.add(queue)
        return queue

    def tell(self, message: Json) -> None:
        """Send to all watchers. A view is whole, so one who lags can skip the oldest."""
        for queue in self.watchers:
            if queue.full():
                queue.get_nowait()
            queue.put_nowait(message)

    async def _apply(self, sequence: int, decide: Callable[[MatchState], Sequence[Event]]) -> Json:
        async with self._lock:
            before = self._current
            try:
                await asyncio.to_thread(self._commit, sequence, decide)
            finally:
                if self._current is not before:
                    self.tell(self._current[2])
            return self._current[2]

    def _commit(self, sequence: int, decide: Callable[[MatchState], Sequence[Event]]) -> None:
        state = self.state_at(sequence)
        new = decide(state)
        state = functools.reduce(MatchState.after, new, state)
        try:
            self._store.append(self.id, sequence, new, state)
        except StaleError:  # another process on the same database was first
            self._reload()
            raise
        self._become(sequence + len(new), state, new)

    def _reload(self) -> None:
        self.setup, secret, events = self._store.load(self.id)
        self.dice: DiceSource | None = keyed_dice(secret) if secret else None
        state = functools.reduce(MatchState.after, events, self.setup.first_state())
        self._become(len(events), state, events)

    def _become(self, sequence: int, state: MatchState, events: Sequence[Event]) -> None:
        last_event = EVENT_KINDS[type(events[-1])] if events else None
        header = {"id": self.id, "sequence": sequence, "event": last_event}
        self._current = sequence, state, header | table_view(self.setup, state)

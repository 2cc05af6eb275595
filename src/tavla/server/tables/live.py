"""A table in memory: its state, its running clock, and who is connected."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from tavla.rules import events
from tavla.rules.errors import TavlaError
from tavla.rules.state import PLAYERS, Phase
from tavla.server import limits
from tavla.server.db.batch_writer import BatchWriter
from tavla.server.errors import LimitError, StaleError, StoreError, error_body
from tavla.server.realtime.subscriber import Subscriber
from tavla.server.tables.model.clock import TICK_SECONDS, Uptime
from tavla.server.tables.model.state import TableState
from tavla.server.tables.presence import Presence, PresenceTracker
from tavla.server.tables.schemas import ClockView, SeatView, ServerMessage, TableView
from tavla.server.tables.store import Change, TableStore
from tavla.server.tables.views import ViewCache


class LiveTable:
    """Changes only after the store has the change.

    Clock and absence count from the moment it was loaded, so downtime costs nobody anything.
    """

    def __init__(
        self, state: TableState, store: TableStore, writer: BatchWriter, uptime: Uptime
    ) -> None:
        self.state = state
        self.subscribers: list[Subscriber[ServerMessage]] = []
        self.last_used = self._charged_until = uptime.now()
        self.presence = PresenceTracker(uptime)
        self.callers: set[int] = set()  # the seats seen here since a club's others were told
        self._views = ViewCache(state)
        self._store, self._writer, self._uptime = store, writer, uptime
        self._lock = asyncio.Lock()

    async def change(self, decide: Callable[[TableState], TableState]) -> None:
        """TableStore what `decide` makes of the state, and then tell everyone."""
        # Shielded: a sender who hangs up must not leave the store ahead of the memory.
        await asyncio.shield(self._change(decide))

    async def refresh(self, revision: int | None = None) -> None:
        """Catch up with what another process has stored, unless this `revision` is here by then."""
        async with self._lock:
            if revision is None or revision > self.state.revision:
                await self._catch_up()

    @property
    def elapsed(self) -> float:
        """The seconds since the last change that the awaited player has had."""
        return self._uptime.now() - self._charged_until

    def adopt_elapsed(self, revision: int, elapsed: float) -> bool:
        """Believe a process that has watched the clock for longer, and say whether that is news."""
        behind = revision == self.state.revision and elapsed > self.elapsed + TICK_SECONDS
        if behind:
            self._charged_until = self._uptime.now() - elapsed
        return behind and self.clock_is_running

    def forgive_downtime(self) -> None:
        """Begin the turn's time and any absence anew."""
        self._charged_until = self._uptime.now()
        self.presence.see(PLAYERS)
        self.tell_all()

    @property
    def company(self) -> Presence:
        """Who is connected to this process."""
        seated = [self.state.seats_of(other.visitor.token_hash) for other in self.subscribers]
        seats = tuple(seat for seat in PLAYERS if any(seat in own for own in seated))
        return Presence(seats, seated.count([]))

    @property
    def clock_is_running(self) -> bool:
        """Whether somebody can run out of time."""
        return self.state.clock is not None and self.state.awaited is not None

    @property
    def flag_has_fallen(self) -> bool:
        """Whether the awaited player has no time left."""
        clock = self.state.clock
        if clock is None or (awaited := self.state.awaited) is None:
            return False
        return self.elapsed >= sum(clock[awaited])

    def claim_in(self, visitor: bytes | None) -> float | None:
        """The seconds until a game can be claimed from an opponent who is away and holds it up."""
        state = self.state
        seats = state.seats_of(visitor)
        if not (seats and state.setup.by_link and state.has_begun):
            return None
        opponent = 1 - seats[0]
        if state.match.phase is Phase.OVER or state.awaited in seats or self._is_here(opponent):
            return None
        if state.holders[opponent].gone:
            return 0
        return max(limits.CLAIM_SECONDS - self.presence.away_for(opponent), 0)

    def note(self, visitor: bytes | None) -> None:
        """A visitor was here just now."""
        self.last_used = self._uptime.now()
        self.presence.see(seats := self.state.seats_of(visitor))
        self.callers.update(seats)

    def join(self, subscriber: Subscriber[ServerMessage]) -> None:
        """Send the table now and after each change. Watchers cannot crowd a player out."""
        seats = self.state.seats_of(subscriber.visitor.token_hash)
        alike = sum(self.state.seats_of(o.visitor.token_hash) == seats for o in self.subscribers)
        if alike >= (limits.SOCKETS_A_SEAT if seats else limits.WATCHERS_A_TABLE):
            raise LimitError.of("limit_sockets" if seats else "limit_watchers")
        self.subscribers.append(subscriber)
        self.tell_all()

    def part(self, subscriber: Subscriber[ServerMessage]) -> None:
        """A socket has closed."""
        self.subscribers.remove(subscriber)
        self.note(subscriber.visitor.token_hash)
        self.tell_all()

    def report(self, error: TavlaError) -> None:
        """Tell everyone of a fault that no request of theirs caused."""
        for subscriber in self.subscribers:
            subscriber.send({"type": "fault", **error_body(error)})

    def view(self, visitor: bytes | None) -> TableView:
        """The table as a visitor sees it."""
        state, seats = self.state, self.state.seats_of(visitor)
        to_play = state.match.phase is Phase.PLAY and state.match.player in seats
        return {
            **self._views.match,
            "you": seats,
            "seats": [self._seat_view(seat) for seat in PLAYERS],
            "watchers": self.company.watchers + self.presence.watchers_elsewhere,
            "choices": self._views.choices if to_play else None,
            "clock": self._clock_view(),
            "claim_in": self.claim_in(visitor),
        }

    async def _change(self, decide: Callable[[TableState], TableState]) -> None:
        async with self._lock:
            while self.flag_has_fallen:
                await self._commit(_out_of_time)
            while not await self._commit(decide):
                pass

    async def _commit(self, decide: Callable[[TableState], TableState]) -> bool:
        """False if another process was first, whose change is then in memory."""
        before, charged = self.state, self._charged()
        if (after := decide(charged)) is charged:
            return True
        after = replace(after, revision=before.revision + 1)
        try:
            await self._writer.save(Change(before, after))
        except StaleError:
            await self._catch_up()
            return False
        except StoreError:
            self.forgive_downtime()
            raise
        self._become(after)
        return True

    async def _catch_up(self) -> None:
        stored = await asyncio.to_thread(self._store.load, self.state.id, self.state)
        if stored.revision > self.state.revision:
            self._become(stored)

    def _become(self, state: TableState) -> None:
        self.state, self._views = state, ViewCache(state, self._views)
        self._charged_until = self._uptime.now()
        self.tell_all()

    def tell_all(self) -> None:
        """Send each subscriber the table as it stands."""
        views: dict[tuple[int, ...], TableView] = {}
        for subscriber in self.subscribers:
            visitor = subscriber.visitor.token_hash
            if (seats := tuple(self.state.seats_of(visitor))) not in views:
                views[seats] = self.view(visitor)
            subscriber.send({"type": "table", "table": views[seats]})

    def _is_here(self, seat: int) -> bool:
        holder = self.state.holders[seat].token_hash
        connected = holder and any(o.visitor.token_hash == holder for o in self.subscribers)
        return bool(
            connected or self.presence.is_elsewhere(seat) or self.state.setup.seats[seat].level
        )

    def _charged(self) -> TableState:
        return self.state.charged(self.elapsed)

    def _seat_view(self, seat: int) -> SeatView:
        holder = self.state.holders[seat]
        return {
            "open": self.state.is_open(seat),
            "ready": holder.seed is not None,
            "present": self._is_here(seat),
            "gone": holder.gone,
        }

    def _clock_view(self) -> ClockView | None:
        if (clock := self._charged().clock) is None:
            return None
        first, second = clock
        return {
            "running": self.state.awaited,
            "delays": (first.delay, second.delay),
            "reserves": (first.reserve, second.reserve),
        }


def _out_of_time(state: TableState) -> TableState:
    assert state.awaited is not None
    return state.after(events.Forfeited(state.awaited, "time"))

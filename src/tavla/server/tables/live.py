"""A table in memory: it applies changes one at a time, stores each, and then sends it out."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace

from tavla.api.errors import LimitError, StaleError, StoreError, error_body
from tavla.rules.errors import TavlaError
from tavla.server.common.clock import TICK_SECONDS, Clock
from tavla.server.common.log import log
from tavla.server.common.settings import Settings
from tavla.server.db.batch_writer import BatchWriter
from tavla.server.tables.presence import PresenceTracker, TableSubscriber
from tavla.server.tables.store import Change, TableStore
from tavla.table.schemas import TableView, VisitorView
from tavla.table.state import TableState
from tavla.table.views import ViewCache, visitor_view

Update = Callable[[TableState], TableState]

MAX_EVENTS = 20_000


class LiveTable:
    """`state` is replaced only once the store has the new one.

    A clock goes on from its stored time, and an absence counts from the moment of loading. So
    downtime costs no player any time.
    """

    def __init__(
        self,
        state: TableState,
        store: TableStore,
        writer: BatchWriter[Change],
        settings: Settings,
        clock: Clock,
    ) -> None:
        self.state, self._outdated = state, False
        self._storing: int | None = None  # the revision that is on its way to the store
        self.presence = PresenceTracker(settings, clock)
        self.last_used, self._stored_elapsed = clock.now(), state.elapsed
        self._changed_at = clock.now() - state.elapsed
        self._views = ViewCache(state)
        self._store, self._writer, self._clock = store, writer, clock
        self._lock = asyncio.Lock()

    async def change(self, update: Update) -> None:
        """Store what `update` makes of the state, and then send it to every subscriber.

        A game that is due begins first, or its clock runs out. If another process has changed
        the table, `update` is called again with the newer state.
        """
        # Shielded: a sender who hangs up must not leave the store ahead of the memory.
        await asyncio.shield(self._change(update))

    def hear_of(self, revision: int | None) -> bool:
        """Note that the store has this revision, or any, and say whether it is news here."""
        is_news = revision is None or revision not in (self.state.revision, self._storing)
        self._outdated |= is_news
        return is_news

    async def refresh(self) -> None:
        """Return once all changes that have been heard of are in memory."""
        async with self._lock:
            if self._outdated:
                self._outdated = False
                try:
                    await self._reload()
                except BaseException:
                    self._outdated = True
                    raise

    @property
    def elapsed(self) -> float:
        """The seconds since the last change, which are not yet taken off the stored clock."""
        return self._clock.now() - self._changed_at

    @property
    def change_is_due(self) -> bool:
        """Whether the game must begin, or its clock has run out."""
        return self._due_change() is not None

    def may_claim(self, visitor: bytes) -> bool:
        """Whether a visitor's wait for an absent opponent is over."""
        return self.presence.claim_in(self.state, self.state.seats_of(visitor), self.elapsed) == 0

    def note_stored(self, revision: int, elapsed: float) -> None:
        """Note that the store has this `elapsed`, unless the table has changed since."""
        if revision == self.state.revision:
            self._stored_elapsed = elapsed

    def adopt_elapsed(self, revision: int, elapsed: float) -> bool:
        """Take over another process's `elapsed` if it is longer; say if that changed a clock."""
        behind = revision == self.state.revision and elapsed > self.elapsed + TICK_SECONDS
        if behind:
            self._changed_at = self._clock.now() - elapsed
        return behind and self.state.seconds_left is not None

    def forgive_downtime(self) -> None:
        """Nobody could move: set the clock back to its stored time, and any absence to nothing."""
        self._changed_at = self._clock.now() - self._stored_elapsed
        self.presence.restart_waits()
        self.broadcast()

    def touch(self, visitor: bytes | None) -> None:
        """Note that a visitor has just used the table."""
        self.last_used = self._clock.now()
        self.presence.mark_seen_here(self.state.seats_of(visitor))

    @contextlib.contextmanager
    def subscribed(self, subscriber: TableSubscriber) -> Iterator[None]:
        """Send a socket the table now, and after each change during the block."""
        self.presence.add(self.state, subscriber)
        try:
            self.broadcast()
            yield
        finally:
            self.presence.remove(self.state, subscriber)
            self.touch(subscriber.identity)
            self.broadcast()

    def view(self, visitor: bytes | None) -> TableView:
        """The table as a visitor sees it, for the reply to a request."""
        return {**self._views.match, **self._view(self.state.seats_of(visitor), in_reply=True)}

    def broadcast(self) -> None:
        """Send every subscriber its view of the table."""
        messages: dict[tuple[int, ...], str] = {}
        for subscriber in self.presence.subscribers:
            seats = self.state.seats_of(subscriber.identity)
            if tuple(seats) not in messages:
                messages[tuple(seats)] = self._views.message(self._view(seats, in_reply=False))
            subscriber.channel.send_json(messages[tuple(seats)])

    def announce_talk(self, left_out: int | None) -> None:
        """Tell the players' sockets that something was said, but not those of one seat."""
        for subscriber in self.presence.subscribers:
            if subscriber.talks and set(self.state.seats_of(subscriber.identity)) - {left_out}:
                subscriber.channel.send({"type": "said"})

    def broadcast_fault(self, error: TavlaError) -> None:
        """Send every subscriber an error that no message of theirs caused."""
        for subscriber in self.presence.subscribers:
            subscriber.channel.send({"type": "fault", **error_body(error)})

    def _view(self, seats: list[int], *, in_reply: bool) -> VisitorView:
        if self.state.both_seated:
            self.presence.mark_shown(self.state, seats, in_reply=in_reply)
        attendance = self.presence.attendance(self.state, seats, elapsed := self.elapsed)
        return visitor_view(self.state, attendance, elapsed, seats)

    def _due_change(self) -> Update | None:
        state = self.state
        if state.game_waits:
            return TableState.with_game_begun if self.presence.have_met(state) else None
        seconds = state.seconds_left
        out_of_time = seconds is not None and self.elapsed >= seconds
        return TableState.forfeited_on_time if out_of_time else None

    async def _change(self, update: Update) -> None:
        async with self._lock:
            while due := self._due_change():
                await self._commit(due)
            while not await self._commit(update):
                pass

    async def _commit(self, update: Update) -> bool:
        """False if another process changed the table first; its change is then in memory."""
        before, charged = self.state, self.state.charged(self.elapsed)
        if (after := update(charged)) is charged:
            return True
        if len(after.events) > len(before.events) >= MAX_EVENTS:
            raise LimitError.of("limit_events")
        after = replace(after, revision=before.revision + 1)
        try:
            self._storing = after.revision
            _, after = await self._writer.save(Change(before, after))
        except StaleError:
            await self._reload()
            return False
        except StoreError:
            self.forgive_downtime()
            raise
        finally:
            self._storing = None
        self._replace_state(after)
        return True

    async def _reload(self) -> None:
        """Take over the stored table, even if a restore or a failover has set it back."""
        known = self.state
        while (stored := await asyncio.to_thread(self._store.load, known.id, known)) is not known:
            if stored.revision > known.revision:
                return self._replace_state(stored)
            # Clients ignore a revision that is lower than one they have seen.
            renumbered = replace(stored, revision=known.revision + 1)
            with contextlib.suppress(StaleError):
                await self._writer.save(Change(stored, renumbered))
                log.warning("Match %s has gone back to an earlier state in the database", known.id)
                return self._replace_state(renumbered)
        return None

    def _replace_state(self, state: TableState) -> None:
        if len(state.match.results) != len(self.state.match.results):
            self.presence.restart_waits()
        elif state.match.game != self.state.match.game:
            self.presence.mark_lookers(self.state)
        # A change of the seats alone, such as a new name, charges no clock, and so stops none.
        old, new = ((s.timed, s.clock, len(s.events)) for s in (self.state, state))
        elapsed = self.elapsed if old == new and state.timed is not None else state.elapsed
        self.state, self._views = state, ViewCache(state, self._views)
        self._changed_at, self._stored_elapsed = self._clock.now() - elapsed, state.elapsed
        self.broadcast()

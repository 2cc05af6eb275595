"""The tables that are in memory, and what visitors do at them."""

import asyncio
import collections
import contextlib
import re
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from tavla.rules.events import Helped
from tavla.rules.state import MatchState
from tavla.server import limits
from tavla.server.compute.opponent import ComputerOpponent
from tavla.server.db.batch_writer import BatchWriter
from tavla.server.errors import LimitError, UnknownTableError
from tavla.server.realtime.subscriber import Subscriber
from tavla.server.study.service import StudyService
from tavla.server.tables.autoplay import Autoplay
from tavla.server.tables.live import LiveTable
from tavla.server.tables.model import seating
from tavla.server.tables.model.actions import Action, Recover, Rematch, after_action, require_help
from tavla.server.tables.model.clock import TICK_SECONDS, Uptime
from tavla.server.tables.model.setup import Setup
from tavla.server.tables.model.state import TableState
from tavla.server.tables.schemas import ServerMessage
from tavla.server.tables.store import TableStore
from tavla.server.tables.sync import TableSync
from tavla.server.web.auth import Visitor

if TYPE_CHECKING:
    from tavla.analysis.tutor import Objection
    from tavla.engine import RankedPlay

_TABLE_ID = re.compile("[0-9a-f]{20}")


class TableService:
    """A table stays in memory while somebody is connected or its clock runs, and a while after."""

    def __init__(self, store: TableStore, computer: ComputerOpponent, study: StudyService) -> None:
        self.store = store
        self.computer = computer
        self.study = study
        self.tables: dict[str, LiveTable] = {}
        self.requests = limits.RateLimiter(limits.REQUESTS, "limit_requests")
        self.engine_jobs = limits.RateLimiter(limits.ENGINE_JOBS, "limit_engine")
        self._new_tables = limits.RateLimiter(limits.NEW_TABLES, "limit_new_tables")
        self._sockets: collections.Counter[str] = collections.Counter()
        self._autoplay = Autoplay(computer)
        self._writer = BatchWriter(store)
        self._uptime = Uptime()

    @contextlib.asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        """Run. A computer's turn that is cut short begins again when its table is next used."""
        self.computer.start()
        rounds = asyncio.create_task(self._make_rounds())
        club = TableSync(self.store, self.tables, self._autoplay, self._uptime, self._forget)
        async with club.joined() if self.store.is_shared else contextlib.nullcontext():
            yield
        rounds.cancel()
        await self._autoplay.stop()
        await self._writer.close()
        self.computer.stop()
        self.study.stop()
        self.store.close()

    async def table(self, table_id: str, visitor: Visitor) -> LiveTable:
        """A table, from memory or the store."""
        if not _TABLE_ID.fullmatch(table_id):
            raise UnknownTableError.of("unknown_table")
        if (table := self.tables.get(table_id)) is None:
            self._make_room()
            table = self._admit(await asyncio.to_thread(self.store.load, table_id))
        table.note(visitor.token_hash)
        if self.store.is_shared:  # the sender may have heard of a change before this process has
            await table.refresh()
        self._autoplay.attend(table)
        return table

    async def create(self, setup: Setup, visitor: Visitor) -> LiveTable:
        """Set up a table."""
        return await self._create(TableState.new(setup, visitor.identified()), visitor)

    async def act(self, table: LiveTable, visitor: Visitor, action: Action) -> None:
        """Do what a visitor asks, or refuse. Once this returns, the store has it."""
        token_hash = visitor.identified()
        if isinstance(action, Rematch):
            return await self._rematch(table, visitor)
        if isinstance(action, Recover):
            await table.refresh()  # `tavla matches` stores its codes from outside
        against_computer = any(seat.level for seat in table.state.setup.seats)
        if against_computer and action.kind in ("play", "resign", "correct_dice", "take_back"):
            self.engine_jobs.spend(visitor.address)
        try:
            await table.change(
                lambda state: after_action(
                    state, token_hash, action, may_claim=table.claim_in(token_hash) == 0
                )
            )
        finally:
            self._autoplay.attend(table)
        return None

    async def hint(self, table: LiveTable, visitor: Visitor, sequence: int) -> list["RankedPlay"]:
        """The best plays of the visitor's roll. The match is first marked as assisted."""
        plays = await self.computer.hint(self._allow_help(table, visitor, sequence))
        await table.change(lambda state: state.after_seen(sequence, Helped()))
        return plays

    async def objection(
        self, table: LiveTable, visitor: Visitor, sequence: int, play: str
    ) -> "Objection | None":
        """The tutor's objection to a play. If there is one, the match is marked as assisted."""
        match = self._allow_help(table, visitor, sequence)
        parsed = match.position.parse_play(play, match.current_roll(), match.rules)
        if objection := await self.computer.objection(match, parsed):
            await table.change(lambda state: state.after_seen(sequence, Helped()))
        return objection

    async def leave(self, table: LiveTable, visitor: Visitor) -> None:
        """Give up a visitor's seats. The table is deleted with the last of them."""
        token_hash = visitor.identified()
        await table.change(lambda state: seating.leave(state, token_hash))
        if not any(holder.token_hash for holder in table.state.holders):
            await self._delete(table)

    @contextlib.contextmanager
    def listening(self, table: LiveTable, visitor: Visitor) -> Iterator[Subscriber[ServerMessage]]:
        """A socket's time at a table."""
        address = visitor.address
        if self._sockets[address] >= limits.SOCKETS_AN_ADDRESS:
            raise LimitError.of("limit_sockets")
        if self._sockets.total() >= limits.SOCKETS:
            raise LimitError.of("limit_server")
        table.join(subscriber := Subscriber[ServerMessage](visitor))
        self._sockets[address] += 1
        try:
            yield subscriber
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]
            table.part(subscriber)

    def _allow_help(self, table: LiveTable, visitor: Visitor, sequence: int) -> MatchState:
        require_help(table.state, visitor.identified(), sequence)
        self.engine_jobs.spend(visitor.address)
        return table.state.match

    async def _create(self, state: TableState, visitor: Visitor) -> LiveTable:
        self._new_tables.spend(visitor.address)
        self._make_room()
        await asyncio.to_thread(self.store.create, state)
        return self._admit(state)

    async def _rematch(self, table: LiveTable, visitor: Visitor) -> None:
        fresh = seating.rematch_of(table.state, visitor.identified())
        if earlier := table.state.rematch:
            with contextlib.suppress(UnknownTableError):
                holders = (await self.table(earlier, visitor)).state.holders
                if not any(holder.gone for holder in holders):
                    return
        created = await self._create(fresh, visitor)
        try:
            await table.change(
                lambda state: (
                    replace(state, rematch=fresh.id) if state.rematch == earlier else state
                )
            )
        finally:
            if table.state.rematch != fresh.id:  # both players asked at once
                await self._delete(created)

    async def _delete(self, table: LiveTable) -> None:
        await asyncio.to_thread(self.store.delete, table.state.id)
        self._forget(table)

    def _forget(self, table: LiveTable) -> None:
        self.tables.pop(table.state.id, None)
        table.report(UnknownTableError.of("unknown_table"))

    def _admit(self, state: TableState) -> LiveTable:
        table = LiveTable(state, self.store, self._writer, self._uptime)
        return self.tables.setdefault(state.id, table)

    def _make_room(self) -> None:
        if len(self.tables) >= limits.TABLES_IN_MEMORY:
            idle = [table for table in self.tables.values() if self._is_idle(table)]
            if not idle:
                raise LimitError.of("limit_server")
            del self.tables[min(idle, key=lambda table: table.last_used).state.id]

    def _is_idle(self, table: LiveTable) -> bool:
        return not (table.subscribers or table.clock_is_running or self._autoplay.is_at(table))

    async def _make_rounds(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self._uptime.tick()
            long_ago = self._uptime.now() - limits.IDLE_SECONDS
            for table in list(self.tables.values()):
                if table.flag_has_fallen:
                    self._autoplay.attend(table)
                elif table.last_used < long_ago and self._is_idle(table):
                    del self.tables[table.state.id]

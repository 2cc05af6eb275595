"""What visitors do at tables. The HTTP routes and the socket both call this."""

import contextlib
from collections.abc import Callable

import sqlalchemy as sa

from tavla.api.credentials import new_secret
from tavla.api.errors import UnknownTableError
from tavla.formats.setup import Setup
from tavla.rules.state import Phase
from tavla.server.compute.priorities import Priority
from tavla.server.core import Core
from tavla.server.db.transactions import write
from tavla.server.players.club import confirm_sender
from tavla.server.tables.autoplay import Autoplay
from tavla.server.tables.live import LiveTable
from tavla.server.tables.presence import TableSubscriber
from tavla.server.tables.registry import TableRegistry
from tavla.server.tables.store import delete_table, give_up_seats
from tavla.server.web.auth import Visitor
from tavla.table import seating
from tavla.table.actions import Action, Recover, Rematch, after_action
from tavla.table.state import TableState

_ANSWERED_BY_THE_COMPUTER = ("play", "resign", "correct_dice", "take_back")


class TableService:
    """Each method either refuses, or returns once the store has its change."""

    def __init__(self, core: Core, on_leaving: Callable[[sa.Connection, bytes, str], None]) -> None:
        """`on_leaving` deletes what the features above keep for an identity about a table."""
        self._core, self._limits, self._on_leaving = core, core.limits, on_leaving
        self._autoplay = Autoplay(core.engine.moves)
        self.registry = TableRegistry(core, self._autoplay)

    async def create(self, setup: Setup, visitor: Visitor) -> LiveTable:
        """Set up a table."""
        state = TableState.new(setup, visitor.identified())
        return await self._create(_taken_by(state, visitor), visitor)

    async def act(self, table: LiveTable, visitor: Visitor, action: Action) -> None:
        """Apply a visitor's action, and start the computer's answer if one is due."""
        identity = visitor.identified()
        if isinstance(action, Rematch):
            await self._rematch(table, visitor)
            return
        if isinstance(action, Recover):
            await self._recover(table, visitor, action.code)
            return
        against_computer = any(seat.level for seat in table.state.setup.seats)

        def apply(state: TableState) -> TableState:
            may_claim = action.kind == "claim" and table.may_claim(identity)
            after = after_action(state, identity, action, may_claim=may_claim)
            if against_computer and action.kind in _ANSWERED_BY_THE_COMPUTER:
                self._limits.engine_jobs.spend(visitor)  # last, so that a refusal costs nothing
            return _taken_by(after, visitor) if action.kind == "sit" else after

        try:
            with self._core.engine.priorities.working(Priority.MOVE):
                await table.change(apply)
        finally:
            self._autoplay.start_if_due(table)

    def look(self, table: LiveTable, subscriber: TableSubscriber, game: int | None) -> None:
        """Note which game a socket's player sees. It begins if her opponent sees it too."""
        table.presence.look(table.state, subscriber, game)
        if table.state.game_waits or table.state.match.phase is Phase.NEXT_GAME:
            table.broadcast()
        self._autoplay.start_if_due(table)

    async def new_recovery_code(self, table: LiveTable, visitor: Visitor) -> str:
        """A code that moves the visitor's seats to another token. It replaces an earlier one."""
        code, identity = new_secret(), visitor.identified()
        await table.change(lambda state: seating.offer_recovery(state, identity, code))
        return code

    async def leave(self, table: LiveTable, visitor: Visitor) -> None:
        """Give up the visitor's seats for good. Nobody else can take them."""
        seating.own_seats(table.state, identity := visitor.identified())

        def work(connection: sa.Connection) -> None:
            confirm_sender(connection, visitor)
            self._on_leaving(connection, identity, table.state.id)
            give_up_seats(connection, identity, table.state.id)

        await write(self._core.database, work)

    async def _create(self, state: TableState, visitor: Visitor) -> LiveTable:
        self._limits.new_tables.spend(visitor)
        return await self.registry.create(state)

    async def _recover(self, table: LiveTable, visitor: Visitor, code: str) -> None:
        """Move a seat, and with it the same person's seat at a rematch that is still to finish."""
        table.hear_of(None)  # `tavla matches` stores its codes from another process
        await table.refresh()
        holders, identity = table.state.holders, visitor.identified()
        await table.change(lambda state: _taken_by(seating.recover(state, identity, code), visitor))
        self._autoplay.start_if_due(table)
        former = [holders[seat].identity for seat in table.state.seats_of(identity)]
        rematch = await self._rematch_at(table.state.rematch)
        if former and rematch and rematch.state.match.phase is not Phase.OVER:
            await rematch.change(lambda state: seating.hand_over(state, former[0], identity))

    async def _rematch_at(self, table_id: str | None) -> LiveTable | None:
        """A rematch, unless a player has deleted it."""
        if table_id:
            with contextlib.suppress(UnknownTableError):
                rematch = await self.registry.get(table_id, None)
                if not any(holder.gone for holder in rematch.state.holders):
                    return rematch
        return None

    async def _rematch(self, table: LiveTable, visitor: Visitor) -> None:
        """Link the table to its players' next match, which is created if need be.

        Finished rematches are followed to the last, so that they meet from whichever they ask.
        """
        fresh, last = seating.rematch_of(table.state, visitor.identified()), table
        linked = last.state.rematch
        while (later := await self._rematch_at(linked)) and later.state.match.phase is Phase.OVER:
            last, linked = later, later.state.rematch
        if later is None:
            await self._create(fresh, visitor)
            try:
                await last.change(lambda state: state.with_rematch(fresh.id, instead_of=linked))
            finally:
                if last.state.rematch != fresh.id:  # both players asked at once
                    await write(self._core.database, delete_table, fresh.id)
        found = last.state.rematch
        await table.change(lambda state: state.with_rematch(found, instead_of=state.rematch))


def _taken_by(state: TableState, visitor: Visitor) -> TableState:
    """Mark a player's new seats as hers, so that the store refuses if she has just been deleted."""
    if visitor.player_id is None:
        return state
    return state.with_holder(state.seats_of(visitor.identity), player_id=visitor.player_id)

"""Reads and changes tournaments."""

import asyncio
import contextlib
import functools
import secrets
from collections.abc import Callable
from typing import Annotated, TypeVar

import sqlalchemy as sa

from tavla.api.errors import ConflictError, ForbiddenError, NotFoundError, StaleError, StoreError
from tavla.club.tournament import changes
from tavla.club.tournament.model import Pairing, Tournament
from tavla.formats.setup import Seat, Setup
from tavla.rules.errors import TavlaError
from tavla.server.core import Core
from tavla.server.db.transactions import read, write
from tavla.server.players import store as accounts
from tavla.server.players.club import confirm_sender
from tavla.server.players.ratings.recount import recount
from tavla.server.tables.registry import TableRegistry
from tavla.server.tables.store import Query
from tavla.server.tournaments import actions, awaiting, results, store, views
from tavla.server.tournaments.feed import TournamentFeed
from tavla.server.tournaments.replies import Replies
from tavla.server.tournaments.schemas.actions import NewTournament, PairingChange, TournamentAction
from tavla.server.tournaments.schemas.log import LogEntry
from tavla.server.tournaments.state import TournamentState
from tavla.server.web.auth import Visitor
from tavla.server.web.dependencies import provided
from tavla.table.state import TableState

Result = TypeVar("Result")
Update = Callable[[sa.Connection, TournamentState], LogEntry | None]
"""Changes a state, and gives the log's entry if that is worth one. It may only read."""

_IN_MEMORY = 32
_PAIRINGS_THAT_COST_A_TABLE = 1000  # against the limit on new tables
_PIECES_AWAITED = 8  # of a recount, before the reply; the rest is done in the background


class TournamentService:
    """A change is worked out without any lock, and stored if the revision is still the same.

    Reads take turns, and so do changes, which leaves the other threads to the tables.
    """

    def __init__(self, core: Core, registry: TableRegistry) -> None:
        self._core, self._registry = core, registry
        self._loaded: dict[str, Replies] = {}
        self._reading, self._changing = asyncio.Lock(), asyncio.Lock()
        self.feed = TournamentFeed(core.bus)

    async def read(
        self, tournament_id: str, work: Callable[[sa.Connection, TournamentState], Result]
    ) -> Result:
        """Run `work` on a tournament as it is now, in a snapshot."""

        def run(connection: sa.Connection) -> Result:
            known = self._loaded.pop(tournament_id, None)
            state = store.load(connection, tournament_id, known.state if known else None)
            self._loaded[tournament_id] = replies = known or Replies(state)
            replies.state = state
            if len(self._loaded) > _IN_MEMORY:
                del self._loaded[next(iter(self._loaded))]
            return work(connection, state)

        async with self._reading:
            return await read(self._core.database, run)

    async def json(
        self, tournament_id: str, after: int | None, *, changes_only: bool, zipped: bool
    ) -> bytes | None:
        """A tournament's view, or its changes since `after`; None if that is still its revision."""

        def work(connection: sa.Connection, state: TournamentState) -> bytes | None:
            if state.tournament.revision == after:
                return None
            since = after if changes_only else None
            return self._loaded[tournament_id].reply(connection, since, zipped=zipped)

        return await self.read(tournament_id, work)

    async def open_pairings(self, player_id: str) -> list[awaiting.OwnPairingView]:
        """A player's unplayed matches in all her tournaments."""
        found: list[awaiting.OwnPairingView] = []
        for one in await read(self._core.database, awaiting.running_for, player_id):
            with contextlib.suppress(NotFoundError):  # it has just been deleted
                found += await self.read(
                    one, lambda _, state: awaiting.open_pairings(player_id, state)
                )
        return found

    async def create(self, visitor: Visitor, new: NewTournament) -> str:
        """Set up a tournament, and give its ID."""
        maker, name = visitor.as_player(), actions.checked_title(new.name)
        tournament = Tournament(new.terms(), secrets.randbits(62))
        before = TournamentState(secrets.token_hex(6), self._core.clock.date(), name, tournament)
        after = before.successor()
        after.organisers = frozenset([maker])
        entered = await asyncio.to_thread(changes.enter, after.tournament, new.entrants)
        self._core.limits.new_tables.spend(visitor)
        entry: LogEntry = {"kind": "create", "entrants": entered}
        await write(self._core.database, self._saving(before, after, visitor, entry))
        return after.id

    async def act(self, tournament_id: str, visitor: Visitor, action: TournamentAction) -> None:
        """Apply a player's action."""
        visitor.identified()
        state = await self.read(tournament_id, lambda _, state: state)
        if (player_id := visitor.player_id) is None:
            raise (
                NotFoundError.of("no_player")
                if action.kind == "join"
                else ForbiddenError.of("not_organiser")
            )
        if player_id not in state.organisers:
            self._core.limits.offers.spend(visitor)
        if isinstance(action, PairingChange) and action.kind == "table":
            return await self._open_table(tournament_id, visitor, action.pairing)
        if action.kind == "start":  # a large league has thousands of pairings
            most = len(state.tournament.entrants) ** 2 * (state.tournament.terms.format == "league")
            self._core.limits.new_tables.spend(visitor, most / _PAIRINGS_THAT_COST_A_TABLE)
        update = functools.partial(actions.apply, player_id, action)
        await self.change(tournament_id, visitor, update, action.may_undo)
        return await self._await_recount()

    async def change(
        self,
        tournament_id: str,
        visitor: Visitor | None,
        update: Update,
        may_undo: list[str] | None = None,
    ) -> None:
        """Store what `update` does. After a race it is called again."""

        def prepare(connection: sa.Connection, before: TournamentState) -> Query | None:
            entry = update(connection, after := before.successor())
            if entry is None and not after.tournament.pairings.changed:
                return None
            undone = changes.undone(before.tournament, after.tournament)
            if may_undo is not None and not {pairing.id for pairing in undone} <= set(may_undo):
                shown = [views.pairing_view(before, pairing) for pairing in undone]
                raise ConflictError.of("would_undo", pairings=shown)
            if entry and undone:
                entry["undone"] = [results.logged(pairing) for pairing in undone]
            return self._saving(before, after, visitor, entry)

        async with self._changing:
            while save := await self.read(tournament_id, prepare):
                with contextlib.suppress(StaleError):
                    return await write(self._core.database, save)
        return None

    async def delete(self, tournament_id: str, visitor: Visitor) -> None:
        """Remove a tournament that is not over."""
        visitor.identified()
        while True:
            state = await self.read(tournament_id, lambda _, state: state)
            actions.require_organiser(state, visitor.player_id)
            if state.tournament.phase == "over":
                raise ConflictError.of("tournament_over")
            with contextlib.suppress(StaleError):
                await write(self._core.database, _delete, state, visitor)
                return await self._await_recount()

    async def _open_table(self, tournament_id: str, visitor: Visitor, pairing_id: str) -> None:
        """The table and the pairing that names it are stored together, so a match gets one."""

        def prepare(
            connection: sa.Connection, before: TournamentState
        ) -> tuple[TableState, Query] | None:
            pairing = before.pairing(pairing_id)
            if visitor.player_id not in (*before.organisers, *before.players_of(pairing)):
                raise ForbiddenError.of("not_your_match")
            results.require_open(pairing)
            if pairing.table_id:
                return None
            table = _table_for(connection, before, pairing)
            changes.set_table((after := before.successor()).tournament, pairing, table.id)
            entry = results.entry_for(after, "table", pairing)
            return table, self._saving(before, after, visitor, entry)

        while prepared := await self.read(tournament_id, prepare):
            self._core.limits.new_tables.spend(visitor)
            with contextlib.suppress(StaleError):
                await self._registry.create(*prepared)

    def _saving(
        self,
        before: TournamentState,
        after: TournamentState,
        visitor: Visitor | None,
        entry: LogEntry | None,
    ) -> Query:
        def save(connection: sa.Connection) -> None:
            if visitor:
                confirm_sender(connection, visitor)
            else:
                accounts.hold_accounts(connection)
            line = (visitor.player_id if visitor else None, entry) if entry else None
            store.save(connection, before, after, line, self._core.clock.date())

        return save

    async def _await_recount(self) -> None:
        with contextlib.suppress(StoreError):  # the change is stored, and so is this order
            await recount(self._core.database, _PIECES_AWAITED)


def _delete(connection: sa.Connection, state: TournamentState, visitor: Visitor) -> None:
    confirm_sender(connection, visitor)
    store.delete(connection, state)


def _table_for(connection: sa.Connection, state: TournamentState, pairing: Pairing) -> TableState:
    ids, terms = list(filter(None, state.players_of(pairing))), state.tournament.terms
    if len(ids) < len(pairing.sides):
        raise TavlaError.of("not_linked")
    first, second = (accounts.player(connection, player_id) for player_id in ids)
    seats = Seat(first.name), Seat(second.name, invite=True)
    setup = Setup(seats, pairing.length, terms.hit_and_run, clock=terms.clock)
    # The pairing's result is rated instead, since that can be corrected.
    players = [(player.id, player.identity) for player in (first, second)]
    return TableState.for_players(setup, players, rated=False, in_tournament=True)


TournamentsDep = Annotated[TournamentService, provided(TournamentService)]

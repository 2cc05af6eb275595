"""Reads and changes tournaments."""

import asyncio
import contextlib
import functools
import secrets
from collections.abc import Callable
from typing import Annotated, NamedTuple

import sqlalchemy as sa
from pydantic_core import to_json

from tavla.api.errors import ConflictError, ForbiddenError, NotFoundError, StaleError
from tavla.club.tournament import changes
from tavla.club.tournament.model import Tournament
from tavla.formats.setup import Seat, Setup
from tavla.rules.errors import TavlaError
from tavla.server.core import Core
from tavla.server.db.transactions import snapshot, transaction
from tavla.server.players.profiles.store import player_by_id
from tavla.server.players.ratings.recount import recount
from tavla.server.tables.registry import TableRegistry
from tavla.server.tournaments import actions, results, schemas, store, views
from tavla.server.tournaments.schemas import LogEntry
from tavla.server.tournaments.state import TournamentState
from tavla.server.web.auth import Visitor
from tavla.server.web.dependencies import provided
from tavla.table.state import TableState

Update = Callable[[TournamentState], LogEntry | None]
"""Changes a state, and gives the log's entry if that is worth one."""

_IN_MEMORY = 32
_PAIRINGS_THAT_COST_A_TABLE = 1000  # against the limit on new tables


class _Loaded(NamedTuple):
    state: TournamentState
    json: bytes


class TournamentService:
    """A change is worked out without any lock, and stored if the revision is still the same.

    So drawing a large round keeps no table from the database.
    """

    def __init__(self, core: Core, registry: TableRegistry) -> None:
        self._core, self._registry = core, registry
        self._loaded: dict[str, _Loaded] = {}

    def state(self, tournament_id: str) -> TournamentState:
        """A tournament as it is now. This blocks."""
        return self._load(tournament_id).state

    def json(self, tournament_id: str, unless_revision: int | None = None) -> bytes | None:
        """Its `TournamentView`, which is encoded once for all who ask. This blocks."""
        state, json = self._load(tournament_id)
        return None if state.tournament.revision == unless_revision else json

    async def create(self, visitor: Visitor, new: schemas.NewTournament) -> str:
        """Set up a tournament, and give its ID."""
        maker, name = visitor.as_player(), actions.checked_title(new.name)
        tournament = Tournament(new.terms(), secrets.randbits(62))
        before = TournamentState(secrets.token_hex(6), self._core.clock.date(), name, tournament)
        after = before.successor()
        after.organisers = frozenset([maker])
        entered = await asyncio.to_thread(changes.enter, after.tournament, new.entrants)
        self._core.limits.new_tables.spend(visitor)
        entry: LogEntry = {"kind": "create", "entrants": entered}
        await asyncio.to_thread(
            self._write, functools.partial(self._save, before, after, maker, entry)
        )
        return after.id

    async def act(
        self, tournament_id: str, visitor: Visitor, action: schemas.TournamentAction
    ) -> None:
        """Apply a player's action."""
        visitor.identified()
        state = await asyncio.to_thread(self.state, tournament_id)
        if (player_id := visitor.player_id) is None:
            raise (
                NotFoundError.of("no_player")
                if action.kind == "join"
                else ForbiddenError.of("not_organiser")
            )
        if player_id not in state.organisers:
            self._core.limits.offers.spend(visitor)
        if isinstance(action, schemas.PairingChange) and action.kind == "table":
            return await self._open_table(tournament_id, visitor, action.pairing)
        if action.kind == "start":  # a large league has thousands of pairings
            most = len(state.tournament.entrants) ** 2 * (state.tournament.terms.format == "league")
            self._core.limits.new_tables.spend(visitor, most / _PAIRINGS_THAT_COST_A_TABLE)

        def update(state: TournamentState) -> LogEntry | None:
            return actions.apply(self._core.database, state, player_id, action)

        await asyncio.to_thread(self.change, tournament_id, player_id, update, action.may_undo)
        return await recount(self._core.database, 4)

    def change(
        self,
        tournament_id: str,
        player_id: str | None,
        update: Update,
        may_undo: list[str] | None = None,
    ) -> None:
        """Store what `update` does. After a race it is called again. This blocks."""
        while True:
            before = self.state(tournament_id)
            entry = update(after := before.successor())
            if entry is None and after.tournament.pairings == before.tournament.pairings:
                return None
            undone = changes.undone(before.tournament, after.tournament)
            if may_undo is not None and not {pairing.id for pairing in undone} <= set(may_undo):
                shown = [views.pairing_view(before.tournament, pairing) for pairing in undone]
                raise ConflictError.of("would_undo", pairings=shown)
            if entry and undone:
                entry["undone"] = [results.logged(pairing) for pairing in undone]
            with contextlib.suppress(StaleError):
                return self._write(functools.partial(self._save, before, after, player_id, entry))

    def delete(self, tournament_id: str, visitor: Visitor) -> None:
        """Remove a tournament that is not over. This blocks."""
        visitor.identified()
        while True:
            actions.require_organiser(state := self.state(tournament_id), visitor.player_id)
            if state.tournament.phase == "over":
                raise ConflictError.of("tournament_over")
            with contextlib.suppress(StaleError):
                return self._write(functools.partial(store.delete, state=state))

    async def _open_table(self, tournament_id: str, visitor: Visitor, pairing_id: str) -> None:
        """The table and the pairing that names it are stored together, so a match gets one."""
        while True:
            before = await asyncio.to_thread(self.state, tournament_id)
            pairing = before.pairing(pairing_id)
            if visitor.player_id not in (*before.organisers, *before.players_of(pairing)):
                raise ForbiddenError.of("not_your_match")
            results.require_open(pairing)
            if pairing.table_id:
                return
            table = await asyncio.to_thread(self._table_for, before, pairing_id)
            self._core.limits.new_tables.spend(visitor)
            changes.set_table((after := before.successor()).tournament, pairing, table.id)
            entry = results.entry_for(after, "table", pairing)
            save = functools.partial(self._save, before, after, visitor.player_id, entry)
            with contextlib.suppress(StaleError):
                await self._registry.create(table, save)
                return

    def _table_for(self, state: TournamentState, pairing_id: str) -> TableState:
        pairing, terms = state.pairing(pairing_id), state.tournament.terms
        ids = [player_id for player_id in state.players_of(pairing) if player_id]
        if len(ids) < len(pairing.sides):
            raise TavlaError.of("not_linked")
        first, second = (player_by_id(self._core.database, player_id) for player_id in ids)
        seats = Seat(first.name), Seat(second.name, invite=True)
        setup = Setup(seats, pairing.length, terms.hit_and_run, clock=terms.clock)
        # The pairing's result is rated instead, since that can be corrected.
        players = [(player.id, player.identity) for player in (first, second)]
        return TableState.for_players(setup, players, rated=False, in_tournament=True)

    def _save(
        self,
        before: TournamentState,
        after: TournamentState,
        player_id: str | None,
        entry: LogEntry | None,
        connection: sa.Connection,
    ) -> None:
        store.save(connection, before, after, now := self._core.clock.date())
        if entry:
            store.add_to_log(connection, after, player_id, entry, now)

    def _write(self, work: Callable[[sa.Connection], None]) -> None:
        with transaction(self._core.database) as connection:
            work(connection)

    def _load(self, tournament_id: str) -> _Loaded:
        with snapshot(self._core.database) as connection:
            revision, known = (
                store.revision_of(connection, tournament_id),
                self._loaded.get(tournament_id),
            )
            if known and known.state.tournament.revision == revision:
                return known
            state = store.load(connection, tournament_id)
            loaded = _Loaded(state, to_json(views.tournament_view(connection, state)))
        others = [item for item in list(self._loaded.items()) if item[0] != tournament_id]
        self._loaded = dict([*others[-_IN_MEMORY:], (tournament_id, loaded)])
        return loaded


TournamentsDep = Annotated[TournamentService, provided(TournamentService)]

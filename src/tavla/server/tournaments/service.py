"""Reads and changes tournaments."""

import asyncio
import contextlib
import functools
import secrets
from collections.abc import Callable
from typing import Annotated, TypeVar

import sqlalchemy as sa

from tavla.api.errors import ConflictError, NotFoundError, StaleError, StoreError
from tavla.club.tournament import changes
from tavla.club.tournament.model import Tournament
from tavla.server.core import Core
from tavla.server.db.transactions import read, write
from tavla.server.news.bus import News
from tavla.server.players.club import confirm_sender
from tavla.server.players.ratings.recount import recount
from tavla.server.tables.registry import TableRegistry
from tavla.server.tables.store import Query
from tavla.server.tournaments import actions, awaiting, consent, naming, results, views
from tavla.server.tournaments.change import Change
from tavla.server.tournaments.feed import TournamentFeed
from tavla.server.tournaments.organisers import acting_player
from tavla.server.tournaments.replies import Replies
from tavla.server.tournaments.schemas.actions import (
    Answering,
    NewTournament,
    PairingChange,
    TournamentAction,
)
from tavla.server.tournaments.schemas.log import LogEntry
from tavla.server.tournaments.schemas.own import OwnPairingView
from tavla.server.tournaments.state import TournamentState
from tavla.server.tournaments.store import lists, loading
from tavla.server.web.auth import Visitor
from tavla.server.web.dependencies import provided
from tavla.table.state import TableState

Result = TypeVar("Result")
Update = Callable[[Change], LogEntry | None]
"""Alters a change's state, and gives the log's entry if that is worth one."""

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
        self._is_doubtful = False  # whether those may differ from what is stored at their revisions
        self._reading, self._changing = asyncio.Lock(), asyncio.Lock()
        self.feed = TournamentFeed(core.bus)

    def hear(self, news: News) -> None:
        """After a lost connection, a failover may have given old revisions to new changes."""
        self._is_doubtful |= news.id is None

    async def read(
        self,
        tournament_id: str,
        work: Callable[[sa.Connection, TournamentState], Result],
        *,
        even_deleted: bool = False,
    ) -> Result:
        """Run `work` on a tournament as it is now, in a snapshot."""

        def run(connection: sa.Connection) -> Result:
            known = self._loaded.pop(tournament_id, None)
            state = loading.load(connection, tournament_id, known.state if known else None)
            if not state.deleted:
                self._loaded[tournament_id] = replies = known or Replies(state)
                replies.state = state
            elif not even_deleted:
                raise NotFoundError.of("unknown_tournament")
            if len(self._loaded) > _IN_MEMORY:
                del self._loaded[next(iter(self._loaded))]
            return work(connection, state)

        async with self._reading:
            if self._is_doubtful:
                self._loaded, self._is_doubtful = {}, False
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

    async def open_pairings(self, player_id: str) -> list[OwnPairingView]:
        """A player's unplayed matches in all her tournaments."""
        found: list[OwnPairingView] = []
        for one in await read(self._core.database, lists.running_for, player_id):
            with contextlib.suppress(NotFoundError):  # it has just been deleted
                found += await self.read(
                    one, lambda _, state: awaiting.open_pairings(player_id, state)
                )
        return found

    async def create(self, visitor: Visitor, new: NewTournament) -> str:
        """Set up a tournament, and give its ID."""
        maker, name = visitor.as_player(), naming.checked_title(new.name)
        new_id = naming.new_id("tournament", maker, new.key)

        def prepare(connection: sa.Connection) -> Query | None:
            if loading.exists(connection, new_id):
                return None
            tournament, now = Tournament(new.terms(), secrets.randbits(62)), self._core.clock.date()
            empty = TournamentState(new_id, now, name, tournament, season_id=new.season)
            change = Change(connection, empty, maker, now)
            return _saving(change, visitor, actions.set_up(maker, new, change))

        is_paid = False
        while save := await read(self._core.database, prepare):
            if not is_paid:
                self._core.limits.new_tables.spend(visitor)
                is_paid = True
            with contextlib.suppress(StaleError):
                await write(self._core.database, save)
                break
        return new_id

    async def act(self, tournament_id: str, visitor: Visitor, action: TournamentAction) -> None:
        """Apply a player's action."""
        visitor.identified()
        state = await self.read(tournament_id, lambda _, state: state)
        limits, is_joining = self._core.limits, action.kind == "join"
        player_id = acting_player(state.organisers, visitor, limits, is_joining=is_joining)
        if isinstance(action, PairingChange) and action.kind == "table":
            return await self._open_table(tournament_id, visitor, action.pairing)
        if action.kind == "start":
            cost = _most_pairings(state.tournament) / _PAIRINGS_THAT_COST_A_TABLE
            limits.new_tables.spend(visitor, cost)
        update = functools.partial(actions.apply, player_id, action)
        await self.change(tournament_id, visitor, update, action.may_undo)
        return await self._await_recount()

    async def answer(self, visitor: Visitor, answering: Answering) -> None:
        """Accept or dispute some of a player's scores."""
        update = functools.partial(
            consent.answer_scores, visitor.as_player(), answering.answer, answering.scores
        )
        self._core.limits.offers.spend(visitor)
        await self.change(answering.tournament, visitor, update, even_deleted=True)
        await self._await_recount()

    async def delete(self, tournament_id: str, visitor: Visitor) -> None:
        """Remove a tournament, but not the results that its players may rely on."""
        visitor.identified()
        await self.change(tournament_id, visitor, actions.delete)
        await self._await_recount()

    async def set_void(self, tournament_id: str, *, void: bool) -> None:
        """As the owner, take all of a tournament out of the ratings, or undo that."""
        update = functools.partial(actions.set_void, void=void)
        await self.change(tournament_id, None, update, even_deleted=True)
        await self._await_recount()

    async def add_organiser(self, tournament_id: str, name: str) -> None:
        """As the owner, make the player of this name an organiser."""
        await self.change(tournament_id, None, functools.partial(actions.add_organiser, name))

    async def change(
        self,
        tournament_id: str,
        visitor: Visitor | None,
        update: Update,
        may_undo: list[str] | None = None,
        *,
        even_deleted: bool = False,
    ) -> None:
        """Store what `update` does. After a race it is called again."""

        def prepare(connection: sa.Connection, before: TournamentState) -> Query | None:
            entry = update(change := self._change_of(connection, before, visitor))
            if entry is None and not change.tournament.pairings.changed:
                return None
            undone = changes.undone(before.tournament, change.tournament)
            if may_undo is not None and not {pairing.id for pairing in undone} <= set(may_undo):
                shown = [views.pairing_view(before, pairing) for pairing in undone]
                can_keep = changes.can_keep(before.tournament, change.tournament)
                raise ConflictError.of("would_undo", pairings=shown, can_keep=can_keep)
            if entry and undone:
                entry["undone"] = [results.logged(pairing) for pairing in undone]
            return _saving(change, visitor, entry)

        async with self._changing:
            while save := await self.read(tournament_id, prepare, even_deleted=even_deleted):
                with contextlib.suppress(StaleError):
                    return await write(self._core.database, save)
        return None

    async def _open_table(self, tournament_id: str, visitor: Visitor, pairing_id: str) -> None:
        """The table and the pairing that names it are stored together, so a match gets one."""

        def prepare(
            connection: sa.Connection, before: TournamentState
        ) -> tuple[TableState, Query] | None:
            actions.refuse_void(before)
            change = self._change_of(connection, before, visitor)
            if (table := results.open_table(change, pairing_id)) is None:
                return None
            entry = results.entry_for(change.state, "table", before.pairing(pairing_id))
            return table, _saving(change, visitor, entry)

        while prepared := await self.read(tournament_id, prepare):
            self._core.limits.new_tables.spend(visitor)
            with contextlib.suppress(StaleError):
                await self._registry.create(*prepared)

    def _change_of(
        self, connection: sa.Connection, before: TournamentState, visitor: Visitor | None
    ) -> Change:
        by = visitor.player_id if visitor else None
        return Change(connection, before, by, self._core.clock.date())

    async def _await_recount(self) -> None:
        with contextlib.suppress(StoreError):  # the change is stored, and so is this order
            await recount(self._core.database, _PIECES_AWAITED)


def _saving(change: Change, visitor: Visitor | None, entry: LogEntry | None) -> Query:
    def save(connection: sa.Connection) -> None:
        confirm_sender(connection, visitor)
        change.save(connection, entry)

    change.settle()
    return save


def _most_pairings(tournament: Tournament) -> float:
    """A large league has thousands, and so can large groups."""
    terms, count = tournament.terms, len(tournament.entrants)
    if terms.format == "groups":  # by default a group grows with the number who advance from it
        return count * (count / terms.groups if terms.groups else min(count, 2 * terms.advancing))
    return count**2 if terms.format == "league" else 0


TournamentsDep = Annotated[TournamentService, provided(TournamentService)]

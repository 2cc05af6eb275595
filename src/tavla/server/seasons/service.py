"""Reads and changes seasons."""

import asyncio
import contextlib
import functools
from collections.abc import Callable
from typing import Annotated, TypeVar

import sqlalchemy as sa

from tavla.api.errors import NotFoundError, StaleError
from tavla.club.season import members
from tavla.club.season.model import Scoring, Season
from tavla.server.core import Core
from tavla.server.db.transactions import lock, read, write
from tavla.server.players import store as accounts
from tavla.server.players.club import confirm_sender
from tavla.server.roster import store as roster
from tavla.server.roster.draft import Draft
from tavla.server.seasons import actions, saving, schemas, store
from tavla.server.seasons.views import SeasonViews
from tavla.server.tournaments.naming import checked_title, new_id
from tavla.server.tournaments.organisers import acting_player, require_organiser, with_organiser
from tavla.server.tournaments.service import TournamentService
from tavla.server.web.auth import Visitor
from tavla.server.web.dependencies import provided

Result = TypeVar("Result")


class SeasonService:
    """A change is worked out without any lock, and stored if the revision is still the same.

    Reads take turns, and so do changes, which leaves the other threads to the tables.
    """

    def __init__(self, core: Core, tournaments: TournamentService) -> None:
        self._core, self._tournaments = core, tournaments
        self._reading, self._changing = asyncio.Lock(), asyncio.Lock()

    async def read(self, work: Callable[[sa.Connection], Result]) -> Result:
        """Run `work` in a snapshot."""
        async with self._reading:
            return await read(self._core.database, work)

    async def view(self, season_id: str, work: Callable[[SeasonViews], Result]) -> Result:
        """Run `work` on a season as it is now."""
        return await self.read(lambda connection: work(SeasonViews(connection, season_id)))

    async def lines(
        self, player_id: str | None, limit: int, *, mine: bool
    ) -> list[schemas.ListedSeasonView]:
        """A player's own seasons, or else the listed ones. Each takes a turn of its own."""
        found, whose = [], (player_id or "") if mine else None
        for season_id in await read(self._core.database, store.listed, whose, limit):
            with contextlib.suppress(NotFoundError):  # it has just been deleted
                found.append(await self.view(season_id, lambda views: views.line(player_id)))
        return found

    async def create(self, visitor: Visitor, new: schemas.NewSeason) -> str:
        """Set up a season, and give its ID."""
        maker, name = visitor.as_player(), checked_title(new.name)
        season_id = new_id("season", maker, new.key)
        scoring = Scoring(new.points, new.attendance, new.best)
        empty = Season(season_id, self._core.clock.date(), name, scoring, new.listed)

        def prepare(connection: sa.Connection) -> tuple[Season, Season | None]:
            season, earlier = empty.successor(), None
            season.founder, season.organisers = maker, frozenset([maker])
            if new.earlier is not None:
                earlier = roster.load(connection, new.earlier)
                require_organiser(earlier.organisers, maker)
                members.take_over(season, earlier)
            actions.add_members(season, new.members)
            return season, earlier

        def save(connection: sa.Connection, season: Season, earlier: Season | None) -> None:
            confirm_sender(connection, visitor)
            lock(connection, b"seasons")  # a repeat may have reached another process
            # A name that has been erased there meanwhile must not come back here.
            if earlier and not store.exists(connection, earlier.id, revision=earlier.revision):
                raise StaleError.of("stale")
            if not store.exists(connection, season.id):
                roster.save(connection, empty, season, {})

        self._core.limits.new_tables.spend(visitor)
        while True:
            with contextlib.suppress(StaleError):
                await write(self._core.database, save, *await self.read(prepare))
                return season_id

    async def act(self, season_id: str, visitor: Visitor, action: schemas.SeasonAction) -> None:
        """Apply a player's action."""
        visitor.identified()
        heading = await read(self._core.database, roster.heading, season_id)
        limits, is_joining = self._core.limits, action.kind == "ask"
        player_id = acting_player(heading.organisers, visitor, limits, is_joining=is_joining)
        if isinstance(action, schemas.MemberChange) and action.kind == "anonymise":
            await asyncio.to_thread(self._anonymise, season_id, visitor, action.member)
        else:
            update = functools.partial(actions.apply, player_id, action)
            await self._change(season_id, visitor, update)

    async def add_organiser(self, season_id: str, name: str) -> None:
        """As the owner, make the player of this name an organiser."""

        def update(connection: sa.Connection, draft: Draft) -> None:
            draft.after.organisers = with_organiser(connection, draft.after.organisers, name)

        await self._change(season_id, None, update)

    async def delete(self, season_id: str, visitor: Visitor) -> None:
        """Remove a season's nights one by one, which holds up no table, and then the season."""

        def find(connection: sa.Connection) -> tuple[Season, list[str]]:
            season = roster.load(connection, season_id)
            require_organiser(season.organisers, visitor.player_id)
            return season, [night.id for night in store.nights(connection, season_id)]

        def remove(connection: sa.Connection, season: Season) -> None:
            confirm_sender(connection, visitor)
            roster.delete(connection, season)

        visitor.identified()
        while True:
            season, night_ids = await self.read(find)
            for night_id in night_ids:
                with contextlib.suppress(NotFoundError):  # another organiser was first
                    await self._tournaments.delete(night_id, visitor)
            if not night_ids:
                with contextlib.suppress(StaleError):
                    return await write(self._core.database, remove, season)

    async def _change(
        self,
        season_id: str,
        visitor: Visitor | None,
        update: Callable[[sa.Connection, Draft], None],
    ) -> None:
        """Store what `update` does. After a race it is called again."""

        def prepare(connection: sa.Connection) -> Draft | None:
            update(connection, draft := Draft(connection, season_id))
            return None if draft.after == draft.before.successor() else draft

        def save(connection: sa.Connection, draft: Draft) -> None:
            confirm_sender(connection, visitor)
            saving.save(connection, draft)

        async with self._changing:
            while draft := await read(self._core.database, prepare):
                with contextlib.suppress(StaleError):
                    return await write(self._core.database, save, draft)
        return None

    def _anonymise(self, season_id: str, visitor: Visitor, member_id: int) -> None:
        """Erase a member's names. That can reach many seasons, so no other change may overlap."""
        with accounts.changing(self._core.database) as connection:
            confirm_sender(connection, visitor)
            season = roster.load(connection, season_id)
            if actions.member(season, member_id).name:
                member = actions.own_or_organised(season, member_id, visitor.as_player())
                reach = roster.within_reach(connection, season, visitor.as_player())
                saving.anonymise(connection, {member.person}, reach)


SeasonsDep = Annotated[SeasonService, provided(SeasonService)]

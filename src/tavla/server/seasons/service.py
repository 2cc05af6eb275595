"""Reads and changes seasons."""

import asyncio
import contextlib
import functools
import hashlib
import secrets
from collections.abc import Callable
from typing import Annotated, TypeVar

import sqlalchemy as sa

from tavla.api.errors import ForbiddenError, NotFoundError, StaleError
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
from tavla.server.tournaments.actions import checked_title
from tavla.server.tournaments.service import TournamentService
from tavla.server.web.auth import Visitor
from tavla.server.web.dependencies import provided

Result = TypeVar("Result")

_ID_BYTES = 10  # whoever has an unlisted season's ID may read it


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
        key = f"season {maker} {new.key or secrets.token_hex()}".encode()
        season_id = hashlib.blake2b(key, digest_size=_ID_BYTES).hexdigest()
        scoring = Scoring(new.points, new.attendance, new.best)
        empty = Season(season_id, self._core.clock.date(), name, scoring, new.listed)

        def prepare(connection: sa.Connection) -> tuple[Season, Season | None]:
            season, earlier = empty.successor(), None
            season.organisers = frozenset([maker])
            if new.earlier is not None:
                actions.require_organiser(earlier := roster.load(connection, new.earlier), maker)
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
        if (player_id := visitor.player_id) is None:
            is_open = action.kind == "ask"
            raise NotFoundError.of("no_player") if is_open else ForbiddenError.of("not_organiser")
        if player_id not in heading.organisers:
            self._core.limits.offers.spend(visitor)
        if isinstance(action, schemas.MemberChange) and action.kind == "anonymise":
            await asyncio.to_thread(self._anonymise, season_id, visitor, action.member)
        else:
            update = functools.partial(actions.apply, player_id, action)
            await self._change(season_id, visitor, update)

    async def add_organiser(self, season_id: str, name: str) -> None:
        """As the owner, make the player of this name an organiser."""
        await self._change(season_id, None, lambda c, d: actions.add_organiser(c, d.after, name))

    async def delete(self, season_id: str, visitor: Visitor) -> None:
        """Remove a season's nights one by one, which holds up no table, and then the season."""

        def find(connection: sa.Connection) -> tuple[Season, list[str]]:
            season = roster.load(connection, season_id)
            actions.require_organiser(season, visitor.player_id)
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
            if visitor:
                confirm_sender(connection, visitor)
            else:
                accounts.hold_accounts(connection)
            saving.save(connection, draft)

        async with self._changing:
            while draft := await read(self._core.database, prepare):
                with contextlib.suppress(StaleError):
                    return await write(self._core.database, save, draft)
        return None

    def _anonymise(self, season_id: str, visitor: Visitor, member_id: int) -> None:
        """It may reach several seasons, so like a change of an account it overlaps no other."""
        with accounts.changing(self._core.database) as connection:
            confirm_sender(connection, visitor)
            season = roster.load(connection, season_id)
            if actions.member(season, member_id).name:
                member = actions.own_or_organised(season, member_id, visitor.as_player())
                saving.anonymise(connection, {member.person})


SeasonsDep = Annotated[SeasonService, provided(SeasonService)]

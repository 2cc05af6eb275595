"""Making and taking offers. All state is in the database, so processes share nothing else."""

import contextlib
from collections.abc import AsyncIterator, Coroutine
from typing import Annotated

import sqlalchemy as sa

from tavla.api.errors import ConflictError, ForbiddenError, NotFoundError
from tavla.formats.setup import Seat, Setup
from tavla.rules.errors import TavlaError
from tavla.server.common.tasks import in_background
from tavla.server.core import Core
from tavla.server.db.transactions import read, write
from tavla.server.lobby.lists import WHOLE, ListFeed
from tavla.server.lobby.matchmaker import Matchmaker
from tavla.server.lobby.offer_views import offer_view
from tavla.server.lobby.presence import Presence
from tavla.server.lobby.schemas import LobbyMessage, MatchOfferView, NewOffer
from tavla.server.lobby.store import offers as store
from tavla.server.lobby.store import quick
from tavla.server.lobby.store.offers import Offer
from tavla.server.lobby.upkeep import keep_tidying
from tavla.server.lobby.yours import YoursFeed
from tavla.server.news.channel import Channel
from tavla.server.news.sockets import Handler
from tavla.server.players.blocks.store import has_blocked
from tavla.server.players.club import confirm_sender, note_seen, refuse_stranger
from tavla.server.players.profiles.search import player_by_name
from tavla.server.tables.live import LiveTable
from tavla.server.tables.registry import TableRegistry
from tavla.server.web.auth import Visitor
from tavla.server.web.dependencies import provided
from tavla.table.state import TableState

_SEEN_SECONDS = 1800


class LobbyService:
    """What visitors do in the lobby, and the feeds that they follow."""

    def __init__(self, core: Core, registry: TableRegistry) -> None:
        self._core, self._now, self._presence = core, core.clock.date, Presence(core)
        self._matchmaker = Matchmaker(core, registry)
        self.yours, self.lists = YoursFeed(core, self._presence), ListFeed(core)

    def tasks(self) -> list[Coroutine[None, None, None]]:
        """What is to run in the background."""
        parts = self._presence, self.yours, self.lists, self._matchmaker
        return [*(part.run() for part in parts), keep_tidying(self._core)]

    @contextlib.asynccontextmanager
    async def sending(
        self, channel: Channel[LobbyMessage], *, brief: bool
    ) -> AsyncIterator[Handler[object]]:
        """Keep a program's socket up to date during the block, for which its player is here."""
        await refuse_stranger(self._core, channel.visitor)
        async with (
            self.yours.sending(channel, is_page=False) as handle,
            self.lists.sending(channel, ["head_count"] if brief else WHOLE),
        ):
            with in_background(self._keep_noting(channel.visitor)):
                yield handle

    async def make_offer(self, new: NewOffer, visitor: Visitor) -> MatchOfferView:
        """Store an offer. A quick one may give another player's instead, which it has taken."""
        maker_id, database = visitor.as_player(), self._core.database
        terms = new.length, new.hit_and_run
        seats = Seat(), Seat(invite=True)
        TableState.new(Setup(seats, *terms, clock=new.clock, slow=new.slow), b"")  # or refuse
        self._core.limits.offers.spend(visitor)
        await self._presence.stored()
        while True:
            offer = await write(database, self._add, new, visitor)
            if offer.maker_id != maker_id:
                try:
                    await self._matchmaker.take(offer.id, visitor, is_search=True)
                except (ConflictError, NotFoundError):  # somebody else was first
                    continue
            return await read(database, offer_view, self._now(), offer.id, maker_id)

    async def accept(self, offer_id: str, visitor: Visitor) -> LiveTable:
        """Take an offer."""
        await self._presence.stored()
        return await self._matchmaker.take(offer_id, visitor, is_search=False)

    async def _keep_noting(self, visitor: Visitor) -> None:
        """Store when a program was last here, for the lists of players and of her devices."""
        while visitor.player_id:
            await note_seen(self._core, visitor)
            await self._core.clock.sleep(_SEEN_SECONDS)

    def _add(self, connection: sa.Connection, new: NewOffer, visitor: Visitor) -> Offer:
        confirm_sender(connection, visitor)
        maker_id, terms = visitor.as_player(), store.terms_of(new)
        now, seconds = self._now(), self._core.settings.offer_seconds
        if new.opponent is not None:
            terms = {**terms, "opponent_id": _opponent_id(connection, new.opponent, maker_id)}
        elif new.quick:
            return quick.search(connection, now, maker_id, terms, seconds)
        return store.add(connection, now, maker_id, seconds, **terms)


LobbyDep = Annotated[LobbyService, provided(LobbyService)]


def _opponent_id(connection: sa.Connection, name: str, maker_id: str) -> str:
    if (opponent := player_by_name(connection, name)).barred:
        raise NotFoundError.of("opponent_barred")
    if opponent.id == maker_id:
        raise TavlaError.of("own_offer")
    if connection.scalar(sa.select(has_blocked(maker_id, opponent.id))):
        raise ForbiddenError.of("opponent_blocked")
    if connection.scalar(sa.select(has_blocked(opponent.id, maker_id))):
        raise ForbiddenError.of("no_challenge")
    return str(opponent.id)

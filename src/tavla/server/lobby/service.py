"""What players do in the lobby."""

import asyncio
from typing import Annotated

import sqlalchemy as sa

from tavla.api.errors import ConflictError, NotFoundError
from tavla.formats.setup import Seat, Setup
from tavla.rules.errors import TavlaError
from tavla.server.core import Core
from tavla.server.db.transactions import read, snapshot, write
from tavla.server.lobby import store, views
from tavla.server.lobby.feed import LobbyFeed
from tavla.server.lobby.schemas import LobbyView, MatchOfferView, NewOffer
from tavla.server.players.profiles.store import player_by_name
from tavla.server.tables.live import LiveTable
from tavla.server.tables.registry import TableRegistry
from tavla.server.web.auth import Visitor
from tavla.server.web.dependencies import provided
from tavla.table.state import TableState

_SLOW_OFFER_SECONDS = 14 * 24 * 3600


class LobbyService:
    """All of the lobby's state is in the database, so processes share nothing else."""

    def __init__(self, core: Core, registry: TableRegistry) -> None:
        self._core, self._registry = core, registry
        self._database, self._now = core.database, core.clock.date
        self.feed = LobbyFeed(core)

    def lobby(self, visitor: Visitor) -> LobbyView:
        """The whole lobby, as it is now. This blocks."""
        player_id, now = visitor.player_id or "", self._now()
        with snapshot(self._database) as connection:
            yours = views.offers_by_player(connection, now, [player_id]).get(player_id, [])
            return {
                "people": views.people(connection, now),
                "offers": views.open_offers(connection, now),
                "tables": views.watched_tables(connection, now),
                "yours": {"type": "yours", "offers": yours},
            }

    def offer(self, offer_id: str, visitor: Visitor) -> MatchOfferView:
        """An offer, also for a day after it has ended. This blocks."""
        with snapshot(self._database) as connection:
            found = store.find(connection, offer_id, visitor.player_id)
            return views.offer_views(connection, self._now(), [found])[0]

    async def make_offer(self, new: NewOffer, visitor: Visitor) -> MatchOfferView:
        """Store an offer. A quick one may give another player's instead, which it has taken."""
        maker_id = visitor.as_player()
        terms = new.length, new.hit_and_run
        seats = Seat(), Seat(invite=True)
        TableState.new(Setup(seats, *terms, clock=new.clock, slow=new.slow), b"")  # or refuse
        self._core.limits.offers.spend(visitor)
        opponent_id = await asyncio.to_thread(self._opponent_id, new.opponent, maker_id)
        seconds = _SLOW_OFFER_SECONDS if new.slow else self._core.settings.offer_seconds
        while True:
            offer = await write(
                self._database,
                lambda c: store.add(c, self._now(), new, maker_id, opponent_id, seconds),
            )
            if offer.maker_id != maker_id:
                try:
                    await self.accept(offer.id, visitor)
                except (ConflictError, NotFoundError):  # somebody else was first
                    continue
            return await asyncio.to_thread(self.offer, offer.id, visitor)

    async def accept(self, offer_id: str, visitor: Visitor) -> LiveTable:
        """Take an offer, in the transaction that stores its table."""
        taker_id = visitor.as_player()
        state = await read(self._database, lambda c: self._table_for(c, offer_id, taker_id))
        self._core.limits.new_tables.spend(visitor)
        return await self._registry.create(
            state, lambda c: store.take(c, self._now(), offer_id, taker_id, state.id)
        )

    async def remove(self, offer_id: str, visitor: Visitor) -> None:
        """Withdraw the visitor's offer, or decline a challenge to her."""
        player_id = visitor.as_player()
        await write(self._database, lambda c: store.remove(c, self._now(), offer_id, player_id))

    def _opponent_id(self, name: str | None, maker_id: str) -> str | None:
        if name is None:
            return None
        with snapshot(self._database) as connection:
            opponent = player_by_name(connection, name)
        if opponent.barred:
            raise NotFoundError.of("opponent_barred")
        if opponent.id == maker_id:
            raise TavlaError.of("own_offer")
        return str(opponent.id)

    def _table_for(self, connection: sa.Connection, offer_id: str, taker_id: str) -> TableState:
        store.require_open(offer := store.find(connection, offer_id, taker_id), self._now())
        if offer.maker_id == taker_id:
            raise TavlaError.of("own_offer")
        maker, taker = (store.member(connection, i) for i in (offer.maker_id, taker_id))
        seats = Seat(maker.name), Seat(taker.name, invite=True)
        terms = offer.length, offer.hit_and_run
        setup = Setup(seats, *terms, clock=store.clock_of(offer), slow=offer.slow)
        players = [(player.id, player.identity) for player in (maker, taker)]
        return TableState.for_players(setup, players, rated=offer.rated)


LobbyDep = Annotated[LobbyService, provided(LobbyService)]

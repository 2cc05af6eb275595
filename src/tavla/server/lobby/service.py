"""What players do in the lobby."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from typing import Annotated, TypeVar

import sqlalchemy as sa

from tavla.api.errors import ConflictError, NotFoundError
from tavla.formats.setup import Seat, Setup
from tavla.rules.errors import TavlaError
from tavla.server.common.tasks import in_background
from tavla.server.core import Core
from tavla.server.db.transactions import snapshot, transaction
from tavla.server.lobby import store, views
from tavla.server.lobby.feed import LobbyFeed
from tavla.server.lobby.schemas import LobbyView, MatchOfferView, NewOffer
from tavla.server.players.profiles.store import player_by_name
from tavla.server.players.ratings import settle
from tavla.server.tables.live import LiveTable
from tavla.server.tables.registry import TableRegistry
from tavla.server.web.auth import Visitor
from tavla.server.web.dependencies import provided
from tavla.table.state import TableState

Result = TypeVar("Result")

_SLOW_OFFER_SECONDS = 14 * 24 * 3600


class LobbyService:
    """All of the lobby's state is in the database, so processes share nothing else."""

    def __init__(self, core: Core, registry: TableRegistry) -> None:
        self._core, self._registry = core, registry
        self.feed = LobbyFeed(core.database, core.clock)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Keep the lobby's sockets up to date during the block."""
        with in_background(self.feed.run()):
            yield

    def lobby(self, visitor: Visitor) -> LobbyView:
        """The whole lobby, as it is now. This blocks."""
        settle(self._core.database)
        player_id = visitor.player_id or ""
        with snapshot(self._core.database) as connection:
            yours = views.offers_by_player(connection, [player_id]).get(player_id, [])
            return {
                "people": views.people(connection),
                "offers": views.open_offers(connection),
                "tables": views.watched_tables(connection),
                "yours": {"type": "yours", "offers": yours},
            }

    def offer(self, offer_id: str, visitor: Visitor) -> MatchOfferView:
        """An offer, also for a day after it has ended. This blocks."""
        with snapshot(self._core.database) as connection:
            found = store.find(connection, offer_id, visitor.player_id)
            return views.offer_views(connection, [found])[0]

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
            offer = await self._write(lambda c: store.add(c, new, maker_id, opponent_id, seconds))
            if offer.maker_id != maker_id:
                try:
                    await self.accept(offer.id, visitor)
                except (ConflictError, NotFoundError):  # somebody else was first
                    continue
            return await asyncio.to_thread(self.offer, offer.id, visitor)

    async def accept(self, offer_id: str, visitor: Visitor) -> LiveTable:
        """Take an offer, in the transaction that stores its table."""
        taker_id = visitor.as_player()
        state = await asyncio.to_thread(self._table_for, offer_id, taker_id)
        self._core.limits.new_tables.spend(visitor)
        table = await self._registry.create(
            state, lambda connection: store.take(connection, offer_id, taker_id, state.id)
        )
        self.feed.wake()
        return table

    async def remove(self, offer_id: str, visitor: Visitor) -> None:
        """Withdraw the visitor's offer, or decline a challenge to her."""
        player_id = visitor.as_player()
        await self._write(lambda connection: store.remove(connection, offer_id, player_id))

    async def _write(self, change: Callable[[sa.Connection], Result]) -> Result:
        def write() -> Result:
            with transaction(self._core.database) as connection:
                return change(connection)

        result = await asyncio.to_thread(write)
        self.feed.wake()
        return result

    def _opponent_id(self, name: str | None, maker_id: str) -> str | None:
        if name is None:
            return None
        opponent = player_by_name(self._core.database, name)
        if opponent.barred:
            raise NotFoundError.of("opponent_barred")
        if opponent.id == maker_id:
            raise TavlaError.of("own_offer")
        return str(opponent.id)

    def _table_for(self, offer_id: str, taker_id: str) -> TableState:
        with snapshot(self._core.database) as connection:
            store.require_open(offer := store.find(connection, offer_id, taker_id))
            if offer.maker_id == taker_id:
                raise TavlaError.of("own_offer")
            maker, taker = (store.member(connection, i) for i in (offer.maker_id, taker_id))
        seats = Seat(maker.name), Seat(taker.name, invite=True)
        terms = offer.length, offer.hit_and_run
        setup = Setup(seats, *terms, clock=store.clock_of(offer), slow=offer.slow)
        players = [(player.id, player.identity) for player in (maker, taker)]
        return TableState.for_players(setup, players, rated=offer.rated)


LobbyDep = Annotated[LobbyService, provided(LobbyService)]

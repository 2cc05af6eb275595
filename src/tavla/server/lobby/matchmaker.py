"""Gives two players their table: when one takes the other's offer, or two searches can meet."""

import asyncio

import sqlalchemy as sa

from tavla.formats.setup import Seat, Setup
from tavla.server.common.tasks import repeat
from tavla.server.core import Core
from tavla.server.db.transactions import read
from tavla.server.lobby.store import offers as store
from tavla.server.lobby.store import quick
from tavla.server.news.bus import News
from tavla.server.tables.live import LiveTable
from tavla.server.tables.playing import RECHECK_SECONDS
from tavla.server.tables.registry import TableRegistry
from tavla.server.web.auth import Visitor
from tavla.table.state import TableState


class Matchmaker:
    """An offer is taken in the transaction that stores its table, so only once."""

    def __init__(self, core: Core, registry: TableRegistry) -> None:
        self._core, self._registry, self._now = core, registry, core.clock.date
        self._could_meet = False  # two searches want the same match, but one's maker is not free
        self._news = asyncio.Event()

    async def take(self, offer_id: str, visitor: Visitor, *, is_search: bool) -> LiveTable:
        """Take an offer: one that the visitor has chosen, or that her Quick game has found."""
        taker_id = visitor.as_player()
        state = await read(self._core.database, _table_for, self._now(), offer_id, taker_id)
        self._core.limits.new_tables.spend(visitor)

        def work(connection: sa.Connection) -> None:
            store.hold_offers(connection)
            offer = store.find_to_take(connection, now := self._now(), offer_id, taker_id)
            take = quick.pair if is_search or offer.quick else store.take
            take(connection, now, offer, taker_id, state.id)

        return await self._registry.create(state, work)

    async def run(self) -> None:
        """Pair searches that waited for a player to come back or to finish, until cancelled."""
        with self._core.bus.hearing(self._hear, "lobby", "looking", "playing", "account"):
            await repeat(self._pair_waiting, self._core.clock, self._news)

    def _hear(self, news: News) -> None:
        if self._could_meet or news.topic == "lobby":
            self._news.set()

    async def _pair_waiting(self) -> float | None:
        """If another process is first, this one is refused, and its next round finds nothing."""
        database, self._could_meet = self._core.database, True  # so no news is lost during the read
        pair, self._could_meet = await read(database, quick.waiting, self._now())
        if pair:
            older, newer = pair
            state = await read(database, _table_for, self._now(), older.id, newer.maker_id)

            def work(connection: sa.Connection) -> None:
                store.hold_offers(connection)
                store.find_to_take(connection, now := self._now(), newer.id, older.maker_id)
                offer = store.find_to_take(connection, now, older.id, newer.maker_id)
                quick.pair(connection, now, offer, newer.maker_id, state.id)

            await self._registry.create(state, work)
        return RECHECK_SECONDS if self._could_meet else None


def _table_for(connection: sa.Connection, now: float, offer_id: str, taker_id: str) -> TableState:
    offer = store.find_to_take(connection, now, offer_id, taker_id)
    maker, taker = (store.member(connection, i) for i in (offer.maker_id, taker_id))
    seats = Seat(maker.name), Seat(taker.name, invite=True)
    setup = Setup(
        seats, offer.length, offer.hit_and_run, clock=store.clock_of(offer), slow=offer.slow
    )
    players = [(player.id, player.identity) for player in (maker, taker)]
    return TableState.for_players(setup, players, rated=offer.rated)

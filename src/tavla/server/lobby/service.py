"""Making and taking offers. All state is in the database, so processes share nothing else."""

import sqlalchemy as sa

from tavla.api.errors import ConflictError, NotFoundError
from tavla.formats.setup import Seat, Setup
from tavla.rules.errors import TavlaError
from tavla.server.core import Core
from tavla.server.db.transactions import read, write
from tavla.server.lobby import store, views
from tavla.server.lobby.schemas import MatchOfferView, NewOffer
from tavla.server.players.profiles.search import player_by_name
from tavla.server.tables.live import LiveTable
from tavla.server.tables.registry import TableRegistry
from tavla.server.web.auth import Visitor
from tavla.table.state import TableState

_SLOW_OFFER_SECONDS = 14 * 24 * 3600


async def make_offer(
    core: Core, registry: TableRegistry, new: NewOffer, visitor: Visitor
) -> MatchOfferView:
    """Store an offer. A quick one may give another player's instead, which it has taken."""
    maker_id, database, now = visitor.as_player(), core.database, core.clock.date
    terms = new.length, new.hit_and_run
    seats = Seat(), Seat(invite=True)
    TableState.new(Setup(seats, *terms, clock=new.clock, slow=new.slow), b"")  # or refuse
    core.limits.offers.spend(visitor)
    opponent_id = await read(database, _opponent_id, new.opponent, maker_id)
    seconds = _SLOW_OFFER_SECONDS if new.slow else core.settings.offer_seconds
    while True:
        offer = await write(
            database, lambda c: store.add(c, now(), new, maker_id, opponent_id, seconds)
        )
        if offer.maker_id != maker_id:
            try:
                await accept(core, registry, offer.id, visitor)
            except (ConflictError, NotFoundError):  # somebody else was first
                continue
        return await read(database, views.offer_view, now(), offer.id, maker_id)


async def accept(core: Core, registry: TableRegistry, offer_id: str, visitor: Visitor) -> LiveTable:
    """Take an offer, in the transaction that stores its table."""
    taker_id, now = visitor.as_player(), core.clock.date
    state = await read(core.database, _table_for, now(), offer_id, taker_id)
    core.limits.new_tables.spend(visitor)
    return await registry.create(
        state, lambda c: store.take(c, now(), offer_id, taker_id, state.id)
    )


def _opponent_id(connection: sa.Connection, name: str | None, maker_id: str) -> str | None:
    if name is None:
        return None
    if (opponent := player_by_name(connection, name)).barred:
        raise NotFoundError.of("opponent_barred")
    if opponent.id == maker_id:
        raise TavlaError.of("own_offer")
    return str(opponent.id)


def _table_for(connection: sa.Connection, now: float, offer_id: str, taker_id: str) -> TableState:
    store.require_open(offer := store.find(connection, offer_id, taker_id), now)
    if offer.maker_id == taker_id:
        raise TavlaError.of("own_offer")
    maker, taker = (store.member(connection, i) for i in (offer.maker_id, taker_id))
    seats = Seat(maker.name), Seat(taker.name, invite=True)
    setup = Setup(
        seats, offer.length, offer.hit_and_run, clock=store.clock_of(offer), slow=offer.slow
    )
    players = [(player.id, player.identity) for player in (maker, taker)]
    return TableState.for_players(setup, players, rated=offer.rated)

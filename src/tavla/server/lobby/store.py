"""The queries that change offers and presence. Each runs in the caller's transaction.

Times are dates, since processes share them, and a slow offer outlives a restart.
"""

import secrets
from collections.abc import Collection, Mapping
from typing import Any

import sqlalchemy as sa

from tavla.api.errors import ConflictError, ForbiddenError, NotFoundError
from tavla.formats.setup import ClockSetup
from tavla.server.db.schema.lobby import offers, presence
from tavla.server.db.schema.people import players
from tavla.server.db.transactions import lock
from tavla.server.lobby.schemas import NewOffer
from tavla.server.news.bus import News, announce

MOST_OFFERS = 10  # that one player has open
LEASE_SECONDS = 30  # for which presence and offers outlive a process that is killed

_SHOWN_SECONDS = 60  # for which an answered offer is still sent to its players
_KEPT_SECONDS = 24 * 3600  # for which an offer that has ended can be asked for

Offer = sa.Row[Any]

IS_MEMBER = players.c.name.is_not(None) & ~players.c.barred
BETWEEN_MEMBERS = sa.exists().where(players.c.id == offers.c.maker_id, IS_MEMBER) & (
    offers.c.opponent_id.is_(None)
    | sa.exists().where(players.c.id == offers.c.opponent_id, IS_MEMBER)
)


def is_open(now: float) -> sa.ColumnElement[bool]:
    """The condition that an offer can be taken now."""
    return (offers.c.expires_at > now) & (offers.c.state == "open") & BETWEEN_MEMBERS


def find(connection: sa.Connection, offer_id: str, player_id: str | None) -> Offer:
    """An offer that a player may see. A challenge is seen only by its two players."""
    query = offers.select().where(offers.c.id == offer_id, BETWEEN_MEMBERS)
    offer = connection.execute(query).first()
    if offer and (offer.opponent_id is None or player_id in (offer.maker_id, offer.opponent_id)):
        return offer
    raise NotFoundError.of("offer_ended")


def member(connection: sa.Connection, player_id: str) -> sa.Row[Any]:
    """A player's row. One who has just been barred, or has deleted herself, is refused."""
    if row := connection.execute(players.select().filter_by(id=player_id).where(IS_MEMBER)).first():
        return row
    raise ForbiddenError.of("no_player")


def clock_of(offer: Offer) -> ClockSetup | None:
    """An offer's clock."""
    return ClockSetup(offer.clock_delay, offer.clock_reserve) if offer.clock_reserve else None


def require_open(offer: Offer, now: float) -> None:
    """Refuse an offer that can no longer be taken."""
    if offer.state == "taken":
        raise ConflictError.of("offer_taken")
    if offer.state != "open" or offer.expires_at <= now:
        raise ConflictError.of("offer_ended")


def add(
    connection: sa.Connection,
    now: float,
    new: NewOffer,
    maker_id: str,
    opponent_id: str | None,
    seconds: float,
) -> Offer:
    """Store an offer; for a quick one, give an equal one instead if there is one.

    A challenge replaces an earlier one to the same player.
    """
    _begin_change(connection)
    own = offers.c.maker_id == maker_id
    terms = new.model_dump(include={"length", "rated", "hit_and_run", "slow"}) | {
        "clock_delay": new.clock and new.clock.delay,
        "clock_reserve": new.clock and new.clock.reserve,
        "opponent_id": opponent_id,
    }
    if new.quick:
        equal = offers.select().where(is_open(now)).filter_by(**terms)
        if found := connection.execute(equal.order_by(own, offers.c.created_at).limit(1)).first():
            return found
    connection.execute(offers.delete().where(offers.c.expires_at < now - _KEPT_SECONDS))
    if opponent_id:
        _end(connection, now, own & (offers.c.opponent_id == opponent_id))
    if connection.scalars(sa.select(sa.func.count()).where(own, is_open(now))).one() >= MOST_OFFERS:
        raise ConflictError.of("too_many_offers", count=MOST_OFFERS)
    row = {"id": secrets.token_hex(10), "maker_id": maker_id, "state": "open", **terms}
    row |= {"created_at": now, "expires_at": now + seconds}
    return connection.execute(offers.insert().values(row).returning(offers)).one()


def take(
    connection: sa.Connection, now: float, offer_id: str, taker_id: str, table_id: str
) -> None:
    """Mark an offer as taken, or refuse. Nobody plays two live matches, so their others end."""
    _begin_change(connection)
    require_open(offer := find(connection, offer_id, taker_id), now)
    _answer(connection, now, offer, state="taken", table_id=table_id)
    if not offer.slow:
        _end(connection, now, offers.c.maker_id.in_([offer.maker_id, taker_id]) & ~offers.c.slow)


def remove(connection: sa.Connection, now: float, offer_id: str, player_id: str) -> None:
    """Withdraw an offer, or decline a challenge. It is refused if the offer has been taken."""
    _begin_change(connection)
    offer = find(connection, offer_id, player_id)
    if player_id not in (offer.maker_id, offer.opponent_id):
        raise ForbiddenError.of("offer_not_yours")
    if offer.state == "taken":
        raise ConflictError.of("offer_taken")
    if player_id == offer.maker_id:
        _end(connection, now, offers.c.id == offer.id)
    elif offer.state == "open":
        _answer(connection, now, offer, state="declined")


def present(connection: sa.Connection, now: float) -> set[str]:
    """The IDs of the players who are in the lobby, at any process."""
    query = sa.select(presence.c.player_ids).where(presence.c.expires_at > now)
    return set().union(*connection.scalars(query))


def next_expiries(connection: sa.Connection, now: float) -> list[float]:
    """When the next offer runs out, and when the next process's presence does."""
    columns = offers.c.expires_at, presence.c.expires_at
    found = (connection.scalar(sa.select(sa.func.min(c)).where(c > now)) for c in columns)
    return list(filter(None, found))


def save_presence(
    connection: sa.Connection,
    now: float,
    process: str,
    connected: Collection[str],
    returning: Collection[str],
    left: Mapping[str, float],
) -> None:
    """Store who is at a process, prolong their live offers, and end those of players who left.

    The `returning` may be reloading their page. `left` has the time at which each of the others
    did, so that an offer which she has made since, without a socket, stays.
    """
    _begin_change(connection)
    live = ~offers.c.slow
    stale = (presence.c.process == process) | (presence.c.expires_at < now)
    connection.execute(presence.delete().where(stale))
    lease = {"expires_at": now + LEASE_SECONDS}
    if ids := [*connected, *returning]:
        connection.execute(presence.insert(), {"process": process, "player_ids": ids, **lease})
    prolonged = offers.update().where(is_open(now), live, offers.c.maker_id.in_(connected))
    connection.execute(prolonged.values(lease))
    if gone := left.keys() - present(connection, now):
        theirs = offers.select().where(is_open(now), live, offers.c.maker_id.in_(gone))
        ids = [o.id for o in connection.execute(theirs) if o.created_at < left[o.maker_id]]
        _end(connection, now, offers.c.id.in_(ids))


def _begin_change(connection: sa.Connection) -> None:
    lock(connection, b"lobby")
    announce(connection, News("lobby"))


def _answer(connection: sa.Connection, now: float, offer: Offer, **columns: str) -> None:
    answered = offers.update().filter_by(id=offer.id)
    connection.execute(answered.values(expires_at=now + _SHOWN_SECONDS, **columns))


def _end(connection: sa.Connection, now: float, which: sa.ColumnElement[bool]) -> None:
    ended = offers.update().where(which, is_open(now))
    connection.execute(ended.values(state="ended", expires_at=now))

"""Making, taking and ending offers."""

import secrets
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from tavla.api.errors import ConflictError, ForbiddenError, NotFoundError
from tavla.formats.setup import ClockSetup
from tavla.rules.errors import TavlaError
from tavla.server.db.schema.lobby import offers
from tavla.server.db.schema.people import players
from tavla.server.db.transactions import lock
from tavla.server.lobby.schemas import NewOffer
from tavla.server.lobby.store import conditions
from tavla.server.lobby.store.conditions import IS_ALLOWED, IS_MEMBER, is_open, is_pending
from tavla.server.lobby.store.whereabouts import Condition, is_connected
from tavla.server.news.bus import News, announce
from tavla.server.players.blocks.store import are_kept_apart

MOST_OFFERS = 10  # that one player has open
LONGEST_SECONDS = 14 * 24 * 3600  # that an offer waits, and the answer to a slow one
TAKEN_SECONDS = 600  # for which its maker is told of a live table, or that it was called off

_KEPT_SECONDS = 24 * 3600  # for which an offer that has ended can be asked for
_TERMS = "length", "rated", "hit_and_run", "slow", "clock_delay", "clock_reserve"

Offer = sa.Row[Any]
Terms = Mapping[str, Any]


def hold_offers(connection: sa.Connection) -> None:
    """Keep all other changes of offers and presence out until the transaction ends.

    It comes after the accounts' lock, and before a table's.
    """
    lock(connection, b"lobby")


def find(connection: sa.Connection, offer_id: str, player_id: str | None) -> Offer:
    """An offer that a player may see. A challenge is seen only by its two players."""
    offer = connection.execute(offers.select().where(offers.c.id == offer_id, IS_ALLOWED)).first()
    if offer and (offer.opponent_id is None or player_id in (offer.maker_id, offer.opponent_id)):
        return offer
    raise NotFoundError.of("offer_ended")


def find_to_take(connection: sa.Connection, now: float, offer_id: str, taker_id: str) -> Offer:
    """An offer that a player may take now."""
    offer = find(connection, offer_id, taker_id)
    if offer.state == "taken":
        raise ConflictError.of("offer_taken")
    if offer.state != "open" or offer.expires_at <= now:
        raise ConflictError.of("offer_ended")
    if offer.maker_id == taker_id:
        raise TavlaError.of("own_offer")
    if connection.scalar(sa.select(are_kept_apart(offer.maker_id, taker_id))):
        raise NotFoundError.of("offer_ended")
    if offer.quick and member(connection, taker_id).bot:
        raise ForbiddenError.of("quick_no_bots")
    ready = sa.select(offers.c.id).filter_by(id=offer_id).where(conditions.can_be_taken(now))
    if not connection.scalar(ready):
        raise ConflictError.of("maker_away")
    return offer


def member(connection: sa.Connection, player_id: str) -> sa.Row[Any]:
    """A player's row. One who has just been barred, or has deleted herself, is refused."""
    if row := connection.execute(players.select().filter_by(id=player_id).where(IS_MEMBER)).first():
        return row
    raise ForbiddenError.of("no_player")


def clock_of(offer: Offer) -> ClockSetup | None:
    """An offer's clock."""
    return ClockSetup(offer.clock_delay, offer.clock_reserve) if offer.clock_reserve else None


def terms_of(offer: Offer | NewOffer) -> Terms:
    """The columns that say which match is offered."""
    if not isinstance(offer, NewOffer):
        return {name: getattr(offer, name) for name in _TERMS}
    return offer.model_dump(include=set(_TERMS)) | {
        "clock_delay": offer.clock and offer.clock.delay,
        "clock_reserve": offer.clock and offer.clock.reserve,
    }


def add(
    connection: sa.Connection, now: float, maker_id: str, seconds: float, **columns: Any
) -> Offer:
    """Store an open offer, which lasts so many seconds if it is live and its maker has no socket.

    A challenge replaces an earlier one to the same player, and the refusal of that.
    """
    hold_offers(connection)
    own = offers.c.maker_id == maker_id
    if opponent_id := columns.get("opponent_id"):
        end(connection, now, own & (offers.c.opponent_id == opponent_id))
    if connection.scalars(sa.select(sa.func.count()).where(own, is_open(now))).one() >= MOST_OFFERS:
        raise ConflictError.of("too_many_offers", count=MOST_OFFERS)
    had_socket = connection.scalar(sa.select(is_connected(maker_id, now)))
    expires_at = now + (LONGEST_SECONDS if had_socket or columns["slow"] else seconds)
    columns |= {"state": "open", "had_socket": had_socket, "expires_at": expires_at}
    return insert(connection, now, maker_id, **columns)


def insert(connection: sa.Connection, now: float, maker_id: str, **columns: Any) -> Offer:
    """Store a row, and delete those that nobody can ask for any more."""
    connection.execute(offers.delete().where(offers.c.expires_at < now - _KEPT_SECONDS))
    row = {"id": secrets.token_hex(10), "maker_id": maker_id, "created_at": now, **columns}
    offer = connection.execute(offers.insert().values(row).returning(offers)).one()
    _announce(connection, {maker_id, offer.opponent_id})
    return offer


def taken(now: float, offer: Offer, table_id: str) -> dict[str, Any]:
    """The columns of an offer that has just got its table."""
    expires_at = now + (LONGEST_SECONDS if offer.slow else TAKEN_SECONDS)
    return {"state": "taken", "table_id": table_id, "answered_at": now, "expires_at": expires_at}


def take(connection: sa.Connection, now: float, offer: Offer, taker_id: str, table_id: str) -> None:
    """Mark an offer as taken. Nobody plays two live matches, so both players' others end."""
    change(connection, offers.c.id == offer.id, **taken(now, offer, table_id))
    if not offer.slow:
        theirs = offers.c.maker_id.in_([offer.maker_id, taker_id]) & ~offers.c.slow
        change(connection, theirs & is_pending(now), state="ended", expires_at=now)


def remove(connection: sa.Connection, now: float, offer_id: str, player_id: str) -> None:
    """Withdraw an offer, put its answer away, or decline a challenge. A taken one is refused."""
    hold_offers(connection)
    offer = find(connection, offer_id, player_id)
    if player_id not in (offer.maker_id, offer.opponent_id):
        raise ForbiddenError.of("offer_not_yours")
    if offer.state == "taken":
        raise ConflictError.of("offer_taken")
    if player_id == offer.maker_id:
        end(connection, now, offers.c.id == offer.id)
    else:
        until = now + (LONGEST_SECONDS if offer.slow else _KEPT_SECONDS)
        this = (offers.c.id == offer.id) & is_pending(now)
        change(connection, this, state="declined", answered_at=now, expires_at=until)


def end(connection: sa.Connection, now: float, which: Condition) -> None:
    """End those of these offers that are open, and show the others no more, unless taken."""
    state = sa.case((offers.c.state == "open", "ended"), else_=offers.c.state)
    shown = (offers.c.expires_at > now) & (offers.c.state != "taken")
    change(connection, which & shown, state=state, expires_at=now)


def change(connection: sa.Connection, which: Condition, **columns: object) -> None:
    """Set columns of offers, and tell their players and the lobby."""
    changed = offers.update().where(which).values(columns)
    rows = connection.execute(changed.returning(offers.c.maker_id, offers.c.opponent_id))
    _announce(connection, {player_id for row in rows for player_id in row})


def _announce(connection: sa.Connection, player_ids: set[str]) -> None:
    if player_ids:
        found = connection.scalars(
            sa.select(players.c.identity).where(players.c.id.in_(player_ids))
        )
        announce(connection, News("lobby"), *(News("offers", one.hex()) for one in found))

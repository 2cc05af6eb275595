"""Quick game: whom a search meets, and calling off a table to which a player does not come."""

from collections import defaultdict
from typing import Any, NamedTuple

import sqlalchemy as sa

from tavla.api.errors import ForbiddenError
from tavla.server.db.schema import seats, tables
from tavla.server.db.schema.lobby import offers
from tavla.server.lobby.store import offers as store
from tavla.server.lobby.store.conditions import IS_NEWS_TO_MAKER, is_open, suits_quick_game
from tavla.server.lobby.store.offers import Offer, Terms
from tavla.server.lobby.store.whereabouts import has_page, is_connected, is_here
from tavla.server.news.bus import News, announce
from tavla.server.players.blocks.store import are_kept_apart
from tavla.server.tables.store import delete_table

COMING_SECONDS = 20  # in which both players must sit down


class Waiting(NamedTuple):
    """Two searches that can meet now, the older first; and whether any two want the same match."""

    pair: tuple[Offer, Offer] | None
    could_meet: bool


def search(
    connection: sa.Connection, now: float, player_id: str, terms: Terms, seconds: float
) -> Offer:
    """Another player's offer of this match for her to take, or else her own, which waits.

    While a table that she has found waits for her, a second search gives that one's offer.
    """
    store.hold_offers(connection)
    if store.member(connection, player_id).bot:
        raise ForbiddenError.of("quick_no_bots")
    own = offers.c.maker_id == player_id
    store.end(connection, now, own & (offers.c.state == "ended"))  # a table that was called off
    has_found = own & (offers.c.due_at > now) & IS_NEWS_TO_MAKER
    if hers := connection.execute(offers.select().filter_by(**terms).where(has_found)).first():
        return hers
    is_hidden = is_connected(player_id, now) & ~is_here(player_id, now)
    may_meet = terms["slow"] or not connection.scalar(sa.select(is_hidden))
    if may_meet and (found := connection.execute(_partners(now, player_id, terms)).first()):
        return found
    if hers := connection.execute(_equal(now, terms).where(own)).first():
        store.change(connection, (offers.c.id == hers.id) & ~offers.c.quick, quick=True)
        return hers
    return store.add(connection, now, player_id, seconds, quick=True, **terms)


def waiting(connection: sa.Connection, now: float) -> Waiting:
    """What can become of the searches that wait."""
    query = sa.select(offers, suits_quick_game(now).label("is_ready"))
    query = query.where(is_open(now), offers.c.quick).order_by(offers.c.created_at)
    by_terms = defaultdict(list)
    for offer in connection.execute(query):
        by_terms[*store.terms_of(offer).values()].append(offer)
    rivals = [offer for equal in by_terms.values() if len(equal) > 1 for offer in equal]
    for older in (offer for offer in rivals if offer.is_ready):
        others = _partners(now, older.maker_id, store.terms_of(older)).where(offers.c.quick)
        if newer := connection.execute(others).first():
            return Waiting((older, newer), could_meet=True)
    return Waiting(None, could_meet=bool(rivals))


def pair(connection: sa.Connection, now: float, offer: Offer, taker_id: str, table_id: str) -> None:
    """Take an offer for a Quick game. The taker gets an offer too, to hear how it goes.

    Programs may take their time, so the table is called off only if a page waits at it.
    """
    terms, taken = store.terms_of(offer), store.taken(now, offer, table_id)
    hers = _equal(now, terms).where(offers.c.maker_id == taker_id, offers.c.quick)
    if own := connection.execute(hers).first():
        store.change(connection, offers.c.id == own.id, **taken)
    else:
        store.insert(connection, now, taker_id, quick=True, **terms, **taken)
    store.take(connection, now, offer, taker_id, table_id)
    either = has_page(offer.maker_id, now) | has_page(taker_id, now)
    if not offer.slow and connection.scalar(sa.select(either)):
        due = offers.update().filter_by(table_id=table_id).values(due_at=now + COMING_SECONDS)
        connection.execute(due)


def next_due(connection: sa.Connection) -> float | None:
    """When the next table is to have both its players."""
    due: float | None = connection.scalar(sa.select(sa.func.min(offers.c.due_at)))
    return due


def call_off_missed(connection: sa.Connection, now: float) -> None:
    """Delete the tables that are due and lack a player, and tell both who did not come."""
    due = offers.update().where(offers.c.due_at <= now).values(due_at=None)
    for table_id in sorted(set(connection.scalars(due.returning(offers.c.table_id)))):
        # With the row locked, a player has either sat down already or finds no table.
        connection.execute(sa.select(tables.c.id).filter_by(id=table_id).with_for_update())
        holders = connection.execute(seats.select().filter_by(table_id=table_id)).all()
        if not (missing := [seat.player_id for seat in holders if seat.seed is None]):
            continue
        delete_table(connection, table_id)
        announce(connection, *(News("turns", s.identity.hex()) for s in holders if s.identity))
        theirs, until = offers.c.table_id == table_id, now + store.TAKEN_SECONDS
        store.change(connection, theirs, state="ended", missed_by=missing, expires_at=until)


def _equal(now: float, terms: Terms) -> sa.Select[*tuple[Any, ...]]:
    """The oldest offer of this match to anyone."""
    equal = offers.select().filter_by(opponent_id=None, **terms).where(is_open(now))
    return equal.order_by(offers.c.created_at).limit(1)


def _partners(now: float, player_id: str, terms: Terms) -> sa.Select[*tuple[Any, ...]]:
    """The same, of those with whose makers Quick game may pair this player."""
    may_meet = (offers.c.maker_id != player_id) & ~are_kept_apart(offers.c.maker_id, player_id)
    return _equal(now, terms).where(may_meet, suits_quick_game(now))

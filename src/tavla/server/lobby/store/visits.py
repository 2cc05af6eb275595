"""Storing who is connected to a process. A live offer lasts as long as its maker is.

The caller holds the offers.
"""

from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

from tavla.server.db.schema.lobby import leases, offers, presence
from tavla.server.db.schema.people import players
from tavla.server.lobby.store.conditions import is_pending
from tavla.server.lobby.store.offers import LONGEST_SECONDS, change
from tavla.server.lobby.store.whereabouts import RELOAD_SECONDS, is_connected
from tavla.server.news.bus import News, announce

AWAY_SECONDS = 180  # for which an offer outlives its maker's last page, as when his phone locks


class Source(NamedTuple):
    """An identity's pages, or its programs."""

    identity: bytes
    is_page: bool


class Visit(NamedTuple):
    """Since when none of a source's sockets is visible, and since when none is open."""

    hidden_at: float | None
    closed_at: float | None


def renew(connection: sa.Connection, now: float, process: str, until: float) -> bool:
    """Prolong a process's lease. False if it had run out, so that its visits are to be stored."""
    own = leases.c.process == process
    renewed = leases.update().where(own, leases.c.expires_at > now).values(expires_at=until)
    if connection.execute(renewed).rowcount:
        return True
    connection.execute(leases.delete().where(own))
    connection.execute(leases.insert(), {"process": process, "expires_at": until})
    return False


def save(
    connection: sa.Connection,
    now: float,
    process: str,
    visits: Mapping[Source, Visit],
    offer_seconds: float,
) -> None:
    """Store these visits at a process. `offer_seconds` is the life of an offer without a socket."""
    if not visits:
        return
    same = (presence.c.process == process) & sa.tuple_(*presence.c[Source._fields]).in_(visits)
    connection.execute(
        presence.delete().where(same | (presence.c.closed_at < now - RELOAD_SECONDS))
    )
    rows = [{"process": process, **s._asdict(), **v._asdict()} for s, v in visits.items()]
    connection.execute(presence.insert(), rows)
    _follow_makers(connection, now, visits, offer_seconds)


def forget_lapsed(
    connection: sa.Connection, now: float, process: str, *, is_alone: bool
) -> float | None:
    """Close the visits of processes that have stopped. Gives when another's lease next ends."""
    others = leases.c.process != process
    found = connection.execute(leases.select().where(others)).all()
    if lapsed := [row.process for row in found if is_alone or row.expires_at <= now]:
        connection.execute(leases.delete().where(leases.c.process.in_(lapsed)))
        theirs = presence.delete().where(presence.c.process.in_(lapsed)).returning(presence)
        rows = [row for row in connection.execute(theirs) if row.closed_at is None]
        closed = {Source(row.identity, row.is_page): Visit(now, now) for row in rows}
        _follow_makers(connection, now, closed, offer_seconds=0)
    return min((row.expires_at for row in found if row.process not in lapsed), default=None)


def _follow_makers(
    connection: sa.Connection, now: float, visits: Mapping[Source, Visit], offer_seconds: float
) -> None:
    """Keep the live offers of those who are connected, and let the others' run out."""
    identities = {source.identity for source in visits}
    announce(connection, *(News("looking", identity.hex()) for identity in identities))
    query = sa.select(offers, players.c.identity).join(players, players.c.id == offers.c.maker_id)
    query = query.add_columns(is_connected(offers.c.maker_id, now).label("is_connected"))
    query = query.where(is_pending(now), ~offers.c.slow, players.c.identity.in_(identities))
    for offer in connection.execute(query).all():
        # Her pages count, if they have closed together with a program.
        source = max(one for one in visits if one.identity == offer.identity)
        closed_at = visits[source].closed_at or now
        if offer.is_connected:
            had_socket, until = True, offer.created_at + LONGEST_SECONDS
        elif offer.created_at > closed_at:  # she made it since, without a socket
            had_socket, until = False, offer.created_at + offer_seconds
        else:
            had_socket, until = (
                True,
                closed_at + (AWAY_SECONDS if source.is_page else RELOAD_SECONDS),
            )
        if (had_socket, until) != (offer.had_socket, offer.expires_at):
            change(connection, offers.c.id == offer.id, had_socket=had_socket, expires_at=until)

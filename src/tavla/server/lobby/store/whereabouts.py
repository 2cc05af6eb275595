"""Where a player is, by what all server processes have stored."""

import sqlalchemy as sa

from tavla.server.db.schema.lobby import leases, presence
from tavla.server.db.schema.people import players

RELOAD_SECONDS = 10  # for which lists keep a player who may only be reloading her page

PlayerId = str | sa.ColumnElement[str]
Condition = sa.ColumnElement[bool]

_visitor = players.alias()


def looking(connection: sa.Connection, now: float) -> set[bytes]:
    """The identities that have a visible page connected."""
    shown = presence.c.is_page & presence.c.hidden_at.is_(None)
    return set(connection.scalars(sa.select(presence.c.identity).where(_is_leased(now), shown)))


def is_here(player_id: PlayerId, now: float) -> Condition:
    """The condition that a player has a visible page, or a program on the lobby's socket."""
    return _has_sockets(player_id, now, presence.c.hidden_at.is_(None))


def is_connected(player_id: PlayerId, now: float) -> Condition:
    """The same, with hidden pages too."""
    return _has_sockets(player_id, now, presence.c.closed_at.is_(None))


def was_just_connected(player_id: PlayerId, now: float) -> Condition:
    """The same, or she may be reloading her page."""
    return _has_sockets(player_id, now, _is_recent(presence.c.closed_at, now))


def has_page(player_id: PlayerId, now: float) -> Condition:
    """The condition that a player has a page connected, and not only a program."""
    return _has_sockets(player_id, now, presence.c.is_page & presence.c.closed_at.is_(None))


def just_here(now: float) -> sa.Select[bytes]:
    """The identities that are here, or were a moment ago."""
    recent = _is_recent(presence.c.hidden_at, now)
    return sa.select(presence.c.identity).where(_is_leased(now), recent)


def next_departures(connection: sa.Connection, now: float) -> list[float]:
    """When the next player leaves the lists, and when the next one's offers do."""
    columns = presence.c["hidden_at", "closed_at"]
    firsts = (sa.func.min(c).filter(c > now - RELOAD_SECONDS) for c in columns)
    return [at + RELOAD_SECONDS for at in connection.execute(sa.select(*firsts)).one() if at]


def _has_sockets(player_id: PlayerId, now: float, which: Condition) -> Condition:
    hers = (_visitor.c.id == player_id) & (_visitor.c.identity == presence.c.identity)
    return sa.exists().where(hers, _is_leased(now), which)


def _is_leased(now: float) -> Condition:
    return (leases.c.process == presence.c.process) & (leases.c.expires_at > now)


def _is_recent(ended_at: sa.ColumnElement[float], now: float) -> Condition:
    return ended_at.is_(None) | (ended_at > now - RELOAD_SECONDS)

"""Reads the parts of the lobby, as JSON. Every list is capped, so that a crowd costs little."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

from tavla.server.db.schema import seats, tables
from tavla.server.db.schema.lobby import offers
from tavla.server.db.schema.people import blocks, players
from tavla.server.lobby import schemas
from tavla.server.lobby.offer_views import offer_views, own_offers
from tavla.server.lobby.store.conditions import IS_MEMBER, can_be_taken, is_open
from tavla.server.lobby.store.whereabouts import just_here, next_departures
from tavla.server.players.profiles.views import player_view
from tavla.server.tables.playing import is_playing
from tavla.server.web.auth import Visitor

_MOST_PEOPLE = 40
_MOST_OFFERS = 30
_MOST_TABLES = 12
_SEARCHED_TABLES = 2000  # the latest listed ones
_ABANDONED_SECONDS = 600


class OpenOffers(NamedTuple):
    """The list of offers, and by player the shorter ones of those whom a block concerns."""

    shared: schemas.OffersMessage
    by_player: Mapping[str | None, schemas.OffersMessage]


def whole(connection: sa.Connection, now: float, visitor: Visitor) -> schemas.LobbyView:
    """All parts, for one visitor."""
    listed, identity = open_offers(connection, now), visitor.identity or b""
    return {
        "people": people(connection, now),
        "offers": listed.by_player.get(visitor.player_id, listed.shared),
        "tables": watched_tables(connection, now),
        "yours": own_offers(connection, now, [identity])[identity].message,
    }


def people(connection: sa.Connection, now: float) -> schemas.PeopleMessage:
    """Who is here. Bots come last, so that they crowd nobody out."""
    query = sa.select(players, sa.func.count().over().label("total"))
    query = query.where(players.c.identity.in_(just_here(now)), IS_MEMBER)
    query = query.order_by(players.c.bot, players.c.rating.desc(), players.c.name_key)
    rows = connection.execute(query.limit(_MOST_PEOPLE)).all()
    busy = sa.select(players.c.id).where(players.c.id.in_([row.id for row in rows]))
    playing = set(connection.scalars(busy.where(is_playing(players.c.id, now))))
    return {
        "type": "people",
        "count": rows[0].total if rows else 0,
        "players": [{**player_view(row), "playing": row.id in playing} for row in rows],
    }


def head_count(connection: sa.Connection, now: float) -> schemas.PeopleMessage:
    """How many people are here, without the bots."""
    here = players.c.identity.in_(just_here(now)) & IS_MEMBER & ~players.c.bot
    count = connection.scalars(sa.select(sa.func.count()).where(here)).one()
    return {"type": "people", "count": count, "players": []}


def open_offers(connection: sa.Connection, now: float, *, only_quick: bool = False) -> OpenOffers:
    """The offers that anyone may take now."""
    query = sa.select(offers, sa.func.count().over().label("total"))
    query = query.where(is_open(now), offers.c.opponent_id.is_(None), can_be_taken(now))
    query = query.where(offers.c.quick, ~offers.c.slow) if only_quick else query
    query = query.order_by(offers.c.slow, offers.c.created_at.desc())
    rows = connection.execute(query.limit(_MOST_OFFERS)).all()
    listed, count = offer_views(connection, now, rows), rows[0].total if rows else 0

    def without(makers: set[str]) -> schemas.OffersMessage:
        left = [offer for offer in listed if offer["maker"]["id"] not in makers]
        return {"type": "offers", "count": count - len(listed) + len(left), "offers": left}

    unwanted = _kept_from(connection, {row.maker_id for row in rows})
    return OpenOffers(without(set()), {one: without(makers) for one, makers in unwanted.items()})


def watched_tables(connection: sa.Connection, now: float) -> schemas.TablesMessage:
    """The listed matches in which somebody has lately sat down or played."""
    shown_columns = tables.c["id", "length", "score_0", "score_1", "rated"]
    listed = sa.select(*shown_columns, *tables.c["created_at", "updated_at", "sequence"])
    listed = listed.where(tables.c.listed == sa.true()).order_by(tables.c.created_at.desc())
    latest = listed.limit(_SEARCHED_TABLES).subquery()
    unseated = sa.exists().where(seats.c.table_id == latest.c.id, seats.c.seed.is_(None))
    query = sa.select(latest, sa.func.count().over().label("total")).where(
        latest.c.updated_at > now - _ABANDONED_SECONDS,
        (latest.c.sequence > 0) | ~unseated,
        latest.c.score_0 < latest.c.length,
        latest.c.score_1 < latest.c.length,
    )
    rows = connection.execute(query.order_by(latest.c.created_at.desc()).limit(_MOST_TABLES)).all()
    seated = sa.select(seats.c.table_id, players).where(players.c.id == seats.c.player_id)
    seated = seated.where(seats.c.table_id.in_([row.id for row in rows]), ~seats.c.gone)
    by_table = defaultdict(list)
    for player in connection.execute(seated.where(IS_MEMBER).order_by(seats.c.seat)):
        by_table[player.table_id].append(player_view(player))
    shown: list[schemas.ListedTableView] = [
        {
            "id": row.id,
            "players": by_table[row.id],
            "length": row.length,
            "score": (row.score_0, row.score_1),
            "rated": row.rated,
        }
        for row in rows
        if len(by_table[row.id]) > 1
    ]
    count = rows[0].total - len(rows) + len(shown) if rows else 0
    return {"type": "tables", "count": count, "tables": shown}


def next_changes(connection: sa.Connection, now: float) -> list[float]:
    """When the lists next change without news: an offer runs out, or a player has left."""
    expiry = connection.scalar(sa.select(sa.func.min(offers.c.expires_at)).where(is_open(now)))
    return [*filter(None, [expiry]), *next_departures(connection, now)]


def _kept_from(connection: sa.Connection, makers: set[str]) -> dict[str, set[str]]:
    """For each player, those of these makers whom she has blocked, or who have blocked her."""
    found = defaultdict(set)
    ends = blocks.c.player_id, blocks.c.blocked_id
    for player, maker in (ends, ends[::-1]) if makers else ():
        for player_id, maker_id in connection.execute(
            sa.select(player, maker).where(maker.in_(makers))
        ):
            found[player_id].add(maker_id)
    return found

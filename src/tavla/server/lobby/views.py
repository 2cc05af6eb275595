"""Reads the parts of the lobby, as JSON. Every list is capped, so that a crowd costs little."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import sqlalchemy as sa

from tavla.server.db.schema import seats, tables
from tavla.server.db.schema.lobby import offers
from tavla.server.db.schema.people import players
from tavla.server.lobby import schemas, store
from tavla.server.lobby.store import Offer
from tavla.server.players.profiles.schemas import PlayerView
from tavla.server.players.profiles.views import player_view

_MOST_PEOPLE = 40
_MOST_OFFERS = 30
_MOST_TABLES = 12
_SEARCHED_TABLES = 2000  # the latest listed ones
_ABANDONED_SECONDS = 600


def whole(connection: sa.Connection, now: float, player_id: str) -> schemas.LobbyView:
    """All parts, for one player."""
    yours = offers_by_player(connection, now, [player_id]).get(player_id, [])
    return {
        "people": people(connection, now),
        "offers": open_offers(connection, now),
        "tables": watched_tables(connection, now),
        "yours": {"type": "yours", "offers": yours},
    }


def people(connection: sa.Connection, now: float) -> schemas.PeopleMessage:
    """Who is here."""
    query = sa.select(players, sa.func.count().over().label("total"))
    query = query.where(players.c.id.in_(store.present(connection, now)), store.IS_MEMBER)
    query = query.order_by(players.c.rating.desc(), players.c.name_key)
    rows = connection.execute(query.limit(_MOST_PEOPLE)).all()
    count = rows[0].total if rows else 0
    return {"type": "people", "count": count, "players": [player_view(row) for row in rows]}


def open_offers(connection: sa.Connection, now: float) -> schemas.OffersMessage:
    """The offers that anyone may take."""
    query = sa.select(offers, sa.func.count().over().label("total"))
    query = query.where(store.is_open(now), offers.c.opponent_id.is_(None))
    query = query.order_by(offers.c.slow, offers.c.created_at.desc())
    rows = connection.execute(query.limit(_MOST_OFFERS)).all()
    count = rows[0].total if rows else 0
    return {"type": "offers", "count": count, "offers": _offer_views(connection, now, rows)}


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
    for player in connection.execute(seated.where(store.IS_MEMBER).order_by(seats.c.seat)):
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


def offers_by_player(
    connection: sa.Connection, now: float, player_ids: Collection[str]
) -> dict[str, list[schemas.MatchOfferView]]:
    """The offers by and to each of these players who has any, the oldest first."""
    theirs = offers.c.maker_id.in_(player_ids) | offers.c.opponent_id.in_(player_ids)
    query = offers.select().where(offers.c.expires_at > now, theirs, store.BETWEEN_MEMBERS)
    rows = connection.execute(query.order_by(offers.c.created_at)).all()
    found = defaultdict(list)
    for row, view in zip(rows, _offer_views(connection, now, rows), strict=True):
        for player_id in filter(None, (row.maker_id, row.opponent_id)):
            found[player_id].append(view)
    return found


def offer_view(
    connection: sa.Connection, now: float, offer_id: str, player_id: str | None
) -> schemas.MatchOfferView:
    """An offer that a player may see, also for a day after it has ended."""
    return _offer_views(connection, now, [store.find(connection, offer_id, player_id)])[0]


def _offer_views(
    connection: sa.Connection, now: float, rows: Sequence[Offer]
) -> list[schemas.MatchOfferView]:
    """Offers, with their players."""
    if not rows:
        return []
    ids = {row.maker_id for row in rows} | {row.opponent_id for row in rows if row.opponent_id}
    found = connection.execute(players.select().where(players.c.id.in_(ids)))
    by_id = {player.id: player_view(player) for player in found}
    return [_offer_view(row, now, by_id) for row in rows]


def _offer_view(row: Offer, now: float, by_id: dict[str, PlayerView]) -> schemas.MatchOfferView:
    has_expired = row.state == "open" and row.expires_at <= now
    return {
        "id": row.id,
        "state": "ended" if has_expired else row.state,
        "maker": by_id[row.maker_id],
        "opponent": by_id.get(row.opponent_id),
        "length": row.length,
        "rated": row.rated,
        "hit_and_run": row.hit_and_run,
        "slow": row.slow,
        "clock": store.clock_of(row),
        "table": row.table_id,
    }

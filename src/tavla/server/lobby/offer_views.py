"""Reads offers as JSON: one, some, or those that are a player's own."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from tavla.server.db.schema.lobby import offers
from tavla.server.db.schema.people import players
from tavla.server.lobby.schemas import MatchOfferView, YoursMessage
from tavla.server.lobby.store import offers as store
from tavla.server.lobby.store.conditions import IS_ALLOWED, IS_NEWS_TO_MAKER
from tavla.server.lobby.store.offers import Offer
from tavla.server.lobby.store.whereabouts import is_here
from tavla.server.players.profiles.views import player_view
from tavla.server.tables.playing import RECHECK_SECONDS, is_playing

_ANSWER_SECONDS = 60  # for which the challenged player still gets a challenge that she has answered

_Players = dict[str, sa.Row[Any]]


@dataclass
class OwnOffers:
    """A player's offers and the challenges to her, and what they depend on."""

    offers: list[MatchOfferView] = field(default_factory=list)
    identities: set[bytes] = field(default_factory=set)  # of the players in them
    until: float = math.inf  # the date at which they change without news

    @property
    def message(self) -> YoursMessage:
        """What she is sent."""
        return {"type": "yours", "offers": self.offers}


def own_offers(
    connection: sa.Connection, now: float, identities: Collection[bytes]
) -> dict[bytes, OwnOffers]:
    """The offers by and to each of these, the oldest first."""
    found = {identity: OwnOffers() for identity in identities}
    ids = sa.select(players.c.id).where(players.c.identity.in_(identities)).correlate(None)
    query = sa.select(offers, IS_NEWS_TO_MAKER.label("is_news")).order_by(offers.c.created_at)
    query = query.where(offers.c.maker_id.in_(ids) | offers.c.opponent_id.in_(ids))
    rows = connection.execute(query.where(offers.c.expires_at > now, IS_ALLOWED)).all()
    by_id = _players_in(connection, now, rows)
    for row in rows:
        view = _offer_view(row, now, by_id)
        ends = {row.maker_id: row.expires_at if row.is_news else now}
        if row.opponent_id:
            answered = (row.answered_at or 0) + _ANSWER_SECONDS
            ends[row.opponent_id] = row.expires_at if row.state == "open" else answered
        is_busy = row.state == "open" and view["opponent_is"] == "playing"
        for player_id, until in ends.items():
            if until > now and (own := found.get(by_id[player_id].identity)):
                own.offers.append(view)
                own.identities.update(by_id[one].identity for one in ends)
                own.until = min(own.until, until, now + RECHECK_SECONDS if is_busy else math.inf)
    return found


def offer_view(
    connection: sa.Connection, now: float, offer_id: str, player_id: str | None
) -> MatchOfferView:
    """An offer that a player may see, also for a day after it has ended."""
    return offer_views(connection, now, [store.find(connection, offer_id, player_id)])[0]


def offer_views(
    connection: sa.Connection, now: float, rows: Sequence[Offer]
) -> list[MatchOfferView]:
    """Offers, with their players."""
    by_id = _players_in(connection, now, rows)
    return [_offer_view(row, now, by_id) for row in rows]


def _players_in(connection: sa.Connection, now: float, rows: Sequence[Offer]) -> _Players:
    if not rows:
        return {}
    challenged = {row.opponent_id for row in rows if row.opponent_id}
    whereabouts = sa.case(
        (players.c.id.not_in(challenged), None),
        (is_playing(players.c.id, now), "playing"),
        (is_here(players.c.id, now), "here"),
        else_="away",
    )
    query = sa.select(players, whereabouts.label("whereabouts"))
    query = query.where(players.c.id.in_(challenged | {row.maker_id for row in rows}))
    return {player.id: player for player in connection.execute(query)}


def _offer_view(row: Offer, now: float, by_id: _Players) -> MatchOfferView:
    has_expired = row.state == "open" and row.expires_at <= now
    opponent = by_id.get(row.opponent_id)
    return {
        "id": row.id,
        "state": "ended" if has_expired else row.state,
        "maker": player_view(by_id[row.maker_id]),
        "opponent": player_view(opponent) if opponent else None,
        "opponent_is": opponent.whereabouts if opponent else None,
        "length": row.length,
        "rated": row.rated,
        "hit_and_run": row.hit_and_run,
        "slow": row.slow,
        "clock": store.clock_of(row),
        "quick": row.quick,
        "table": row.table_id,
        "missed_by": row.missed_by or [],
    }

"""The queries over many tournaments."""

from typing import Any

import sqlalchemy as sa

from tavla.server.db.schema.people import players
from tavla.server.db.schema.seasons import season_organisers, seasons
from tavla.server.db.schema.tournaments import entrants, organisers, tournaments
from tavla.server.tournaments.store.loading import ENTRANTS

ARE_LISTED = tournaments.c.listed & ~tournaments.c.void

ORGANISING = sa.union_all(
    sa.select(organisers.c.tournament_id, organisers.c.id.label("player_id")),
    sa.select(tournaments.c.id, season_organisers.c.id).join(
        season_organisers, season_organisers.c.season_id == tournaments.c.season_id
    ),
).subquery()
"""Each tournament's organisers, which for a night are its season's."""

_LINKED = players.alias()
_IS_BOT = (
    players.c.bot.is_(True) | sa.exists().where(_LINKED.c.id == entrants.c.player_id, _LINKED.c.bot)
).label("bot")


def are_of(player_id: str) -> sa.ColumnElement[bool]:
    """The condition that a player organises a tournament, or is linked to one of its entries."""
    entered = sa.select(entrants.c.tournament_id).filter_by(player_id=player_id)
    organised = sa.select(ORGANISING.c.tournament_id).filter_by(player_id=player_id)
    return tournaments.c.id.in_(sa.union(entered, organised)) & ~tournaments.c.deleted


def with_entrants(
    connection: sa.Connection, which: sa.ColumnElement[bool], limit: int | None
) -> list[tuple[sa.Row[Any], dict[int, sa.Row[Any]]]]:
    """Some tournaments, the latest first, each with its season's name and its entrants by ID."""
    query = sa.select(tournaments, seasons.c.name.label("season_name")).where(which)
    query = query.outerjoin_from(tournaments, seasons, seasons.c.id == tournaments.c.season_id)
    query = query.order_by(tournaments.c.created_at.desc()).limit(limit)
    found = {row.id: (row, dict[int, sa.Row[Any]]()) for row in connection.execute(query)}
    query = ENTRANTS.add_columns(entrants.c.tournament_id, _IS_BOT)
    query = query.where(entrants.c.status != "removed")
    for entrant in connection.execute(query.where(entrants.c.tournament_id.in_(found))):
        found[entrant.tournament_id][1][entrant.id] = entrant
    return list(found.values())


def unfinished(connection: sa.Connection, player_id: str) -> list[sa.Row[Any]]:
    """The tournaments in which a player takes part, and that are not over; the oldest first."""
    query = sa.select(*tournaments.c["id", "name", "phase", "terms", "terms_version", "consents"])
    query = query.join_from(entrants, tournaments).order_by(tournaments.c.created_at)
    query = query.where(entrants.c.player_id == player_id, entrants.c.status == "in")
    return list(connection.execute(query.where(tournaments.c.phase != "over", ~tournaments.c.void)))


def running_for(connection: sa.Connection, player_id: str) -> list[str]:
    """The IDs of those of them that are under way."""
    return [row.id for row in unfinished(connection, player_id) if row.phase == "running"]

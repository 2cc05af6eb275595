"""The queries over a season's nights and players, and over many seasons."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tavla.club.season.model import Season
from tavla.server.db.schema.people import players
from tavla.server.db.schema.seasons import members, season_results, seasons
from tavla.server.db.schema.tournaments import entrants, tournaments
from tavla.server.roster.store import seasons_of

Row = sa.Row[*tuple[Any, ...]]

_IS_ENTERED = (entrants.c.tournament_id == tournaments.c.id) & (entrants.c.status != "removed")


def nights(connection: sa.Connection, season_id: str) -> Sequence[Row]:
    """A season's nights, the latest first. Only those that count have `winners`."""
    size = sa.select(sa.func.count()).where(_IS_ENTERED).scalar_subquery().label("entrants")
    columns = (*tournaments.c["id", "name", "created_at", "terms", "phase", "void"], size)
    is_own = (season_results.c.season_id == season_id) & (season_results.c.id == tournaments.c.id)
    query = sa.select(*columns, season_results.c.winners)
    query = query.outerjoin_from(tournaments, season_results, is_own)
    query = query.where(tournaments.c.season_id == season_id)
    latest = tournaments.c.created_at.desc(), tournaments.c.id.desc()
    return connection.execute(query.order_by(*latest)).all()


def nights_of(connection: sa.Connection, season: Season, member_id: int) -> dict[str, str]:
    """The names, by ID, of the nights in which a member is entered under any spelling."""
    spellings = [member.id for member in season.spellings(member_id)]
    query = sa.select(tournaments.c.id, tournaments.c.name).join(entrants, _IS_ENTERED)
    query = query.where(tournaments.c.season_id == season.id, entrants.c.member_id.in_(spellings))
    return {row.id: row.name for row in connection.execute(query)}


def entered(connection: sa.Connection, night_id: str) -> Sequence[int]:
    """The members in a night, in the order of entry."""
    query = sa.select(entrants.c.member_id).where(_IS_ENTERED, tournaments.c.id == night_id)
    return connection.scalars(query.order_by(entrants.c.id)).all()


def bots(connection: sa.Connection, season_id: str) -> set[str]:
    """The bots among the players who are linked to a season's members."""
    query = sa.select(players.c.id).join(members, members.c.player_id == players.c.id)
    return set(connection.scalars(query.where(members.c.season_id == season_id, players.c.bot)))


def exists(connection: sa.Connection, season_id: str, **columns: object) -> bool:
    """Whether there is such a season."""
    return bool(connection.scalar(sa.select(seasons.c.id).filter_by(id=season_id, **columns)))


def listed(connection: sa.Connection, player_id: str | None, limit: int | None) -> Sequence[str]:
    """The IDs of a player's seasons, or with None of the listed ones; the latest first."""
    hers = seasons.c.id.in_(seasons_of(player_id or "", even_unlinked=False))
    which = seasons.c.listed if player_id is None else hers
    query = sa.select(seasons.c.id).where(which).order_by(seasons.c.created_at.desc())
    return connection.scalars(query.limit(limit)).all()

"""Reads and builds the owner's lists of tournaments and seasons."""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa

from tavla.club.names import search_key
from tavla.server.db.schema.people import players
from tavla.server.db.schema.seasons import season_organisers, seasons
from tavla.server.db.schema.tournaments import tournaments
from tavla.server.owner import schemas
from tavla.server.tournaments.list_views import listed_views
from tavla.server.tournaments.store.lists import ORGANISING


def tournament_lines(
    connection: sa.Connection, search: schemas.Search
) -> list[schemas.OverseenTournamentView]:
    """The tournaments that a search finds."""
    query = sa.select(*tournaments.c["id", "name", "created_at", "deleted"])
    found = {row.id: (row, people) for row, people in _found(connection, query, ORGANISING, search)}
    return [
        {**view, **found[view["id"]][1], "deleted": found[view["id"]][0].deleted}
        for view in listed_views(connection, tournaments.c.id.in_(found), None)
    ]


def season_lines(
    connection: sa.Connection, search: schemas.Search
) -> list[schemas.OverseenSeasonView]:
    """The seasons that a search finds."""
    query = sa.select(*seasons.c["id", "name", "created_at"])
    return [
        {"id": row.id, "name": row.name, "created_at": row.created_at, **people}
        for row, people in _found(connection, query, season_organisers, search)
    ]


def _found(
    connection: sa.Connection,
    query: sa.Select[Any],
    organising: sa.FromClause,
    search: schemas.Search,
) -> list[tuple[sa.Row[Any], schemas.OrganisersView]]:
    """The latest rows that have the search's words in their names, IDs or organisers.

    `organising` has two columns: the ID of such a row, and that of a player.
    """
    whose, player_id = organising.c
    named = sa.select(whose, *players.c["name", "barred"]).join(players, players.c.id == player_id)
    barred = defaultdict[str, dict[str, bool]](dict)
    for one, name, is_barred in connection.execute(named.where(players.c.name.is_not(None))):
        barred[one][name] = is_barred
    words, found = search_key(search.search).split(), list[sa.Row[Any]]()
    for row in connection.execute(query.order_by(sa.desc("created_at"))).all():
        text = search_key(" ".join([row.id, row.name, *barred[row.id]]))
        if all(word in text for word in words):
            found.append(row)
    return [
        (row, {"organisers": sorted(barred[row.id]), "orphaned": all(barred[row.id].values())})
        for row in found[: search.limit]
    ]

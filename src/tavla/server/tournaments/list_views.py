"""Reads and builds the lists of tournaments."""

from collections import defaultdict

import sqlalchemy as sa

from tavla.club.names import search_key
from tavla.server.db.schema.people import players
from tavla.server.db.schema.tournaments import tournaments
from tavla.server.tournaments.schemas.views import ListedTournamentView, OverseenTournamentView
from tavla.server.tournaments.store import lists


def club_list(
    connection: sa.Connection, player_id: str, limit: int, *, over: bool, mine: bool
) -> list[ListedTournamentView]:
    """A player's tournaments, or others' listed ones. A void one is among those that are over."""
    whose = lists.are_of(player_id) if mine else lists.ARE_LISTED & ~lists.are_of(player_id)
    is_over = (tournaments.c.phase == "over") | tournaments.c.void
    return listed_views(connection, whose & (is_over if over else ~is_over), limit)


def listed_views(
    connection: sa.Connection, which: sa.ColumnElement[bool], limit: int | None
) -> list[ListedTournamentView]:
    """Some tournaments, the latest first."""
    return [
        {
            "id": row.id,
            "name": row.name,
            "format": row.terms["format"],
            "phase": row.phase,
            "created_at": row.created_at,
            "entrants": len(entered),
            "winners": [entered[winner].name for winner in row.winners],
            "bots": [entered[winner].name for winner in row.winners if entered[winner].bot],
            "listed": row.listed,
            "void": row.void,
            "season_name": row.season_name,
        }
        for row, entered in lists.with_entrants(connection, which, limit)
    ]


def owners_list(connection: sa.Connection, search: str, limit: int) -> list[OverseenTournamentView]:
    """All tournaments that have these words in their names, IDs or organisers; the latest first.

    It has the deleted ones whose results still count.
    """
    query = sa.select(lists.ORGANISING.c.tournament_id, *players.c["name", "barred"])
    query = query.join(players, players.c.id == lists.ORGANISING.c.player_id)
    organisers = defaultdict[str, dict[str, bool]](dict)
    for own in connection.execute(query.where(players.c.name.is_not(None)).order_by("name")):
        organisers[own.tournament_id][own.name] = own.barred
    words, is_deleted = search_key(search).split(), dict[str, bool]()
    query = sa.select(*tournaments.c["id", "name", "deleted"])
    for row in connection.execute(query.order_by(tournaments.c.created_at.desc())).all():
        text = search_key(" ".join([row.id, row.name, *organisers[row.id]]))
        if len(is_deleted) < limit and all(word in text for word in words):
            is_deleted[row.id] = row.deleted
    return [
        {
            **view,
            "organisers": list(organisers[view["id"]]),
            "orphaned": all(organisers[view["id"]].values()),
            "deleted": is_deleted[view["id"]],
        }
        for view in listed_views(connection, tournaments.c.id.in_(is_deleted), None)
    ]

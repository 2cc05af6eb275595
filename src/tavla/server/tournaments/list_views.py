"""Reads and builds the lists of tournaments."""

import sqlalchemy as sa

from tavla.server.db.schema.tournaments import tournaments
from tavla.server.tournaments.schemas.views import ListedTournamentView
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

"""Has tournaments read again, when something changes that they show and do not store."""

from collections.abc import Iterable

import sqlalchemy as sa

from tavla.server.db.schema.tournaments import entrants, tournaments
from tavla.server.news.bus import News, announce


def raise_revisions(
    connection: sa.Connection, which: sa.ColumnElement[bool], **columns: object
) -> None:
    """A change that was worked out before this is worked out again."""
    raised = (
        tournaments.update().where(which).values(revision=tournaments.c.revision + 1, **columns)
    )
    found = connection.execute(raised.returning(*tournaments.c["id", "revision", "phase"])).all()
    announce(connection, *(News("tournament", row.id, row.revision) for row in found))
    _tell_entrants(connection, [row.id for row in found if row.phase == "running"])


def _tell_entrants(connection: sa.Connection, tournament_ids: Iterable[str]) -> None:
    query = sa.select(entrants.c.player_id).where(entrants.c.tournament_id.in_(tournament_ids))
    linked = filter(None, connection.scalars(query.distinct()))
    announce(connection, *(News("pairings", player_id) for player_id in linked))

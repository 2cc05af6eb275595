"""The database queries about the people at one table."""

import sqlalchemy as sa

from tavla.server.db.schema import ratings, results
from tavla.server.db.schema.people import players
from tavla.server.db.schema.tournaments import tournament_tables
from tavla.server.players.club import is_stranger
from tavla.server.players.profiles.schemas import PeopleView
from tavla.server.players.profiles.store import tournament_shown
from tavla.server.players.profiles.views import player_view
from tavla.server.players.ratings.store import standing_at
from tavla.server.tables import listing
from tavla.server.web.auth import Visitor
from tavla.table.state import TableState, is_shared_screen


def people_at(connection: sa.Connection, state: TableState, visitor: Visitor) -> PeopleView:
    """Who sits at a table, with the ratings that they had when its match ended.

    Two people at one screen are no players, whoever's screen it is.
    """
    ids = [None if is_shared_screen(state.setup) else own.player_id for own in state.holders]
    changes = sa.select(ratings.c.player_id, ratings.c.change).filter_by(table_id=state.id)
    seats = state.seats_of(visitor.identity) if state.both_seated else []
    ended = connection.scalar(sa.select(results.c.finished_at).filter_by(table_id=state.id))
    by_id = {
        row.id: player_view(row, standing_at(connection, row.id, ended) if ended else None)
        for row in connection.execute(players.select().where(players.c.id.in_(ids))).all()
    }
    change_of = {row.player_id: round(row.change, 2) for row in connection.execute(changes)}
    return {
        "players": [by_id.get(player_id) for player_id in ids],
        "changes": [change_of.get(player_id) for player_id in ids],
        "tally": listing.tally(connection, state, seats[0]) if seats else None,
        "tournament": _tournament_of(connection, state, visitor),
    }


def _tournament_of(connection: sa.Connection, state: TableState, visitor: Visitor) -> str | None:
    if not state.in_tournament or is_stranger(connection, visitor):
        return None
    played = [sa.literal(holder.player_id, sa.String) for holder in state.holders]
    shown = tournament_shown(tournament_tables.c.tournament_id, played, visitor.player_id)
    return connection.scalar(sa.select(shown).where(tournament_tables.c.id == state.id))

"""The database queries about the people at one table."""

import sqlalchemy as sa

from tavla.server.db.schema import ratings
from tavla.server.db.schema.people import players
from tavla.server.db.schema.tournaments import pairings
from tavla.server.db.transactions import snapshot
from tavla.server.players.profiles.schemas import PeopleView
from tavla.server.players.profiles.views import player_view
from tavla.server.tables import listing
from tavla.table.state import SeatHolder, TableState


def people_at(database: sa.Engine, state: TableState, visitor: bytes | None) -> PeopleView:
    """Who sits at a table. Two people at one screen are no players, whoever's screen it is."""
    shared_screen = not state.setup.by_link and not any(seat.level for seat in state.setup.seats)
    changes = sa.select(ratings.c.player_id, ratings.c.change).filter_by(table_id=state.id)
    with snapshot(database) as connection:
        found = [connection.execute(_player_of(holder)).first() for holder in state.holders]
        change_of = {row.player_id: round(row.change, 2) for row in connection.execute(changes)}
        paired = sa.select(pairings.c.tournament_id).filter_by(table_id=state.id)
        tournament_id = connection.scalar(paired)
    seats = state.seats_of(visitor)
    return {
        "players": [player_view(row) if row and not shared_screen else None for row in found],
        "changes": [change_of.get(holder.player_id) for holder in state.holders],
        "tally": listing.tally(database, state, seats[0]) if seats and state.both_seated else None,
        "tournament": tournament_id,
    }


def _player_of(holder: SeatHolder) -> sa.Select[tuple[object, ...]]:
    if holder.player_id:
        return players.select().filter_by(id=holder.player_id)
    return players.select().filter_by(identity=holder.identity)

"""What a change of an account does to its tournaments, in the caller's transaction."""

from typing import Any

import sqlalchemy as sa

from tavla.server.db.schema.tournaments import entrants, tournaments
from tavla.server.players.belongings import Player
from tavla.server.roster.store import seasons_of
from tavla.server.tournaments.list_views import listed_views
from tavla.server.tournaments.own_views import own_scores
from tavla.server.tournaments.store.lists import are_of
from tavla.server.tournaments.store.revisions import raise_revisions


def join(connection: sa.Connection, device: bytes, player: Player) -> None:
    """Nothing: a device without a name has no tournaments."""


def refresh(connection: sa.Connection, player: Player) -> None:
    """Have the tournaments that show a player read again."""
    named = sa.select(entrants.c.tournament_id).filter_by(named_after=player.id)
    asked = sa.cast(tournaments.c.requests, sa.String).contains(f'"{player.id}"')
    nights = tournaments.c.season_id.in_(seasons_of(player.id))
    raise_revisions(connection, are_of(player.id) | tournaments.c.id.in_(named) | asked | nights)


def erase(connection: sa.Connection, player: Player) -> None:
    """Erase the names of a player's entries. Her results stay, for her opponents."""
    refresh(connection, player)
    connection.execute(entrants.update().filter_by(player_id=player.id), {"name": ""})


def export(connection: sa.Connection, player: Player) -> dict[str, Any]:
    """The tournaments that a player organises or has entered, and her scores in them."""
    return {
        "tournaments": listed_views(connection, are_of(player.id), None),
        "scores": own_scores(connection, player.id, None),
    }

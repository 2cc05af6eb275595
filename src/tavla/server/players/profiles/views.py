"""Reads and builds the JSON of players. A profile has only listed matches and tournaments."""

from typing import Any

import sqlalchemy as sa

from tavla.club.rating import Standing
from tavla.server.players.profiles import store
from tavla.server.players.profiles.schemas import ListedMatchView, PlayerView, ProfileView
from tavla.server.players.ratings.store import standing_at
from tavla.server.players.store import player

_OPPONENTS_SHOWN = 50
_RATINGS_SHOWN = 500


def player_view(row: sa.Row[*tuple[Any, ...]], then: Standing | None = None) -> PlayerView:
    """A row of `players`, without what is private. `then` takes the place of today's rating."""
    return {
        "id": row.id,
        "name": row.name or "",
        "avatar": row.avatar,
        "rating": round((then or row).rating, 2),
        "experience": (then or row).experience,
        "bot": row.bot,
    }


def profile_view(connection: sa.Connection, player_id: str) -> ProfileView:
    """A player's figures, her latest ratings, and the opponents whom she has met most."""
    own = player_view(player(connection, player_id))
    won, lost, games_won, marses = store.totals(connection, player_id)
    latest = store.latest_ratings(connection, player_id, _RATINGS_SHOWN)
    return {
        "player": own,
        "won": won,
        "lost": lost,
        "games_won": games_won,
        "marses": marses,
        "before": round(latest[-1].rating - latest[-1].change, 2) if latest else own["rating"],
        "history": [round(row.rating, 2) for row in reversed(latest)],
        "opponents": [
            {"opponent": player_view(row), "won": row.won, "lost": row.lost}
            for row in store.opponents(connection, player_id, _OPPONENTS_SHOWN)
        ],
    }


def match_views(
    connection: sa.Connection, player_id: str, limit: int, offset: int, viewer: str | None
) -> list[ListedMatchView]:
    """A player's listed matches, each with the ratings that it left."""
    return [
        {
            "id": row.table_id,
            "tournament": row.tournament_id,
            "finished_at": row.finished_at,
            "opponent": player_view(row, standing_at(connection, row.id, row.finished_at)),
            "length": row.length,
            "score": (row.points, row.conceded),
            "rating": row.after and round(row.after, 2),
            "change": row.change and round(row.change, 2),
        }
        for row in store.matches(
            connection, player(connection, player_id).id, limit, offset, viewer
        )
    ]

"""The database queries for profiles. Only listed matches and tournaments are shown."""

from typing import Any

import sqlalchemy as sa

from tavla.server.db.schema import ratings, results, seats, tables
from tavla.server.db.schema.people import players
from tavla.server.db.schema.tournaments import tournament_results
from tavla.server.db.transactions import snapshot
from tavla.server.players.profiles.schemas import ListedMatchView, ProfileView
from tavla.server.players.profiles.store import player_by_id
from tavla.server.players.profiles.views import player_view

_OPPONENTS_SHOWN = 50
_RATINGS_SHOWN = 500


def profile(database: sa.Engine, player_id: str) -> ProfileView:
    """A player's figures, her latest ratings, and the opponents whom she has met most."""
    player, own = player_view(player_by_id(database, player_id)), _results_of(player_id)
    won, lost = sa.func.count().filter(own.c.won), sa.func.count().filter(~own.c.won)
    sums = (sa.func.coalesce(sa.func.sum(column), 0) for column in (own.c.games, own.c.marses))
    history = sa.select(own.c.rating, own.c.change).where(own.c.rating.is_not(None))
    opponents = (
        sa.select(players, won.label("won"), lost.label("lost"))
        .join_from(own, players, players.c.id == own.c.opponent)
        .group_by(players.c.id)
        .order_by(sa.func.count().desc(), players.c.id)
    )
    with snapshot(database) as connection:
        totals = connection.execute(sa.select(won, lost, *sums)).one()
        latest = connection.execute(
            history.order_by(own.c.number.desc()).limit(_RATINGS_SHOWN)
        ).all()
        return {
            "player": player,
            "won": totals[0],
            "lost": totals[1],
            "games_won": totals[2],
            "marses": totals[3],
            "before": round(latest[-1].rating - latest[-1].change, 2)
            if latest
            else player["rating"],
            "history": [round(row.rating, 2) for row in reversed(latest)],
            "opponents": [
                {"opponent": player_view(row), "won": row.won, "lost": row.lost}
                for row in connection.execute(opponents.limit(_OPPONENTS_SHOWN))
            ],
        }


def matches(database: sa.Engine, player_id: str, limit: int, offset: int) -> list[ListedMatchView]:
    """A player's listed matches, the latest first, less those that she has deleted."""
    own = _results_of(player_by_id(database, player_id).id)
    query = (
        sa.select(players, own.c.table_id, own.c.tournament_id, own.c.finished_at, own.c.length)
        .add_columns(own.c.points, own.c.conceded, own.c.rating.label("after"), own.c.change)
        .join_from(own, players, players.c.id == own.c.opponent)
        .where(~own.c.gone)
        .order_by(own.c.finished_at.desc(), own.c.table_id)
    )
    with snapshot(database) as connection:
        return [
            {
                "id": row.table_id,
                "tournament": row.tournament_id,
                "finished_at": row.finished_at,
                "opponent": player_view(row),
                "length": row.length,
                "score": (row.points, row.conceded),
                "rating": row.after and round(row.after, 2),
                "change": row.change and round(row.change, 2),
            }
            for row in connection.execute(query.limit(limit).offset(offset))
        ]


def _results_of(player_id: str) -> sa.Subquery:
    """A player's results from her own side, with the rating that each left her."""
    sides = (of(player_id, seat) for of in (_at_tournaments, _at_tables) for seat in (0, 1))
    return sa.union_all(*sides).subquery()


def _at_tables(player_id: str, seat: int) -> sa.Select[Any]:
    rated = (ratings.c.table_id == results.c.table_id) & (ratings.c.player_id == player_id)
    own = (seats.c.table_id == results.c.table_id) & (seats.c.seat == seat)
    return (
        sa.select(
            *results.c["table_id", "finished_at", "number"],
            *ratings.c["rating", "change"],
            tables.c.length,
            results.c[f"player_{1 - seat}"].label("opponent"),
            (results.c.winner == seat).label("won"),
            results.c[f"games_{seat}"].label("games"),
            results.c[f"marses_{seat}"].label("marses"),
            tables.c[f"score_{seat}"].label("points"),
            tables.c[f"score_{1 - seat}"].label("conceded"),
            sa.null().label("tournament_id"),
            seats.c.gone,
        )
        .select_from(results.join(tables).join(seats, own).outerjoin(ratings, rated))
        .where(results.c[f"player_{seat}"] == player_id)
        .where(~sa.exists().where(tournament_results.c.table_id == results.c.table_id))
    )


def _at_tournaments(player_id: str, seat: int) -> sa.Select[Any]:
    """The same columns. The games of a match on a real board are not known."""
    entered = tournament_results.c
    return sa.select(
        *entered["table_id", "finished_at", "number"],
        entered[f"rating_{seat}"].label("rating"),
        entered[f"change_{seat}"].label("change"),
        entered.length,
        entered[f"player_{1 - seat}"].label("opponent"),
        (entered.winner == seat).label("won"),
        sa.literal(0).label("games"),
        sa.literal(0).label("marses"),
        entered[f"score_{seat}"].label("points"),
        entered[f"score_{1 - seat}"].label("conceded"),
        entered.tournament_id,
        sa.false().label("gone"),
    ).where(entered[f"player_{seat}"] == player_id)

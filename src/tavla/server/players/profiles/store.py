"""The database queries for the ranking and for profiles."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tavla.server.db.schema import ratings, results, seats, tables
from tavla.server.db.schema.people import players
from tavla.server.db.schema.tournaments import (
    entrants,
    tournament_results,
    tournament_tables,
    tournaments,
)

Column = sa.ColumnElement[Any]
Rows = Sequence[sa.Row[*tuple[Any, ...]]]


def ranking(connection: sa.Connection, limit: int, offset: int) -> Rows:
    """The people who have played a rated match, the highest rating first."""
    query = players.select().where(players.c.name.is_not(None), players.c.experience > 0)
    query = query.where(~players.c.barred, ~players.c.bot)
    query = query.order_by(players.c.rating.desc(), players.c.id)
    return connection.execute(query.limit(limit).offset(offset)).all()


def totals(connection: sa.Connection, player_id: str) -> Sequence[int]:
    """The matches that a player has won and lost, the games that she has won, and her marses."""
    own = _results_of(player_id)
    sums = (sa.func.coalesce(sa.func.sum(column), 0) for column in (own.c.games, own.c.marses))
    return connection.execute(sa.select(*_won_and_lost(own), *sums)).one()


def latest_ratings(connection: sa.Connection, player_id: str, limit: int) -> Rows:
    """A player's `rating` after each rated match, with its `change`; the last first."""
    own = _results_of(player_id)
    query = sa.select(own.c.rating, own.c.change).where(own.c.rating.is_not(None)).limit(limit)
    return connection.execute(query.order_by(own.c.number.desc(), own.c.finished_at.desc())).all()


def opponents(connection: sa.Connection, player_id: str, limit: int) -> Rows:
    """The players whom she has met most, with the matches `won` and `lost` against each."""
    own = _results_of(player_id)
    query = sa.select(players, *_won_and_lost(own)).join(own, players.c.id == own.c.opponent)
    query = query.group_by(players.c.id).order_by(sa.func.count().desc(), players.c.id)
    return connection.execute(query.limit(limit)).all()


def matches(
    connection: sa.Connection, player_id: str, limit: int, offset: int, viewer: str | None
) -> Rows:
    """A player's results and opponents, the latest first, less those that she has deleted."""
    own = _results_of(player_id)
    played = sa.literal(player_id), own.c.opponent
    query = (
        sa.select(players, own.c.table_id, own.c.finished_at, own.c.length)
        .add_columns(tournament_shown(own.c.tournament_id, played, viewer).label("tournament_id"))
        .add_columns(own.c.points, own.c.conceded, own.c.rating.label("after"), own.c.change)
        .join_from(own, players, players.c.id == own.c.opponent)
        .where(~own.c.gone)
        .order_by(own.c.finished_at.desc(), own.c.table_id)
    )
    return connection.execute(query.limit(limit).offset(offset)).all()


def tournament_shown(
    tournament_id: Column, played: Sequence[Column], viewer: str | None
) -> sa.ScalarSelect[str]:
    """The ID of a match's tournament, or null if the viewer may not learn it from the match.

    The two who `played` it may. Others may if it is listed and both are still linked to their
    entries, since the match would tell who an anonymous entrant is.
    """
    entries = sa.exists().where(entrants.c.tournament_id == tournaments.c.id)
    linked = (
        entries.where(entrants.c.player_id == one).correlate_except(entrants) for one in played
    )
    may_see = sa.literal(viewer or "").in_(played) | sa.and_(tournaments.c.listed, *linked)
    query = sa.select(tournaments.c.id).where(tournaments.c.id == tournament_id, may_see)
    return query.where(~tournaments.c.deleted).scalar_subquery()


def _won_and_lost(own: sa.Subquery) -> tuple[sa.Label[int], sa.Label[int]]:
    count = sa.func.count()
    return count.filter(own.c.won).label("won"), count.filter(~own.c.won).label("lost")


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
            tournament_tables.c.tournament_id,
            seats.c.gone,
        )
        .select_from(results.join(tables).join(seats, own).outerjoin(ratings, rated))
        .outerjoin(tournament_tables, tournament_tables.c.id == results.c.table_id)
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
    ).where(entered[f"player_{seat}"] == player_id, entered.rated)

"""The rated scores from real boards, and their effect on the ratings."""

import operator
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tavla.server.db.rows import replace_rows
from tavla.server.db.schema.people import players
from tavla.server.db.schema.tournaments import tournament_results, tournaments
from tavla.server.players.ratings import store as ratings
from tavla.server.tournaments.rated_score import RatedScore
from tavla.server.tournaments.state import TournamentState

_BY_SIDE = {"players": "player", "score": "score", "answers": "answer"}
_RATING_BASIS = operator.itemgetter("rated", "player_0", "player_1", "winner", "length")
_UNCOUNTED = dict.fromkeys(tournament_results.c.keys())


def score_of(row: sa.Row[Any]) -> RatedScore:
    """The score in a row of `tournament_results`."""
    return RatedScore(
        row.id,
        (row.player_0, row.player_1),
        row.length,
        row.winner,
        (row.score_0, row.score_1),
        (row.answer_0, row.answer_1),
        row.agreed,
        row.status,
        row.entered_at,
        row.version,
    )


def changed_since(
    connection: sa.Connection, tournament_id: str, revision: int
) -> dict[str, RatedScore]:
    """A tournament's scores that were stored after a revision."""
    query = tournament_results.select().filter_by(tournament_id=tournament_id)
    found = connection.execute(query.where(tournament_results.c.version > revision))
    return {row.id: score_of(row) for row in found}


def of_player(
    connection: sa.Connection, player_id: str, limit: int | None, *which: sa.ColumnElement[bool]
) -> Sequence[sa.Row[Any]]:
    """A player's scores, the latest first, each with her opponent and its tournament."""
    own = tournament_results.c
    opponent = sa.case((own.player_0 == player_id, own.player_1), else_=own.player_0)
    query = (
        sa.select(tournament_results, *tournaments.c["name", "deleted"], players.c.bot)
        .add_columns(players.c.name.label("opponent"))
        .join_from(tournament_results, tournaments)
        .join(players, players.c.id == opponent)
        .where((own.player_0 == player_id) | (own.player_1 == player_id), own.status != "removed")
        .order_by(own.entered_at.desc(), own.finished_at.desc(), own.id)
    )
    return connection.execute(query.where(*which).limit(limit)).all()


def save(
    connection: sa.Connection, before: TournamentState, after: TournamentState, now: float
) -> None:
    """A score that has counted keeps its place in the order in which results count.

    Deleting a tournament keeps only its settled scores.
    """
    is_deleting = after.deleted and not before.deleted
    is_all = is_deleting or before.void != after.void
    if not (changed := list(after.scores.values()) if is_all else after.changed_scores()):
        return
    ratings.lock_ratings(connection)
    query = tournament_results.select().filter_by(tournament_id=after.id)
    if not is_all:
        query = query.where(tournament_results.c.id.in_([score.id for score in changed]))
    stored = connection.execute(query).all()
    old = {row.id: row._asdict() for row in stored}
    new: dict[str, dict[str, Any] | None] = {}
    for score in changed:
        row = old.get(score.id, _UNCOUNTED) | _columns(score)
        row["rated"] = score.counts and not after.void
        if row["number"] is None:
            row["finished_at"] = now
        new[score.id] = None if is_deleting and not score.is_settled else row
    replace_rows(connection, tournament_results, new, old, tournament_id=after.id)
    moved = [
        r for r in stored if _RATING_BASIS(new[r.id] or _UNCOUNTED) != _RATING_BASIS(old[r.id])
    ]
    ratings.order_recount_of(connection, [row for row in moved if row.number is not None])
    ratings.count_new(connection)


def _columns(score: RatedScore) -> dict[str, Any]:
    row = score._asdict()
    for field, column in _BY_SIDE.items():
        row[f"{column}_0"], row[f"{column}_1"] = row.pop(field)
    return row

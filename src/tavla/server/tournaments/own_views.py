"""Reads and builds a player's rated scores, and the notices that she gets about her rating."""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa

from tavla.server.db.schema.tournaments import tournament_results
from tavla.server.tournaments.schemas.own import NoticeView, OwnScoreView
from tavla.server.tournaments.store import lists, scores

_NOTICE_SECONDS = 7 * 24 * 3600  # for which she is told of a score; she can dispute it later too


def own_scores(
    connection: sa.Connection, player_id: str, limit: int | None, tournament_id: str | None = None
) -> list[OwnScoreView]:
    """A player's scores from real boards, in all tournaments or in one; the latest first."""
    which = [tournament_results.c.tournament_id == tournament_id] if tournament_id else []
    return [_view(row, player_id) for row in scores.of_player(connection, player_id, limit, *which)]


def notices(connection: sa.Connection, player_id: str, now: float) -> list[NoticeView]:
    """At most one of each kind for a tournament, however many matches she plays in it."""
    found: list[NoticeView] = [
        {
            "awaits": "consent",
            "tournament": row.id,
            "tournament_name": row.name,
            "version": row.terms_version,
            "scores": [],
        }
        for row in lists.unfinished(connection, player_id)
        if row.terms["rated"] and player_id not in row.consents
    ]
    by_tournament = defaultdict[tuple[str, str], list[OwnScoreView]](list)
    recent = tournament_results.c.entered_at > now - _NOTICE_SECONDS
    for row in scores.of_player(connection, player_id, None, recent):
        view = _view(row, player_id)
        if (name := view["tournament_name"]) and _is_against_her(view):
            by_tournament[view["tournament"], name].append(view)
    return found + [
        {
            "awaits": "review",
            "tournament": tournament,
            "tournament_name": name,
            "version": max(view["version"] for view in views),
            "scores": views,
        }
        for (tournament, name), views in by_tournament.items()
    ]


def _is_against_her(view: OwnScoreView) -> bool:
    has_lost = view["score"][0] < view["score"][1]
    return view["counts"] and not view["answer"] and has_lost != view["overruled"]


def _view(row: sa.Row[Any], player_id: str) -> OwnScoreView:
    score = scores.score_of(row)
    side = score.players.index(player_id)
    return {
        "tournament": row.tournament_id,
        "tournament_name": None if row.deleted else row.name,
        "id": score.id,
        "version": score.version,
        "entered_at": score.entered_at or row.finished_at,
        "length": score.length,
        "score": (score.score[side], score.score[1 - side]),
        "opponent": row.opponent or "",
        "opponent_is_bot": row.bot,
        "answer": score.answers[side],
        "counts": row.rated,
        "overruled": score.status == "overruled",
        "may_dispute": score.may_dispute(side) and score.answers[side] != "dispute",
    }

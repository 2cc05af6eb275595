"""Reads a student's progress from the reviews that count, and builds its JSON."""

from collections import Counter, defaultdict
from typing import Any, cast

import sqlalchemy as sa

from tavla.analysis.facts import Kind
from tavla.analysis.phases import GamePhase
from tavla.analysis.progress import Performance, performance, pr_of, standard_of, trend
from tavla.study.schemas import progress as schemas
from tavla.study.store import stars
from tavla.study.store.counting import BY_NAME, stated_names
from tavla.study.store.schema import mistakes, reviews

_CURRENT_MATCHES = 20  # give her PR
_RECENT_MATCHES = 100  # say what to work on
_TREND_POINTS = 12
_DECISIONS_FOR_A_WORD = 50


def progress_view(connection: sa.Connection, student: bytes) -> schemas.ProgressView:
    """A student's progress. Only the trend reads every match, and it finds those in an index."""
    figures = sa.select(reviews.c.played_at, reviews.c.decisions, reviews.c.loss, reviews.c.squares)
    query = figures.filter_by(identity=student, counted=True).order_by(*figures.selected_columns)
    matches: Any = connection.execute(query).all()
    current = performance(matches[-_CURRENT_MATCHES:]) if matches else None
    is_telling = current is not None and current.decisions >= _DECISIONS_FOR_A_WORD
    marked = _own_recent(student, mistakes.c.phase, mistakes.c.kind)
    marked = marked.add_columns(sa.func.count(), sa.func.sum(mistakes.c.loss))
    groups = connection.execute(marked.group_by(mistakes.c.phase, mistakes.c.kind)).all()
    unclaimed = reviews.c.identity == student, reviews.c.mine.is_(None), BY_NAME
    return {
        "current": _performance_view(current) if current else None,
        "standard": standard_of(current.pr) if current and is_telling else None,
        "trend": [_performance_view(point) for point in trend(matches, _TREND_POINTS)],
        "recent": min(len(matches), _RECENT_MATCHES),
        "phases": _phase_views(connection, student, groups),
        "kinds": _kind_views(groups),
        "names": list(stated_names(connection, student).values()),
        "unclaimed": connection.execute(sa.select(sa.func.count()).where(*unclaimed)).scalar_one(),
        "stars": stars.count(connection, student),
    }


def is_recent(student: bytes) -> sa.ColumnElement[bool]:
    """Whether a review is one of those that say where a student loses most."""
    return reviews.c.id.in_(_recent(student, reviews.c.id).correlate(None))


def _recent(student: bytes, *columns: Any) -> sa.Select[Any]:
    query = sa.select(*columns).filter_by(identity=student, counted=True).limit(_RECENT_MATCHES)
    return query.order_by(reviews.c.played_at.desc(), reviews.c.decisions.desc())


def _own_recent(student: bytes, *columns: Any) -> sa.Select[Any]:
    query = sa.select(*columns).join_from(mistakes, reviews)
    return query.where(is_recent(student), mistakes.c.player == reviews.c.mine, ~mistakes.c.helped)


def _performance_view(found: Performance) -> schemas.PerformanceView:
    return cast("schemas.PerformanceView", found._asdict())


def _phase_views(
    connection: sa.Connection, student: bytes, groups: Any
) -> list[schemas.PhaseLossView]:
    decisions, marked = Counter[GamePhase](), Counter[GamePhase]()
    losses: defaultdict[GamePhase, float] = defaultdict(float)
    for review in connection.execute(_recent(student, reviews.c.totals, reviews.c.mine)):
        for phase, (count, loss) in review.totals[review.mine]["phases"].items():
            decisions[phase] += count
            losses[phase] += loss
    for phase, _, count, _ in groups:
        marked[phase] += count
    return [
        {
            "phase": phase,
            "decisions": decisions[phase],
            "loss": loss,
            "pr": pr_of(loss, decisions[phase]),
            "mistakes": marked[phase],
        }
        for phase, loss in sorted(losses.items(), key=lambda item: -item[1])
    ]


def _kind_views(groups: Any) -> list[schemas.KindLossView]:
    views: dict[Kind, schemas.KindLossView] = {}
    for _, kind, count, loss in groups:
        view = views.setdefault(kind, {"kind": kind, "loss": 0, "mistakes": 0})
        view["loss"] += loss
        view["mistakes"] += count
    return sorted(views.values(), key=lambda view: (view["kind"] == "other", -view["loss"]))

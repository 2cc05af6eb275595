"""The rows of the index for searches."""

import calendar
from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from tavla.study.schemas.search import CalendarDay, Query
from tavla.study.search.records import LAYOUT
from tavla.study.store.progress import is_recent
from tavla.study.store.schema import review_records, reviews

_DAY_SECONDS = 24 * 3600
_IS_CURRENT = (review_records.c.review_id == reviews.c.id) & (review_records.c.layout == LAYOUT)


def store(connection: sa.Connection, review_id: str, records: Sequence[bytes]) -> None:
    """Replace a review's index by these records for each of its players."""
    connection.execute(review_records.delete().filter_by(review_id=review_id))
    rows = [{"player": player, "records": own} for player, own in enumerate(records)]
    if rows:
        connection.execute(review_records.insert().values(review_id=review_id, layout=LAYOUT), rows)


def unindexed(connection: sa.Connection) -> Sequence[sa.Row[Any]]:
    """The `id` and `identity` of each finished review without an index, the latest match first."""
    query = sa.select(reviews.c.id, reviews.c.identity).order_by(reviews.c.played_at.desc())
    lacks_it = reviews.c.network.is_not(None), reviews.c.games > 0, ~sa.exists().where(_IS_CURRENT)
    return connection.execute(query.where(*lacks_it)).all()


def counted(connection: sa.Connection, student: bytes, asked: Query) -> Sequence[sa.Row[Any]]:
    """Her reviews that count in a query's time, the latest first, and whether each `is_indexed`."""
    since, until = asked.since, asked.until
    names = sa.cast(reviews.c.names, sa.Text).label("names")  # parsed only where it is needed
    is_indexed = sa.exists().where(_IS_CURRENT).label("is_indexed")
    query = sa.select(*reviews.c["id", "mine", "played_at", "dated", "table_id"], names, is_indexed)
    query = query.filter_by(identity=student, counted=True)
    query = query if since is None else query.where(_seconds_into(since) >= 0)
    query = query if until is None else query.where(_seconds_into(until) < _DAY_SECONDS)
    if asked.recent:
        query = query.where(is_recent(student))
    order = reviews.c.played_at.desc(), reviews.c.whole, reviews.c.id
    return connection.execute(query.order_by(*order)).all()


def own_records(connection: sa.Connection, ids: Collection[str]) -> dict[tuple[str, int], bytes]:
    """The records of these reviews' students, by review and player."""
    query = sa.select(*review_records.c["review_id", "player", "records"]).join(
        reviews, _IS_CURRENT
    )
    query = query.where(reviews.c.id.in_(ids), review_records.c.player == reviews.c.mine)
    return {(review, player): own for review, player, own in connection.execute(query)}


def _seconds_into(day: CalendarDay) -> sa.ColumnElement[float]:
    """From a day's start until a match. A file's date has no time zone, and counts as written."""
    is_written = reviews.c.dated & reviews.c.table_id.is_(None)
    shown = reviews.c.played_at + sa.case((is_written, 0), else_=60 * day.utc_offset)
    return shown - float(calendar.timegm(day.day.timetuple()))

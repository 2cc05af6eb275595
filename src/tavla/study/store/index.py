"""The rows of the index for searches."""

import calendar
from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from tavla.study.records import LAYOUT, checksum
from tavla.study.schemas.search import CalendarDay, Query
from tavla.study.store.progress import is_recent
from tavla.study.store.schema import review_records, reviews

_DAY_SECONDS = 24 * 3600
_IS_CURRENT = (review_records.c.review_id == reviews.c.id) & (review_records.c.layout == LAYOUT)
_IS_HERS = _IS_CURRENT & (review_records.c.player == reviews.c.mine)


class Counted(NamedTuple):
    """A review that counts for its student's PR."""

    id: str
    mine: int
    played_at: float
    dated: bool
    table_id: str | None
    names: str  # as JSON, since few searches need them
    was_mine: bool | None  # these two are of her records, if she has any
    checksum: int | None


def store(connection: sa.Connection, review: sa.Row[Any], records: Sequence[bytes]) -> None:
    """Replace a review's index by these records for each of its players."""
    connection.execute(review_records.delete().filter_by(review_id=review.id))
    rows = [
        {
            "player": player,
            "was_mine": player == review.mine,
            "records": own,
            "checksum": checksum(own),
        }
        for player, own in enumerate(records)
    ]
    if rows:
        connection.execute(review_records.insert().values(review_id=review.id, layout=LAYOUT), rows)


def unindexed(connection: sa.Connection) -> Sequence[Any]:
    """The `id` and `identity` of each finished review without an index, the latest match first."""
    query = sa.select(reviews.c.id, reviews.c.identity).order_by(reviews.c.played_at.desc())
    lacks_it = reviews.c.network.is_not(None), reviews.c.games > 0, ~sa.exists().where(_IS_CURRENT)
    return connection.execute(query.where(*lacks_it)).all()


def counted(connection: sa.Connection, student: bytes, asked: Query) -> list[Counted]:
    """A student's reviews that count and are in a query's time, the latest match first."""
    since, until = asked.since, asked.until
    columns = reviews.c["id", "mine", "played_at", "dated", "table_id"]
    query = sa.select(
        *columns, sa.cast(reviews.c.names, sa.Text), *review_records.c["was_mine", "checksum"]
    )
    query = query.outerjoin_from(reviews, review_records, _IS_HERS)
    query = query.where(reviews.c.identity == student, reviews.c.counted == sa.true())
    query = query if since is None else query.where(_seconds_into(since) >= 0)
    query = query if until is None else query.where(_seconds_into(until) < _DAY_SECONDS)
    if asked.recent:
        query = query.where(is_recent(student))
    order = reviews.c.played_at.desc(), reviews.c.whole, reviews.c.id
    return list(map(Counted._make, connection.execute(query.order_by(*order)).all()))


def own_records(connection: sa.Connection, matches: Sequence[Counted]) -> dict[str, bytes]:
    """The student's records in some reviews, unless they have changed since these were read."""
    expected = {match.id: match.checksum for match in matches}
    query = sa.select(*review_records.c["review_id", "checksum", "records"]).join(reviews, _IS_HERS)
    found = connection.execute(query.where(reviews.c.id.in_(expected))).all()
    return {one: records for one, present, records in found if present == expected[one]}


def _seconds_into(day: CalendarDay) -> sa.ColumnElement[float]:
    """From a day's start until a match. A file's date has no time zone, and counts as written."""
    is_written = reviews.c.dated & reviews.c.table_id.is_(None)
    shown = reviews.c.played_at + sa.case((is_written, 0), else_=60 * day.utc_offset)
    return shown - float(calendar.timegm(day.day.timetuple()))

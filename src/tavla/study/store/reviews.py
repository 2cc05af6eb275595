"""Adds, finds, changes and removes reviews, in the caller's transaction."""

import re
import secrets
import zlib
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tavla.api.errors import ConflictError, NotFoundError
from tavla.server.common.settings import Settings
from tavla.server.db.schema import named_seats as seats
from tavla.server.db.schema.study import review_jobs
from tavla.server.news.bus import News, announce
from tavla.server.study.queue import store as queue
from tavla.server.web.auth import Visitor
from tavla.study.schemas.reviews import Outcome
from tavla.study.sources import Source
from tavla.study.store import counting, repairs
from tavla.study.store.schema import (
    cards,
    mistakes,
    outdated_reviews,
    review_files,
    review_games,
    reviews,
)

Review = sa.Row[Any]

_ID = re.compile("[0-9a-f]{1,40}")
_UNJUDGED = {"plies": None, "network": None, "totals": None, "error": None, "counted": False}
_LISTED = [column for column in reviews.c if column.name != "totals"]


def is_id(text: str) -> bool:
    """Whether a text has the form of a review's ID."""
    return bool(_ID.fullmatch(text))


def by_id(connection: sa.Connection, review_id: str) -> Review | None:
    """A review's row."""
    return _first(connection, id=review_id) if is_id(review_id) else None


def visible(connection: sa.Connection, review_id: str, visitor: Visitor) -> Review:
    """A review that is the visitor's, or shared. Any other is refused as if it did not exist."""
    review = by_id(connection, review_id)
    return review if review and review.shared else owned(connection, review_id, visitor)


def owned(connection: sa.Connection, review_id: str, visitor: Visitor) -> Review:
    """One of the visitor's own reviews."""
    identity, review = visitor.identified(), by_id(connection, review_id)
    if review is None or review.identity != identity:
        raise NotFoundError.of("unknown_review")
    return review


def page(connection: sa.Connection, identity: bytes, limit: int | None) -> Sequence[Review]:
    """An student's reviews, the latest match first, without their totals."""
    query = sa.select(*_LISTED).filter_by(identity=identity).limit(limit)
    return connection.execute(query.order_by(reviews.c.played_at.desc(), reviews.c.id.desc())).all()


def count_waiting(connection: sa.Connection, identity: bytes) -> int:
    """How many of a student's reviews are in the queue."""
    query = sa.select(sa.func.count()).where(review_jobs.c.identity == identity)
    return connection.execute(query).scalar_one()


def seats_at(connection: sa.Connection, table_ids: list[str]) -> dict[str, list[sa.Row[Any]]]:
    """The two seats of each of these tables."""
    found: dict[str, list[sa.Row[Any]]] = {table_id: [] for table_id in table_ids}
    query = seats.select().where(seats.c.table_id.in_(table_ids)).order_by(seats.c.seat)
    for seat in connection.execute(query):
        found[seat.table_id].append(seat)
    return found


def games_of(
    connection: sa.Connection, review_id: str, first: int = 0, limit: int | None = None
) -> Sequence[sa.Row[Any]]:
    """A review's judged games, in their order."""
    query = review_games.select().filter_by(review_id=review_id).order_by("number")
    return connection.execute(query.where(review_games.c.number >= first).limit(limit)).all()


def judged_elsewhere(connection: sa.Connection, review: Review, number: int) -> sa.Row[Any] | None:
    """A game of a table's review, if the other player's review has it already."""
    same = sa.select(reviews.c.id).filter_by(table_id=review.table_id, sequence=review.sequence)
    query = review_games.select().where(review_games.c.review_id.in_(same)).filter_by(number=number)
    return connection.execute(query).first() if review.table_id else None


def file_of(connection: sa.Connection, review_id: str) -> bytes:
    """The file from which a review was made."""
    query = sa.select(review_files.c.content).filter_by(review_id=review_id)
    if (content := connection.scalar(query)) is None:
        raise NotFoundError.of("unknown_review")
    return zlib.decompress(content)


def limit_reached(
    connection: sa.Connection, identity: bytes, settings: Settings
) -> ConflictError | None:
    """The refusal of any more reviews of a student's tables.

    The last one may go past the megabytes, so that this is known before she plays a match.
    """
    return _refusal(connection, identity, settings, 1, 1)


def keep_file(
    connection: sa.Connection, identity: bytes, source: Source, settings: Settings, now: float
) -> tuple[Review, Outcome]:
    """The student's review of a file's match. One to be "replaced" is left to the caller."""
    counting.lock_student(connection, identity)
    columns = source.columns
    kept = _first(
        connection, identity=identity, beginning=columns["beginning"], whole=columns["whole"]
    )
    related = [] if kept else repairs.related_to(connection, identity, source)
    kept = kept or repairs.repair_of(connection, source, related)
    if kept and (kept.table_id or not (kept.error or repairs.is_better(columns, kept._mapping))):
        return kept, "known"
    kept = kept or repairs.original_of(connection, source, related)
    more = (0, columns["size"] - kept.size) if kept else (1, columns["size"])
    if refusal := _refusal(connection, identity, settings, *more):
        raise refusal
    return (kept, "replaced") if kept else (_add(connection, identity, source, now), "added")


def keep_table(
    connection: sa.Connection, key: bytes, source: Source, settings: Settings, now: float
) -> str:
    """The ID of a visitor's review of a table. Someone without a seat gets a player's, if any."""
    counting.lock_student(connection, key)
    table_id, sequence = source.columns["table_id"], source.columns["sequence"]
    if not (seated := seats_at(connection, [table_id])[table_id]):
        raise NotFoundError.of("unknown_table")
    held = [seat.seat for seat in seated if seat.identity == key]
    if len(held) < len(seated):  # at one screen, she is told from her guest by name
        by_seat = {"names": None, "mine": held[0] if held else None}
        source = source._replace(columns=source.columns | by_seat)
    if kept := _first(connection, identity=key, table_id=table_id):
        if kept.sequence != sequence or kept.error:
            _start_again(connection, kept, source, now)
        return str(kept.id)
    if not held and (kept := _first(connection, table_id=table_id, sequence=sequence)):
        return str(kept.id)
    if refusal := limit_reached(connection, key, settings):
        raise refusal
    return str(_add(connection, key, source, now).id)


def replace_source(connection: sa.Connection, review: Review, source: Source, now: float) -> None:
    """Judge a review anew, from another reading of its match or a better file."""
    _start_again(connection, review, _with_date_of(review, source), now)
    if source.content:
        stored = review_files.update().filter_by(review_id=review.id)
        connection.execute(stored, {"content": source.content})


def describe_anew(connection: sa.Connection, review: Review, source: Source) -> None:
    """Take all but the judgement from a source that has the same games."""
    _rewrite(connection, review, _with_date_of(review, source), {"totals": review.totals})


def unmark_outdated(connection: sa.Connection, review_id: str) -> bool:
    """Whether a review was outdated until now."""
    unmarking = outdated_reviews.delete().filter_by(review_id=review_id)
    return bool(connection.execute(unmarking).rowcount)


def remove(connection: sa.Connection, review: Review) -> None:
    """Delete a review, and the schedules of the puzzles that came from it alone."""
    counting.lock_student(connection, review.identity)
    own = sa.select(mistakes.c.decision).filter_by(review_id=review.id)
    elsewhere = (
        sa.select(mistakes.c.decision)
        .join_from(mistakes, reviews)
        .where(mistakes.c.decision.in_(own), reviews.c.identity == review.identity)
        .where(reviews.c.id != review.id)
    )
    unused = cards.c.decision.in_(own) & cards.c.decision.not_in(elsewhere)
    connection.execute(
        cards.delete().filter_by(identity=review.identity, from_book=False).where(unused)
    )
    others = counting.overlapping(connection, review.id, review.identity)
    connection.execute(reviews.delete().filter_by(id=review.id))
    counting.recount(connection, review.identity, others)
    announce(connection, News("review", review.id))


def remove_of_table(connection: sa.Connection, identity: bytes, table_id: str) -> None:
    """Delete a student's review of a table, if she has one."""
    if review := _first(connection, identity=identity, table_id=table_id):
        remove(connection, review)


def _first(connection: sa.Connection, **columns: object) -> Review | None:
    return connection.execute(reviews.select().filter_by(**columns).limit(1)).first()


def _with_date_of(review: Review, source: Source) -> Source:
    """A review keeps its date, unless it had none."""
    if source.columns["dated"] and not review.dated:
        return source
    date = {"played_at": review.played_at, "dated": review.dated}
    return source._replace(columns=source.columns | date)


def _start_again(connection: sa.Connection, review: Review, source: Source, now: float) -> None:
    counting.lock_student(connection, review.identity)
    if present := by_id(connection, review.id):
        _rewrite(connection, present, source, _UNJUDGED)
        unmark_outdated(connection, review.id)
        queue.enqueue(connection, review.id, review.identity, source.columns["turns"], now)


def _rewrite(
    connection: sa.Connection, review: Review, source: Source, judgement: dict[str, Any]
) -> None:
    identity, columns = review.identity, {"mine": review.mine} | source.columns | judgement
    if columns["nameless"] and review.nameless and review.mine is not None:
        columns["mine"] = counting.nameless_player(columns["names"])
    elif columns["names"]:
        columns["mine"] = _own_player(connection, identity, columns)
    columns |= counting.figures_of(columns["totals"], columns["mine"])
    before = counting.overlapping(connection, review.id, identity)
    connection.execute(reviews.update().filter_by(id=review.id), columns)
    repairs.store_keys(connection, review.id, identity, source)
    counting.recount(
        connection, identity, before + counting.overlapping(connection, review.id, identity)
    )


def _own_player(connection: sa.Connection, identity: bytes, columns: dict[str, Any]) -> int | None:
    if columns["nameless"]:
        return None
    return counting.own_player(columns["names"], counting.own_keys(connection, identity))


def _refusal(
    connection: sa.Connection, identity: bytes, settings: Settings, more: int, more_bytes: int
) -> ConflictError | None:
    """The refusal of so many more reviews and bytes, unless she has room for them."""
    used = sa.select(sa.func.count(), sa.func.sum(reviews.c.size)).where(
        reviews.c.identity == identity
    )
    count, size = connection.execute(used).one()
    most, megabytes = settings.max_reviews, settings.max_review_megabytes
    if (more and count + more > most) or (size or 0) + more_bytes > megabytes * 2**20:
        return ConflictError.of("limit_reviews", most=most, megabytes=megabytes)
    return None


def _add(connection: sa.Connection, identity: bytes, source: Source, now: float) -> Review:
    # A table's is always shared, since anyone who knows the table can have it reviewed.
    row = source.columns | _UNJUDGED | {"shared": source.content is None}
    row |= {"id": secrets.token_hex(12), "identity": identity}
    if row["names"]:
        row["mine"] = _own_player(connection, identity, row)
    review = connection.execute(reviews.insert().values(row).returning(reviews)).one()
    if source.content:
        stored = {"review_id": review.id, "content": source.content}
        connection.execute(review_files.insert(), stored)
    repairs.store_keys(connection, review.id, identity, source)
    queue.enqueue(connection, review.id, identity, review.turns, now)
    return review

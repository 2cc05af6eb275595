"""Adds, finds, changes and removes reviews, in the caller's transaction."""

import re
import secrets
import zlib
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tavla.server.common.errors import ConflictError, NotFoundError
from tavla.server.common.settings import Settings
from tavla.server.db.schema import seats
from tavla.server.db.schema.study import (
    cards,
    mistakes,
    review_files,
    review_games,
    review_jobs,
    reviews,
)
from tavla.server.reviews import counting, queue
from tavla.server.reviews.sources import Source
from tavla.server.web.auth import Visitor

Review = sa.Row[Any]

_ID = re.compile("[0-9a-f]{1,40}")
_UNJUDGED = {"plies": None, "network": None, "totals": None, "error": None, "counted": False}
_LISTED = [column for column in reviews.c if column.name not in ("problems", "totals")]


def by_id(connection: sa.Connection, review_id: str) -> Review | None:
    """A review's row."""
    return _first(connection, id=review_id) if _ID.fullmatch(review_id) else None


def visible(connection: sa.Connection, review_id: str, visitor: Visitor) -> Review:
    """A review that is the visitor's, or shared. Any other is refused as if it did not exist."""
    review = by_id(connection, review_id)
    return review if review and review.shared else owned(connection, review_id, visitor)


def owned(connection: sa.Connection, review_id: str, visitor: Visitor) -> Review:
    """One of the visitor's own reviews."""
    owner, review = visitor.identified(), by_id(connection, review_id)
    if review is None or review.owner != owner:
        raise NotFoundError.of("unknown_review")
    return review


def page(connection: sa.Connection, owner: bytes, limit: int | None) -> Sequence[Review]:
    """An owner's reviews, the latest match first, without their totals and problems."""
    query = sa.select(*_LISTED).filter_by(owner=owner).limit(limit)
    return connection.execute(query.order_by(reviews.c.played_at.desc(), reviews.c.id.desc())).all()


def count_waiting(connection: sa.Connection, owner: bytes) -> int:
    """How many of an owner's reviews are in the queue."""
    query = sa.select(sa.func.count()).where(review_jobs.c.owner == owner)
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


def keep_file(
    connection: sa.Connection, owner: bytes, source: Source, settings: Settings, now: float
) -> tuple[Review, bool]:
    """The owner's review of a file's match, and whether it is a new one."""
    counting.lock_owner(connection, owner)
    identity = {name: source.columns[name] for name in ("beginning", "whole")}
    if kept := _first(connection, owner=owner, **identity):
        return kept, False
    review = _add(connection, owner, source.columns | {"shared": False}, settings, now)
    connection.execute(review_files.insert(), {"review_id": review.id, "content": source.content})
    return review, True


def keep_table(
    connection: sa.Connection, key: bytes, source: Source, settings: Settings, now: float
) -> str:
    """The ID of a visitor's review of a table. Someone without a seat gets a player's, if any."""
    counting.lock_owner(connection, key)
    columns, table_id = source.columns, source.columns["table_id"]
    if not (seated := seats_at(connection, [table_id])[table_id]):
        raise NotFoundError.of("unknown_table")
    held = [seat.seat for seat in seated if seat.token_hash == key]
    if len(held) < len(seated):  # at one screen, she is told from her guest by name
        columns = columns | {"names": None, "mine": held[0] if held else None}
    if kept := _first(connection, owner=key, table_id=table_id):
        if kept.sequence != columns["sequence"] or kept.error:
            _start_again(connection, kept, columns, now)
        return str(kept.id)
    # It is always shared, since anyone who knows a table can have it reviewed.
    same = {"table_id": table_id, "sequence": columns["sequence"], "shared": True}
    kept = None if held else _first(connection, **same)
    return str((kept or _add(connection, key, columns | same, settings, now)).id)


def replace_file(connection: sa.Connection, review: Review, source: Source, now: float) -> None:
    """Judge a review anew, from another reading of its match. It keeps its date."""
    date = {"played_at": review.played_at, "dated": review.dated}
    _start_again(connection, review, source.columns | date, now)
    stored = review_files.update().filter_by(review_id=review.id)
    connection.execute(stored, {"content": source.content})


def remove(connection: sa.Connection, review: Review) -> None:
    """Delete a review, and the schedules of the puzzles that came from it alone."""
    counting.lock_owner(connection, review.owner)
    own = sa.select(mistakes.c.decision).filter_by(review_id=review.id)
    elsewhere = (
        sa.select(mistakes.c.decision)
        .join_from(mistakes, reviews)
        .where(mistakes.c.decision.in_(own), reviews.c.owner == review.owner)
        .where(reviews.c.id != review.id)
    )
    unused = cards.c.decision.in_(own) & cards.c.decision.not_in(elsewhere)
    connection.execute(cards.delete().filter_by(owner=review.owner, from_book=False).where(unused))
    connection.execute(reviews.delete().filter_by(id=review.id))
    counting.recount(connection, review.owner, review.beginning)


def remove_of_table(connection: sa.Connection, owner: bytes, table_id: str) -> None:
    """Delete an owner's review of a table, if she has one."""
    if review := _first(connection, owner=owner, table_id=table_id):
        remove(connection, review)


def _first(connection: sa.Connection, **columns: object) -> Review | None:
    return connection.execute(reviews.select().filter_by(**columns).limit(1)).first()


def _start_again(
    connection: sa.Connection, review: Review, columns: dict[str, Any], now: float
) -> None:
    counting.lock_owner(connection, review.owner)
    columns = _unjudged(connection, review.owner, columns)
    if connection.execute(reviews.update().filter_by(id=review.id), columns).rowcount:
        queue.enqueue(connection, review.id, review.owner, columns["turns"], now)
        counting.recount(connection, review.owner, review.beginning)


def _unjudged(connection: sa.Connection, owner: bytes, columns: dict[str, Any]) -> dict[str, Any]:
    columns = columns | _UNJUDGED | counting.figures_of(None, None)
    if columns["names"]:
        columns["mine"] = counting.own_player(
            columns["names"], counting.own_keys(connection, owner)
        )
    return columns


def _add(
    connection: sa.Connection, owner: bytes, columns: dict[str, Any], settings: Settings, now: float
) -> Review:
    used = sa.select(sa.func.count(), sa.func.sum(reviews.c.size)).where(reviews.c.owner == owner)
    count, size = connection.execute(used).one()
    most, megabytes = settings.max_reviews, settings.max_review_megabytes
    if count >= most or (size or 0) + columns["size"] > megabytes * 2**20:
        raise ConflictError.of("limit_reviews", most=most, megabytes=megabytes)
    row = _unjudged(connection, owner, columns) | {"id": secrets.token_hex(12), "owner": owner}
    review = connection.execute(reviews.insert().values(row).returning(reviews)).one()
    queue.enqueue(connection, review.id, owner, review.turns, now)
    return review

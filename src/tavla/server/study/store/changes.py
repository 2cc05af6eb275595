"""Changes of a student's data on a server: each locks her, is announced, and may be queued."""

import sqlalchemy as sa

from tavla.server.db.transactions import lock
from tavla.server.news.bus import News, announce
from tavla.server.players.club import confirm_sender
from tavla.server.players.store import hold_accounts
from tavla.server.study.store import queue, seating
from tavla.server.web.auth import Visitor
from tavla.study.sources import Source
from tavla.study.store import reviews
from tavla.study.store.reviews import Quota, Review


def lock_student(connection: sa.Connection, student: bytes) -> None:
    """Begin a change of a student's data: keep others from overlapping it, and announce it."""
    hold_accounts(connection)
    lock(connection, student[:7])
    announce(connection, News("study", student.hex()))


def lock_sender(connection: sa.Connection, visitor: Visitor) -> bytes:
    """Lock a request's sender, and give her identity. If that has changed since, refuse her."""
    confirm_sender(connection, visitor)
    lock_student(connection, student := visitor.identified())
    return student


def lock_review(connection: sa.Connection, review_id: str) -> Review | None:
    """Lock a review's student, and give the review as it is then."""
    hold_accounts(connection)
    if review := reviews.by_id(connection, review_id):
        lock_student(connection, review.identity)
    return reviews.by_id(connection, review_id)


def keep_table(
    connection: sa.Connection, student: bytes, source: Source, quota: Quota, now: float
) -> str:
    """The ID of a locked student's review of a table, which is queued unless it is known."""
    holders = seating.holders_at(connection, source.columns["table_id"])
    review, outcome = reviews.keep_table(connection, student, holders, source, quota)
    if outcome != "known":
        queue.enqueue(connection, review.id, now)
    return str(review.id)


def replace_source(connection: sa.Connection, review: Review, source: Source, now: float) -> None:
    """Queue a locked review anew, from another reading of its match or a better file."""
    reviews.replace_source(connection, review, source)
    queue.enqueue(connection, review.id, now)


def remove(connection: sa.Connection, review: Review) -> None:
    """Delete a locked review, and tell those who wait for it."""
    reviews.remove(connection, review)
    announce(connection, News("review", review.id))

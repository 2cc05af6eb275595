"""The queue of reviews. It is in the database, so it outlasts a kill and all processes share it.

A review is judged a game at a time. For each game a process takes a lease, which keeps others from
doing the same work. If it runs out and they do, only the first result is stored.
"""

import secrets
from typing import Any

import sqlalchemy as sa

from tavla.server.db.schema.study import review_jobs, unreviewed
from tavla.server.news.bus import News, announce
from tavla.study.schemas.reviews import QueuedView
from tavla.study.store import reviews
from tavla.study.store.schema import reviews as review_rows

Job = sa.Row[Any]

_LEASE_SECONDS = 10
_SECONDS_PER_TURN = 0.01  # about what judging takes
_jobs = review_jobs.c


def enqueue(connection: sa.Connection, review_id: str, now: float) -> None:
    """Have a review judged from its start.

    Its place is the time at which it would be done if its student had an engine to herself. So
    people take turns, however many files one of them brings.
    """
    review = reviews.by_id(connection, review_id)
    assert review is not None
    connection.execute(review_jobs.delete().filter_by(review_id=review_id))
    last = sa.select(sa.func.max(_jobs.place)).filter_by(identity=review.identity)
    place = max(connection.scalar(last) or now, now) + review.turns * _SECONDS_PER_TURN
    job = {"review_id": review_id, "id": secrets.token_hex(8), "identity": review.identity}
    start = {"place": place, "leased_until": 0, "games_done": 0, "turns_done": 0}
    connection.execute(review_jobs.insert(), job | start)
    announce(connection, News("review_queue"), News("review", review_id))


def hand_over(connection: sa.Connection, former: bytes, student: bytes) -> None:
    """Give a student another identity's jobs."""
    connection.execute(review_jobs.update().filter_by(identity=former).values(identity=student))


def standing(connection: sa.Connection, review: reviews.Review, awaited: list[str]) -> QueuedView:
    """How far a queued review is, and how many of the awaited ones come before it."""
    job = connection.execute(review_jobs.select().filter_by(review_id=review.id)).one()
    before = sa.select(sa.func.count()).where(_jobs.review_id.in_(awaited), _jobs.place < job.place)
    ahead = connection.execute(before).scalar_one()
    return {"progress": job.turns_done / max(review.turns, 1), "ahead": ahead}


def idle_time(connection: sa.Connection, now: float) -> float | None:
    """How soon the next lease runs out. None if the queue is empty."""
    soonest: float | None = connection.scalar(sa.select(sa.func.min(_jobs.leased_until)))
    return None if soonest is None else min(max(soonest - now, 0), _LEASE_SECONDS)


def lease_next(connection: sa.Connection, now: float, awaited: list[str]) -> Job | None:
    """Take the first job that no process is working on. Awaited reviews go first."""
    is_free = ~_jobs.leased_until.between(now, now + 2 * _LEASE_SECONDS)  # a clock can go back
    order = _jobs.review_id.in_(awaited).desc(), _jobs.place
    first = sa.select(_jobs.review_id).where(is_free).order_by(*order).limit(1).correlate(None)
    taking = review_jobs.update().where(_jobs.review_id == first.scalar_subquery(), is_free)
    taking = taking.values(leased_until=now + _LEASE_SECONDS)
    return connection.execute(taking.returning(review_jobs)).first()


def store_game(
    connection: sa.Connection, job: Job, turns: int, network: str, packed: bytes
) -> None:
    """Keep a job's next game, and give up its lease."""
    _hold_review(connection, job)
    done = {"games_done": job.games_done + 1, "turns_done": job.turns_done + turns}
    change = review_jobs.update().where(_is_unchanged(job))
    if connection.execute(change, done | {"leased_until": 0}).rowcount:
        reviews.add_game(connection, job.review_id, job.games_done, network, packed)
        announce(connection, News("review", job.review_id))


def end(connection: sa.Connection, job: Job) -> bool:
    """Take a job out of the queue. False if it has ended or gone on since it was leased."""
    _hold_review(connection, job)
    announce(connection, News("review", job.review_id))
    return bool(connection.execute(review_jobs.delete().where(_is_unchanged(job))).rowcount)


def latest_unreviewed(connection: sa.Connection, since: float) -> str | None:
    """The table of the latest match whose reviews are yet to be queued, if it ended after then."""
    query = sa.select(unreviewed.c.table_id).where(unreviewed.c.finished_at >= since)
    return connection.scalars(query.order_by(unreviewed.c.finished_at.desc()).limit(1)).first()


def unmark_unreviewed(connection: sa.Connection, table_id: str) -> None:
    """Note that a match's reviews are queued, or cannot be."""
    connection.execute(unreviewed.delete().filter_by(table_id=table_id))


def _hold_review(connection: sa.Connection, job: Job) -> None:
    """A deletion locks the review before its job, and the other order would deadlock with it."""
    own = sa.select(review_rows.c.id).filter_by(id=job.review_id)
    connection.execute(own.with_for_update(read=True, key_share=True))


def _is_unchanged(job: Job) -> sa.ColumnElement[bool]:
    return sa.and_(
        _jobs.review_id == job.review_id, _jobs.id == job.id, _jobs.games_done == job.games_done
    )

"""The queue of reviews. It is in the database, so it outlasts a kill and all processes share it.

A review is judged a game at a time. For each game a process takes a lease, which keeps others from
doing the same work. If it runs out and they do, only the first result is stored.
"""

import secrets
from typing import Any

import sqlalchemy as sa

from tavla.server.db.schema.study import mistakes, review_games, review_jobs, reviews
from tavla.server.db.transactions import snapshot, transaction
from tavla.server.study.reviews.schemas import QueuedView

Job = sa.Row[Any]

_LEASE_SECONDS = 10
_AWAITED_SECONDS = 20
_SECONDS_PER_TURN = 0.01  # about what judging takes
_jobs = review_jobs.c


def enqueue(
    connection: sa.Connection, review_id: str, identity: bytes, turns: int, now: float
) -> None:
    """Have a review judged from its start.

    Its place is the time at which it would be done if its student had an engine to herself. So
    people take turns, however many files one of them brings.
    """
    for part in (review_jobs, review_games, mistakes):
        connection.execute(part.delete().filter_by(review_id=review_id))
    last = connection.scalar(sa.select(sa.func.max(_jobs.place)).filter_by(identity=identity))
    job: dict[str, object] = {
        "review_id": review_id,
        "id": secrets.token_hex(8),
        "identity": identity,
    }
    job |= dict.fromkeys(("awaited_until", "leased_until", "games_done", "turns_done"), 0)
    place = max(last or now, now) + turns * _SECONDS_PER_TURN
    connection.execute(review_jobs.insert(), job | {"place": place})


def note_awaited(database: sa.Engine, review_id: str, now: float) -> QueuedView | None:
    """Put a review before those that nobody asks about. None if it is not in the queue."""
    query = sa.select(review_jobs, reviews.c.turns).join_from(review_jobs, reviews)
    with snapshot(database) as connection:
        if (job := connection.execute(query.where(reviews.c.id == review_id)).first()) is None:
            return None
        before = sa.select(sa.func.count()).where(
            _jobs.awaited_until > now, _jobs.place < job.place
        )
        ahead = connection.execute(before).scalar_one()
    if job.awaited_until < now + _AWAITED_SECONDS / 2:
        with transaction(database) as connection:
            change = review_jobs.update().filter_by(review_id=review_id)
            connection.execute(change, {"awaited_until": now + _AWAITED_SECONDS})
    return {"progress": job.turns_done / max(job.turns, 1), "ahead": ahead}


def lease_next(database: sa.Engine, now: float) -> Job | None:
    """The first job that no other process is working on."""
    is_free = ~_jobs.leased_until.between(now, now + 2 * _LEASE_SECONDS)  # a clock can go back
    order = (_jobs.awaited_until > now).desc(), _jobs.place
    while True:
        with snapshot(database) as connection:
            job = connection.execute(
                review_jobs.select().where(is_free).order_by(*order).limit(1)
            ).first()
        if job is None:
            return None
        with transaction(database) as connection:
            lease = review_jobs.update().where(_is_unchanged(job), is_free)
            if connection.execute(lease, {"leased_until": now + _LEASE_SECONDS}).rowcount:
                return job


def store_game(database: sa.Engine, job: Job, turns: int, network: str, packed: bytes) -> None:
    """Keep a job's next game, and give up its lease."""
    done = {"games_done": job.games_done + 1, "turns_done": job.turns_done + turns}
    game = {"review_id": job.review_id, "number": job.games_done, "network": network}
    with transaction(database) as connection:
        change = review_jobs.update().where(_is_unchanged(job))
        if connection.execute(change, done | {"leased_until": 0}).rowcount:
            connection.execute(review_games.insert(), game | {"packed": packed})


def remove(connection: sa.Connection, job: Job) -> bool:
    """End a job. False if it has ended or gone on since it was leased."""
    return bool(connection.execute(review_jobs.delete().where(_is_unchanged(job))).rowcount)


def _is_unchanged(job: Job) -> sa.ColumnElement[bool]:
    return sa.and_(
        _jobs.review_id == job.review_id, _jobs.id == job.id, _jobs.games_done == job.games_done
    )

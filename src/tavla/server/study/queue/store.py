"""The queue of reviews. It is in the database, so it outlasts a kill and all processes share it.

A review is judged a game at a time. For each game a process takes a lease, which keeps others from
doing the same work. If it runs out and they do, only the first result is stored.
"""

import secrets
from typing import Any

import sqlalchemy as sa

from tavla.server.db.schema.study import review_jobs
from tavla.server.db.transactions import snapshot, transaction
from tavla.server.news.bus import News, announce
from tavla.study.schemas.reviews import QueuedView
from tavla.study.store.schema import mistakes, review_games

Job = sa.Row[Any]

_LEASE_SECONDS = 10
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
    job |= dict.fromkeys(("leased_until", "games_done", "turns_done"), 0)
    place = max(last or now, now) + turns * _SECONDS_PER_TURN
    connection.execute(review_jobs.insert(), job | {"place": place})
    announce(connection, News("review_queue"), News("review", review_id))


def standing(connection: sa.Connection, review: sa.Row[Any], awaited: list[str]) -> QueuedView:
    """How far an awaited review is, and how many of the awaited come before it."""
    job = connection.execute(review_jobs.select().filter_by(review_id=review.id)).first()
    if job is None:
        return {"progress": 1, "ahead": 0}
    before = sa.select(sa.func.count()).where(_jobs.review_id.in_(awaited), _jobs.place < job.place)
    ahead = connection.execute(before).scalar_one()
    return {"progress": job.turns_done / max(review.turns, 1), "ahead": ahead}


def seconds_until_free(connection: sa.Connection, now: float) -> float | None:
    """How soon the next lease runs out. None if the queue is empty."""
    soonest: float | None = connection.scalar(sa.select(sa.func.min(_jobs.leased_until)))
    return None if soonest is None else min(max(soonest - now, 0), _LEASE_SECONDS)


def lease_next(database: sa.Engine, now: float, awaited: list[str]) -> Job | None:
    """The first job that no other process is working on. Awaited reviews go first."""
    is_free = ~_jobs.leased_until.between(now, now + 2 * _LEASE_SECONDS)  # a clock can go back
    order = _jobs.review_id.in_(awaited).desc(), _jobs.place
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
            announce(connection, News("review", job.review_id))


def remove(connection: sa.Connection, job: Job) -> bool:
    """End a job. False if it has ended or gone on since it was leased."""
    return bool(connection.execute(review_jobs.delete().where(_is_unchanged(job))).rowcount)


def _is_unchanged(job: Job) -> sa.ColumnElement[bool]:
    return sa.and_(
        _jobs.review_id == job.review_id, _jobs.id == job.id, _jobs.games_done == job.games_done
    )

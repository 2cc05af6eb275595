"""A student's collections: fixed lists of her decisions, which outlast their reviews.

One without a name is a search's result that she is practising. Only the latest few of those stay.
"""

import secrets
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tavla.analysis.facts import kind_of
from tavla.api.errors import ConflictError, NotFoundError
from tavla.study.decisions import Decision
from tavla.study.packing import pack_verdict, unpack_verdict
from tavla.study.schemas.collections import CollectedView, CollectionHead, CollectionView
from tavla.study.store.judged import JudgedDecision
from tavla.study.store.schema import collected, collections, reviews, tries
from tavla.study.summary import Summary

MOST_COLLECTIONS = 100
MOST_IN_ALL = 10_000
"""The positions in all of a student's named collections. A device holds them in memory."""
MOST_UNNAMED = 3

DECK_PREFIX = "collection-"

Collection = sa.Row[Any]
"""A collection's row, with the number of its `positions`."""

_COUNT = sa.select(sa.func.count()).where(collected.c.collection_id == collections.c.id)
_HEADS = sa.select(collections, _COUNT.scalar_subquery().label("positions")).order_by(
    collections.c.created_at.desc(), collections.c.id
)
_IS_NAMED = collections.c.name.is_not(None)


def owned(connection: sa.Connection, student: bytes, collection_id: str) -> Collection:
    """One of a student's collections. Another's is refused as if it did not exist."""
    query = _HEADS.where(collections.c.id == collection_id, collections.c.identity == student)
    if not (found := connection.execute(query).first()):
        raise NotFoundError.of("unknown_collection")
    return found


def named(connection: sa.Connection, student: bytes) -> list[CollectionHead]:
    """A student's named collections, the latest first."""
    query = _HEADS.where(collections.c.identity == student, _IS_NAMED)
    return [_head(one) for one in connection.execute(query)]


def view(
    connection: sa.Connection,
    student: bytes,
    collection_id: str,
    limit: int | None = None,
    offset: int = 0,
) -> CollectionView:
    """A collection with some of its positions."""
    head = _head(owned(connection, student, collection_id))
    found = connection.execute(_positions(student, collection_id).offset(offset).limit(limit))
    return {**head, "positions": [_position_view(row.number, judged(row)) for row in found]}


def positions(connection: sa.Connection, collection: Collection) -> Sequence[sa.Row[Any]]:
    """A collection's rows, in its order. `id` is their review's, while that lasts."""
    return connection.execute(_positions(collection.identity, collection.id)).all()


def judged(row: sa.Row[Any]) -> JudgedDecision:
    """One of `positions`, as it was judged when she kept it."""
    place = (row.id, row.game, row.turn) if row.id else None
    return JudgedDecision(
        Decision.from_key(row.decision), unpack_verdict(row.judged), row.played_at, place
    )


def row_of(one: JudgedDecision) -> dict[str, Any]:
    """What a collection keeps of a decision."""
    row = dict(zip(("review_id", "game", "turn"), one.place or (None,) * 3, strict=True))
    row |= {"decision": one.decision.key, "play": str(one.verdict.turn.play)}
    return row | {"played_at": one.played_at, "judged": pack_verdict(one.verdict)}


def refuse_early(connection: sa.Connection, student: bytes, name: str | None, count: int) -> None:
    """Refuse what `add` would, before so many decisions are read. She may have them already."""
    if name is not None and name not in (one["name"] for one in named(connection, student)):
        _require_room(connection, student, count)


def add(
    connection: sa.Connection,
    student: bytes,
    name: str | None,
    rows: Sequence[dict[str, Any]],
    now: float,
) -> CollectionHead:
    """Keep some decisions' rows, unless she has just these under this name."""
    if not rows:
        raise ConflictError.of("nothing_to_collect")
    if not (collection_id := _twin(connection, student, name, rows)):
        if name is not None:
            _require_room(connection, student, len(rows))
        collection_id = secrets.token_hex(12)
        head = {"id": collection_id, "identity": student, "name": name, "created_at": now}
        connection.execute(collections.insert(), head)
        own = [row | {"collection_id": collection_id, "number": n} for n, row in enumerate(rows)]
        connection.execute(collected.insert(), own)
    if name is None:
        connection.execute(collections.update().filter_by(id=collection_id), {"created_at": now})
        prune(connection, student, spared=collection_id)
    return _head(owned(connection, student, collection_id))


def rename(connection: sa.Connection, student: bytes, collection_id: str, name: str) -> None:
    """Give a collection a name, or another."""
    if (collection := owned(connection, student, collection_id)).name is None:
        _require_room(connection, student, collection.positions)
    connection.execute(collections.update().filter_by(id=collection_id), {"name": name})


def remove(connection: sa.Connection, student: bytes, collection_id: str) -> None:
    """Delete a collection and its round. The schedules of her mistakes stay."""
    owned(connection, student, collection_id)
    connection.execute(collections.delete().filter_by(id=collection_id))
    prune(connection, student)


def remove_position(
    connection: sa.Connection, student: bytes, collection_id: str, number: int
) -> None:
    """Take a position out of a collection, if it is there."""
    owned(connection, student, collection_id)
    connection.execute(collected.delete().filter_by(collection_id=collection_id, number=number))


def prune(connection: sa.Connection, student: bytes, spared: str = "") -> None:
    """Delete a student's older unnamed collections, and the rounds of all that are gone."""
    own = sa.select(collections.c.id).filter_by(identity=student)
    order = (collections.c.id == spared).desc(), collections.c.created_at.desc(), collections.c.id
    older = connection.scalars(own.where(~_IS_NAMED).order_by(*order).offset(MOST_UNNAMED)).all()
    connection.execute(collections.delete().where(collections.c.id.in_(older)))
    decks = [DECK_PREFIX + one for one in connection.scalars(own)]
    is_gone = tries.c.deck.startswith(DECK_PREFIX) & tries.c.deck.not_in(decks)
    connection.execute(tries.delete().where(tries.c.identity == student, is_gone))


def follow_review(connection: sa.Connection, review_id: str, summary: Summary) -> None:
    """Find a review's collected decisions again, once it is repaired or read in another way."""
    columns = collected.c["collection_id", "number", "decision", "game", "turn"]
    for row in connection.execute(sa.select(*columns).filter_by(review_id=review_id)).all():
        place = summary.place_of(row)
        moved = {"game": place["game"], "turn": place["turn"]} if place else {"review_id": None}
        if moved != {"game": row.game, "turn": row.turn}:
            key = {"collection_id": row.collection_id, "number": row.number}
            connection.execute(collected.update().filter_by(**key), moved)


def _twin(
    connection: sa.Connection, student: bytes, name: str | None, rows: Sequence[dict[str, Any]]
) -> str | None:
    wanted = [(row["decision"], row["play"]) for row in rows]
    alike = sa.select(collections.c.id).filter_by(identity=student, name=name)
    for collection_id in connection.scalars(alike).all():
        own = sa.select(*collected.c["decision", "play"]).filter_by(collection_id=collection_id)
        if list(map(tuple, connection.execute(own.order_by("number")))) == wanted:
            return str(collection_id)
    return None


def _require_room(connection: sa.Connection, student: bytes, more: int) -> None:
    counts = [one["count"] for one in named(connection, student)]
    if len(counts) >= MOST_COLLECTIONS or sum(counts) + more > MOST_IN_ALL:
        raise ConflictError.of("limit_collections", most=MOST_COLLECTIONS, positions=MOST_IN_ALL)


def _head(one: Collection) -> CollectionHead:
    return {"id": one.id, "name": one.name, "count": one.positions, "created_at": one.created_at}


def _positions(student: bytes, collection_id: str) -> sa.Select[Any]:
    is_there = (reviews.c.id == collected.c.review_id) & (reviews.c.identity == student)
    query = sa.select(collected, reviews.c.id).outerjoin(reviews, is_there)
    return query.where(collected.c.collection_id == collection_id).order_by(collected.c.number)


def _position_view(number: int, one: JudgedDecision) -> CollectedView:
    place, verdict = one.place, one.verdict
    return {
        "number": number,
        "decision": one.decision.view(),
        "place": {"review_id": place[0], "game": place[1], "turn": place[2]} if place else None,
        "play": str(verdict.turn.play),
        "best": str(verdict.best.play),
        "loss": verdict.loss,
        "mark": verdict.mark,
        "phase": verdict.phase,
        "kind": kind_of(verdict.facts) if verdict.mark else None,
        "played_at": one.played_at,
    }

"""The positions that a student has starred, each with her note."""

import sqlalchemy as sa

from tavla.api.errors import ConflictError, NotFoundError
from tavla.rules.dice import Roll
from tavla.rules.position import Position
from tavla.server.web.auth import Visitor
from tavla.study.decisions import Decision
from tavla.study.packing import unpack
from tavla.study.schemas.progress import Starring, StarView
from tavla.study.store import reviews as store
from tavla.study.store.counting import lock_student
from tavla.study.store.schema import reviews, stars
from tavla.text.user_text import one_line


def add(
    connection: sa.Connection, visitor: Visitor, starring: Starring, most: int, now: float
) -> None:
    """Star a turn of a review that the visitor may see, or change its note."""
    lock_student(connection, identity := visitor.identified())
    decision = _decision_at(connection, visitor, starring)
    remove(connection, identity, decision.position, decision.roll)
    count = sa.select(sa.func.count()).where(stars.c.identity == identity)
    if connection.execute(count).scalar_one() >= most:
        raise ConflictError.of("limit_stars", most=most)
    note = "\n".join(map(one_line, starring.note.strip().splitlines()))
    row = starring.model_dump() | {"decision": decision.key, "note": note, "created_at": now}
    connection.execute(stars.insert(), row | _key(identity, decision.position, decision.roll))


def remove(connection: sa.Connection, identity: bytes, position: Position, roll: Roll) -> None:
    """Take a star away, if it is there."""
    connection.execute(stars.delete().filter_by(**_key(identity, position, roll)))


def star_views(connection: sa.Connection, identity: bytes, limit: int | None) -> list[StarView]:
    """Her stars, the latest first."""
    is_visible = (reviews.c.id == stars.c.review_id) & (
        reviews.c.shared | (reviews.c.identity == identity)
    )
    query = sa.select(stars, reviews.c.id).outerjoin(reviews, is_visible).limit(limit)
    query = query.where(stars.c.identity == identity).order_by(stars.c.created_at.desc())
    return [
        {
            "position": row.position,
            "decision": Decision.from_key(row.decision).view(),
            "place": {"review_id": row.id, "game": row.game, "turn": row.turn} if row.id else None,
            "note": row.note,
        }
        for row in connection.execute(query)
    ]


def _key(identity: bytes, position: Position, roll: Roll) -> dict[str, object]:
    return {"identity": identity, "position": position.id, "roll": "{}{}".format(*roll)}


def _decision_at(connection: sa.Connection, visitor: Visitor, place: Starring) -> Decision:
    review = store.visible(connection, place.review_id, visitor)
    for stored in store.games_of(connection, review.id, place.game, limit=1):
        judged = unpack(stored.packed, review.names)[0]
        if place.turn < len(judged.verdicts):
            return Decision.in_review(judged, place.turn)
    raise NotFoundError.of("unknown_review")

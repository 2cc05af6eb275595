"""The positions that a student has starred, each with her note."""

import sqlalchemy as sa

from tavla.api.errors import ConflictError, NotFoundError
from tavla.rules.dice import Roll
from tavla.rules.position import Position
from tavla.study.decisions import Decision
from tavla.study.packing import unpack
from tavla.study.schemas.progress import Starring, StarView
from tavla.study.store import reviews as store
from tavla.study.store.schema import reviews, stars
from tavla.text.user_text import one_line

MAX_STARS = 5000


def add(connection: sa.Connection, student: bytes, starring: Starring, now: float) -> None:
    """Star a turn of a review that a student may see, or change its note."""
    decision = _decision_at(connection, student, starring)
    remove(connection, student, decision.position, decision.roll)
    if count(connection, student) >= MAX_STARS:
        raise ConflictError.of("limit_stars", most=MAX_STARS)
    note = "\n".join(map(one_line, starring.note.strip().splitlines()))
    row = starring.model_dump() | {"decision": decision.key, "note": note, "created_at": now}
    connection.execute(stars.insert(), row | _key(student, decision.position, decision.roll))


def remove(connection: sa.Connection, student: bytes, position: Position, roll: Roll) -> None:
    """Take a star away, if it is there."""
    connection.execute(stars.delete().filter_by(**_key(student, position, roll)))


def count(connection: sa.Connection, student: bytes) -> int:
    """How many stars a student has."""
    query = sa.select(sa.func.count()).where(stars.c.identity == student)
    return connection.execute(query).scalar_one()


def notes(connection: sa.Connection, student: bytes) -> dict[tuple[str, str], str]:
    """A student's notes, by position and roll."""
    starred = connection.execute(stars.select().filter_by(identity=student))
    return {(star.position, star.roll): star.note for star in starred}


def star_views(connection: sa.Connection, student: bytes, limit: int | None) -> list[StarView]:
    """A student's stars, the latest first."""
    is_visible = (reviews.c.id == stars.c.review_id) & (
        reviews.c.shared | (reviews.c.identity == student)
    )
    query = sa.select(stars, reviews.c.id).outerjoin(reviews, is_visible).limit(limit)
    query = query.where(stars.c.identity == student).order_by(stars.c.created_at.desc())
    return [
        {
            "position": row.position,
            "decision": Decision.from_key(row.decision).view(),
            "place": {"review_id": row.id, "game": row.game, "turn": row.turn} if row.id else None,
            "note": row.note,
        }
        for row in connection.execute(query)
    ]


def _key(student: bytes, position: Position, roll: Roll) -> dict[str, object]:
    return {"identity": student, "position": position.id, "roll": "{}{}".format(*roll)}


def _decision_at(connection: sa.Connection, student: bytes, place: Starring) -> Decision:
    review = store.visible(connection, place.review_id, student)
    for stored in store.games_of(connection, review.id, place.game, limit=1):
        judged = unpack(stored.packed, review.names)[0]
        if place.turn < len(judged.verdicts):
            return Decision.in_review(judged, place.turn)
    raise NotFoundError.of("unknown_review")

"""Finds, adds, changes and removes reviews. The host has each new or replaced one judged."""

import re
import secrets
import zlib
from collections.abc import Sequence
from typing import Any, Protocol

import sqlalchemy as sa

from tavla.analysis.course import EXERCISE_PREFIX
from tavla.api.errors import ConflictError, NotFoundError, NoTokenError
from tavla.study.names import lone_person, own_player
from tavla.study.packing import unpack
from tavla.study.schemas.reviews import Outcome
from tavla.study.sources import Source, merit
from tavla.study.store import counting, repairs, rounds
from tavla.study.store.schema import (
    cards,
    mistakes,
    outdated_reviews,
    review_files,
    review_games,
    review_records,
    reviews,
)

Review = sa.Row[Any]

IS_WAITING = reviews.c.network.is_(None) & reviews.c.error.is_(None)

_ID = re.compile("[0-9a-f]{1,40}")
_UNJUDGED = {"plies": None, "network": None, "totals": None, "error": None, "counted": False}
_LISTED = [column for column in reviews.c if column.name != "totals"]


class Quota(Protocol):
    """What one student may keep."""

    max_reviews: int
    max_review_megabytes: int


def first(connection: sa.Connection, **columns: object) -> Review | None:
    """A review with these values."""
    return connection.execute(reviews.select().filter_by(**columns).limit(1)).first()


def by_id(connection: sa.Connection, review_id: str) -> Review | None:
    """A review's row."""
    return first(connection, id=review_id) if _ID.fullmatch(review_id) else None


def visible(connection: sa.Connection, review_id: str, reader: bytes | None) -> Review:
    """A review that is the reader's, or shared. Any other is refused as if it did not exist."""
    if (review := by_id(connection, review_id)) and review.shared:
        return review
    if reader is None:
        raise NoTokenError.of("no_token")
    return owned(connection, review_id, reader)


def owned(connection: sa.Connection, review_id: str, student: bytes) -> Review:
    """One of a student's own reviews."""
    if (review := by_id(connection, review_id)) is None or review.identity != student:
        raise NotFoundError.of("unknown_review")
    return review


def page(connection: sa.Connection, student: bytes, limit: int | None) -> Sequence[Review]:
    """A student's reviews, the latest match first, without their totals."""
    query = sa.select(*_LISTED).filter_by(identity=student).limit(limit)
    return connection.execute(query.order_by(reviews.c.played_at.desc(), reviews.c.id.desc())).all()


def count_waiting(connection: sa.Connection, student: bytes) -> int:
    """How many of a student's reviews are yet to be finished."""
    query = sa.select(sa.func.count()).where(reviews.c.identity == student, IS_WAITING)
    return connection.execute(query).scalar_one()


def games_of(
    connection: sa.Connection, review_id: str, start: int = 0, limit: int | None = None
) -> Sequence[sa.Row[Any]]:
    """A review's judged games, in their order."""
    query = review_games.select().filter_by(review_id=review_id).order_by("number")
    return connection.execute(query.where(review_games.c.number >= start).limit(limit)).all()


def judged_elsewhere(
    connection: sa.Connection, review: Review, number: int
) -> Sequence[Any] | None:
    """The network and the packed game, if another review of the same table has judged it."""
    same = sa.select(reviews.c.id).filter_by(table_id=review.table_id, sequence=review.sequence)
    query = sa.select(review_games.c.network, review_games.c.packed).filter_by(number=number)
    query = query.where(review_games.c.review_id.in_(same))
    return connection.execute(query).first() if review.table_id else None


def add_game(
    connection: sa.Connection, review_id: str, number: int, network: str, packed: bytes
) -> None:
    """Keep a judged game."""
    game = {"review_id": review_id, "number": number, "network": network, "packed": packed}
    connection.execute(review_games.insert(), game)


def file_of(connection: sa.Connection, review_id: str) -> bytes:
    """The file from which a review was made."""
    query = sa.select(review_files.c.content).filter_by(review_id=review_id)
    if (content := connection.scalar(query)) is None:
        raise NotFoundError.of("unknown_review")
    return zlib.decompress(content)


def limit_reached(
    connection: sa.Connection, student: bytes, quota: Quota, more: int = 1, more_bytes: int = 1
) -> ConflictError | None:
    """The refusal of so many more reviews and bytes, unless a student has room for them.

    A table's review counts as one byte here, so that she knows of its refusal before she plays.
    """
    used = sa.select(sa.func.count(), sa.func.sum(reviews.c.size))
    count, size = connection.execute(used.where(reviews.c.identity == student)).one()
    most, megabytes = quota.max_reviews, quota.max_review_megabytes
    if (more and count + more > most) or (size or 0) + more_bytes > megabytes * 2**20:
        return ConflictError.of("limit_reviews", most=most, megabytes=megabytes)
    return None


def keep_file(
    connection: sa.Connection, student: bytes, source: Source, quota: Quota
) -> tuple[Review, Outcome]:
    """A student's review of a file's match. One to be "replaced" is left to the caller."""
    own = source.columns
    kept = first(connection, identity=student, beginning=own["beginning"], whole=own["whole"])
    kept = kept or repairs.counterpart(connection, student, source)
    if kept and (kept.table_id or not (kept.error or merit(own) > merit(kept._mapping))):
        return kept, "known"
    more = (0, own["size"] - kept.size) if kept else (1, own["size"])
    if refusal := limit_reached(connection, student, quota, *more):
        raise refusal
    return (kept, "replaced") if kept else (_add(connection, student, source), "added")


def keep_table(
    connection: sa.Connection,
    student: bytes,
    holders: Sequence[bytes | None],
    source: Source,
    quota: Quota,
) -> tuple[Review, Outcome]:
    """A student's review of a table. Someone without a seat gets a player's, if there is one.

    Only at one screen is she told from her guest by name. No other table's names are stored.
    """
    table_id, sequence = source.columns["table_id"], source.columns["sequence"]
    if any(holder != student for holder in holders):
        mine = holders.index(student) if student in holders else None
        source = source.having(names=None, mine=mine)
    if kept := first(connection, identity=student, table_id=table_id):
        if kept.sequence == sequence and not kept.error:
            return kept, "known"
        _start_again(connection, kept, source)
        return kept, "replaced"
    if student not in holders and (kept := first(connection, table_id=table_id, sequence=sequence)):
        return kept, "known"
    if refusal := limit_reached(connection, student, quota):
        raise refusal
    return _add(connection, student, source), "added"


def replace_source(connection: sa.Connection, review: Review, source: Source) -> None:
    """Have a review begin anew, from another reading of its match or a better file."""
    _start_again(connection, review, _with_date_of(review, source))
    if source.content:
        stored = review_files.update().filter_by(review_id=review.id)
        connection.execute(stored, {"content": source.content})


def share(connection: sa.Connection, review_id: str, *, shared: bool) -> None:
    """Say whether anyone may see a file's review."""
    connection.execute(reviews.update().filter_by(id=review_id, table_id=None), {"shared": shared})


def next_outdated(connection: sa.Connection) -> Review | None:
    """The outdated review of the latest match, since the latest give a student's PR."""
    query = outdated_reviews.select().order_by(outdated_reviews.c.played_at.desc()).limit(1)
    return by_id(connection, connection.scalar(query) or "")


def is_judged(connection: sa.Connection, review_id: str, source: Source) -> bool:
    """Whether a source has just the games that a review has judged, and notes no help."""
    stored, names = games_of(connection, review_id), source.columns["names"]
    judged = [unpack(game.packed, names)[0].game for game in stored]
    return judged == source.games and not source.columns["helped"]


def describe_anew(connection: sa.Connection, review: Review, source: Source) -> None:
    """Take all but the judgement from a source that has the same games."""
    _rewrite(connection, review, _with_date_of(review, source).having(totals=review.totals))


def unmark_outdated(connection: sa.Connection, review_id: str) -> bool:
    """Note that a review is up to date. False if it was so before."""
    unmarking = outdated_reviews.delete().filter_by(review_id=review_id)
    return bool(connection.execute(unmarking).rowcount)


def remove(connection: sa.Connection, review: Review) -> None:
    """Delete a review, and the practice of the puzzles that came from it alone."""
    rounds.forget_review(connection, review)
    own = sa.select(mistakes.c.decision).filter_by(review_id=review.id)
    connection.execute(cards.delete().where(cards.c.decision.in_(own), is_card_of_no_other(review)))
    others = counting.overlapping(connection, review)
    connection.execute(reviews.delete().filter_by(id=review.id))
    counting.recount(connection, review.identity, others)


def is_card_of_no_other(review: Review) -> sa.ColumnElement[bool]:
    """Whether a card is of a mistake of this review's student, but of none in her others."""
    student = sa.select(reviews.c.identity).filter_by(id=mistakes.c.review_id).scalar_subquery()
    used = sa.exists().where(mistakes.c.decision == cards.c.decision, student == review.identity)
    is_own = (cards.c.identity == review.identity) & ~cards.c.from_book
    is_exercise = cards.c.decision.startswith(EXERCISE_PREFIX)
    return sa.and_(is_own, ~is_exercise, ~used.where(mistakes.c.review_id != review.id))


def _with_date_of(review: Review, source: Source) -> Source:
    """A review keeps its date, unless it had none."""
    if source.columns["dated"] and not review.dated:
        return source
    return source.having(played_at=review.played_at, dated=review.dated)


def _start_again(connection: sa.Connection, review: Review, source: Source) -> None:
    _rewrite(connection, review, source.having(**_UNJUDGED))
    for part in (outdated_reviews, review_games, review_records, mistakes):
        connection.execute(part.delete().filter_by(review_id=review.id))


def _rewrite(connection: sa.Connection, review: Review, source: Source) -> None:
    student, columns = review.identity, {"mine": review.mine} | source.columns
    columns["nameless"] |= review.nameless and columns["names"] == review.names
    if columns["nameless"] and review.nameless and review.mine is not None:
        columns["mine"] = lone_person(columns["names"])
    elif columns["names"]:
        columns["mine"] = _own_player(connection, student, columns)
    columns |= counting.figures_of(columns["totals"], columns["mine"])
    before = counting.overlapping(connection, review)
    connection.execute(reviews.update().filter_by(id=review.id), columns)
    repairs.store_keys(connection, review.id, student, source)
    counting.recount(connection, student, before + counting.overlapping(connection, review))


def _own_player(connection: sa.Connection, student: bytes, columns: dict[str, Any]) -> int | None:
    own = () if columns["nameless"] else counting.stated_names(connection, student)
    return own_player(columns["names"], own)


def _add(connection: sa.Connection, student: bytes, source: Source) -> Review:
    # A table's review is always shared, since anyone who knows the table can have it reviewed.
    row = source.columns | _UNJUDGED | {"shared": source.content is None}
    row |= {"id": secrets.token_hex(12), "identity": student}
    if row["names"]:
        row["mine"] = _own_player(connection, student, row)
    review = connection.execute(reviews.insert().values(row).returning(reviews)).one()
    if source.content:
        stored = {"review_id": review.id, "content": source.content}
        connection.execute(review_files.insert(), stored)
    repairs.store_keys(connection, review.id, student, source)
    return review

"""Which player of a review is its student, and which reviews count for her progress."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from tavla.analysis.overlap import without_overlap
from tavla.club.names import name_key
from tavla.formats.record_games import computer_level
from tavla.rules.match import UNNAMED
from tavla.server.db.transactions import lock
from tavla.server.news.bus import News, announce
from tavla.study.schemas.reviews import NameView
from tavla.study.store.schema import own_names, review_keys, reviews
from tavla.text.user_text import one_line

LONGEST_NAME = 60
BY_NAME = reviews.c.names.is_not(None) & ~reviews.c.nameless
"""The reviews in which the student is the player who has one of her names."""

_OFFERED_NAMES = 100
_FIGURES = ("decisions", "loss", "squares")


def lock_student(connection: sa.Connection, identity: bytes) -> None:
    """Keep other changes of a student's reviews from overlapping with this one; announce it."""
    lock(connection, identity[:7])
    announce(connection, News("study", identity.hex()))


def short_name(name: str) -> str:
    """A name from a file as it is listed, and stored as somebody's own."""
    return one_line(name)[:LONGEST_NAME]


def own_keys(connection: sa.Connection, identity: bytes) -> set[str]:
    """The `name_key` of each name that a student has called hers."""
    return set(
        map(name_key, connection.scalars(sa.select(own_names.c.name).filter_by(identity=identity)))
    )


def own_player(names: list[str], own: set[str]) -> int | None:
    """The first person with one of her names."""
    return next((n for n in _people(names) if name_key(short_name(names[n])) in own), None)


def nameless_player(names: list[str]) -> int | None:
    """The computer's opponent, if that is a player without a name, and so could be anyone."""
    people = _people(names)
    return people[0] if len(names) > len(people) == 1 and names[people[0]] in UNNAMED else None


def claim(connection: sa.Connection, review: sa.Row[Any], *, is_mine: bool) -> None:
    """Say whether a review's nameless player is its student. The caller holds her lock."""
    mine = nameless_player(review.names) if is_mine else None
    _update(connection, [{"review": review.id, "mine": mine, **figures_of(review.totals, mine)}])
    recount(connection, review.identity, overlapping(connection, review.id, review.identity))


def offered_names(connection: sa.Connection, identity: bytes) -> list[NameView]:
    """Her own names, and then the most frequent others in her reviews."""
    own, matches = own_keys(connection, identity), Counter[str]()
    stated = connection.scalars(sa.select(own_names.c.name).filter_by(identity=identity))
    spelling = {name_key(name): name for name in stated}
    for names in connection.scalars(
        sa.select(reviews.c.names).filter_by(identity=identity).where(BY_NAME)
    ):
        people = {name_key(n): n for n in map(short_name, names) if not computer_level(n)}
        matches.update(people.keys())
        spelling |= {key: name for key, name in people.items() if key not in spelling}
    keys = sorted(spelling, key=lambda key: (key not in own, -matches[key], key))[:_OFFERED_NAMES]
    return [{"name": spelling[k], "matches": matches[k], "is_own": k in own} for k in keys]


def set_names(connection: sa.Connection, identity: bytes, names: Iterable[str]) -> None:
    """Replace a student's names, and count her reviews by them."""
    lock_student(connection, identity)
    connection.execute(own_names.delete().filter_by(identity=identity))
    if rows := [{"identity": identity, "name": name} for name in set(map(short_name, names))]:
        connection.execute(own_names.insert(), rows)
    apply_names(connection, identity)


def apply_names(connection: sa.Connection, identity: bytes) -> None:
    """Find the student anew in each review that goes by names."""
    own = own_keys(connection, identity)
    query = sa.select(reviews.c.id, reviews.c.names, reviews.c.mine, reviews.c.totals)
    changes = [
        {"review": row.id, "mine": mine, **figures_of(row.totals, mine)}
        for row in connection.execute(query.filter_by(identity=identity).where(BY_NAME))
        if (mine := own_player(row.names, own)) != row.mine
    ]
    _update(connection, changes)
    recount(connection, identity)


def figures_of(totals: list[dict[str, Any]] | None, mine: int | None) -> dict[str, Any]:
    """The columns that hold the student's figures."""
    return {name: totals[mine][name] if totals and mine is not None else None for name in _FIGURES}


def overlapping(connection: sa.Connection, review_id: str, identity: bytes) -> list[str]:
    """The IDs of a review, of her others that share a key with it, and so on from those."""
    own, other = review_keys.alias(), review_keys.alias()
    found = sa.select(reviews.c.id).filter_by(id=review_id).cte(recursive=True)
    student_of_other = (
        sa.select(reviews.c.identity).filter_by(id=other.c.review_id).scalar_subquery()
    )
    sharing = sa.select(other.c.review_id).where(
        own.c.review_id == found.c.id, other.c.key == own.c.key, student_of_other == identity
    )
    return list(connection.scalars(sa.select(found.union(sharing))))


def recount(connection: sa.Connection, identity: bytes, ids: Sequence[str] | None = None) -> None:
    """Of her reviews that overlap, let the longest count, or else the one that knows of most help.

    `ids` are as `overlapping` gives them. Without any, this is done for all her reviews.
    """
    query = sa.select(reviews.c.id, reviews.c.counted, reviews.c.decisions, review_keys.c.key)
    query = query.outerjoin(review_keys).order_by(
        reviews.c.legible_turns.desc(), reviews.c.helped.desc(), reviews.c.faults, reviews.c.id
    )
    query = query.where(reviews.c.identity == identity if ids is None else reviews.c.id.in_(ids))
    found, keys = {}, defaultdict[str, list[str]](list)
    for row in connection.execute(query):
        found[row.id] = row
        if row.decisions is not None:
            keys[row.id].append(row.key)
    counting = {review_id for review_id in without_overlap(keys) if found[review_id].decisions}
    wrong = (row for row in found.values() if row.counted != (row.id in counting))
    _update(connection, [{"review": row.id, "counted": not row.counted} for row in wrong])


def _people(names: list[str]) -> list[int]:
    return [number for number, name in enumerate(names) if not computer_level(name)]


def _update(connection: sa.Connection, changes: list[dict[str, Any]]) -> None:
    if changes:
        connection.execute(reviews.update().filter_by(id=sa.bindparam("review")), changes)

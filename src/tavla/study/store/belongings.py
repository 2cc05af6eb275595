"""All that is kept for one student: given to another identity, deleted or exported."""

from typing import Any

import sqlalchemy as sa

from tavla.study.store import collections, counting, rounds
from tavla.study.store.schema import cards, deals, own_names, reviews, stars, tries
from tavla.study.store.schema import collections as collection_rows

OWNED = (own_names, stars, cards, tries, deals)
"""The tables beside `reviews` and `collections` whose rows have a student."""


def merge(connection: sa.Connection, former: bytes, student: bytes) -> None:
    """Give a student all that another identity has, unless she has it.

    Of a deck's two rounds, the later stays whole.
    """
    own, other = (rounds.moments_of(connection, one) for one in (student, former))
    later = {deck for deck, moment in other.items() if moment > own.get(deck, -1)}
    rounds.forget(connection, student, later)
    rounds.forget(connection, former, other.keys() - later)
    hers = reviews.alias()
    is_same = (hers.c.table_id == reviews.c.table_id) | (
        reviews.c.table_id.is_(None) & (hers.c.whole == reviews.c.whole)
    )
    kept = sa.exists().where(
        hers.c.identity == student, hers.c.beginning == reviews.c.beginning, is_same
    )
    connection.execute(reviews.delete().where(reviews.c.identity == former, kept))
    for part in OWNED:
        hers = part.alias()
        same = (hers.c[one.name] == one for one in part.primary_key if one.name != "identity")
        kept = sa.exists().where(hers.c.identity == student, *same)
        connection.execute(part.delete().where(part.c.identity == former, kept))
    for part in (reviews, collection_rows, *OWNED):
        connection.execute(part.update().filter_by(identity=former).values(identity=student))
    collections.prune(connection, student)
    counting.apply_names(connection, student)


def erase(connection: sa.Connection, student: bytes) -> None:
    """Delete a student's reviews, names, stars, collections and practice."""
    for part in (reviews, collection_rows, *OWNED):
        connection.execute(part.delete().filter_by(identity=student))


def export(connection: sa.Connection, student: bytes) -> dict[str, list[dict[str, Any]]]:
    """A student's rows in each of `OWNED`, and her collections."""
    data: dict[str, list[Any]] = {}
    for part in OWNED:
        query = sa.select(*(column for column in part.c if column.name != "identity"))
        rows = connection.execute(query.filter_by(identity=student))
        data[part.name] = [row._asdict() for row in rows]
    # Version 1 of the export gives each card the round of its last try.
    by_try = {(one["decision"], one["tried_at"]): one for one in data["tries"]}
    for card in data["cards"]:
        last = by_try.get((card["decision"], card["tried_at"]), {})
        card |= {"deck": last.get("deck"), "is_open": last.get("is_open", False)}
    ids = sa.select(collection_rows.c.id).filter_by(identity=student).order_by("created_at")
    found = connection.scalars(ids).all()
    data["collections"] = [collections.view(connection, student, one) for one in found]
    return data

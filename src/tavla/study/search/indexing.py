"""Makes the index of a review that was finished without one. This needs no engine."""

import zlib
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tavla.study.packing import unpack
from tavla.study.records import Records
from tavla.study.store import index, reviews

REVIEWS_PER_CHANGE = 20


def stored(
    connection: sa.Connection, review_id: str
) -> tuple[reviews.Review, Sequence[sa.Row[Any]]] | None:
    """A review and its games, if it is finished."""
    review = reviews.by_id(connection, review_id)
    return (review, reviews.games_of(connection, review_id)) if review and review.totals else None


def records_of(review: reviews.Review, games: Sequence[sa.Row[Any]]) -> list[bytes]:
    """Each player's records. A damaged game, which no page can show either, has none."""
    records = Records()
    for game in games:
        try:
            records.add(game.number, *unpack(game.packed, review.names))
        except (ValueError, TypeError, LookupError, zlib.error):
            continue
    return records.of_players(len(review.totals))


def keep(connection: sa.Connection, review: reviews.Review, records: list[bytes]) -> None:
    """Store a review's records, unless it has been deleted or has begun again meanwhile."""
    if (present := reviews.by_id(connection, review.id)) and present.totals == review.totals:
        index.store(connection, present, records)

"""Single decisions from kept reviews, each with its verdict."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from tavla.analysis.verdict import Verdict
from tavla.study.decisions import Decision
from tavla.study.packing import unpack_turns
from tavla.study.store.schema import review_games, reviews

Place = tuple[str, int, int]
"""A review's ID, and the indices of a game and of a turn in it."""


class JudgedDecision(NamedTuple):
    """A decision, what its review says of it, and when and where it was made."""

    decision: Decision
    verdict: Verdict
    played_at: float
    place: Place | None  # a collection's outlasts its review


def judged_at(connection: sa.Connection, places: Sequence[Place]) -> dict[Place, JudgedDecision]:
    """The decisions at some places, without those that are gone.

    The caller has checked that their reviews may be seen.
    """
    turns = defaultdict[tuple[str, int], list[int]](list)
    for review_id, game, turn in places:
        turns[review_id, game].append(turn)
    key = review_games.c.review_id, review_games.c.number
    query = sa.select(*key, review_games.c.packed, reviews.c.played_at).join(reviews)
    query = query.where(reviews.c.id.in_({review_id for review_id, _ in turns}))
    found = {}
    for row in connection.execute(query.where(sa.tuple_(*key).in_(turns))).all():
        for turn, review in unpack_turns(row.packed, turns[row.review_id, row.number]).items():
            place = row.review_id, row.number, turn
            decision = Decision.in_review(review, 0)
            found[place] = JudgedDecision(decision, review.verdicts[0], row.played_at, place)
    return found

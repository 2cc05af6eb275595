"""Stores a review's summary, and has its stars, cards and collected decisions follow it."""

import sqlalchemy as sa

from tavla.study.decisions import Decision
from tavla.study.store import collections, counting, index, rounds
from tavla.study.store.reviews import Review, is_card_of_no_other
from tavla.study.store.schema import cards, mistakes, reviews, stars
from tavla.study.summary import Summary


def finish(connection: sa.Connection, review: Review, summary: Summary) -> None:
    """End a review: with its totals and its mistakes, or with the reason why it has none."""
    totals = summary.columns.get("totals")
    figures = counting.figures_of(totals, review.mine)
    connection.execute(reviews.update().filter_by(id=review.id), summary.columns | figures)
    counting.recount(connection, review.identity, counting.overlapping(connection, review))
    if summary.mistakes:
        connection.execute(mistakes.insert(), summary.mistakes)
        _move_cards(connection, review, {one["decision"] for one in summary.mistakes})
    if totals is not None:
        index.store(connection, review, summary.records)
        _move_stars(connection, review.id, summary)
        collections.follow_review(connection, review.id, summary)


def _move_cards(connection: sa.Connection, review: Review, decisions: set[str]) -> None:
    """A puzzle keeps its schedule when a repair, or another reading, changes its score or rules."""
    own = (cards.c.identity == review.identity) & ~cards.c.from_book
    found = connection.scalars(sa.select(cards.c.decision).where(is_card_of_no_other(review)))
    if not (stray := sorted(set(found) - decisions)):
        return
    decisions = decisions.difference(connection.scalars(sa.select(cards.c.decision).where(own)))
    successors = {Decision.from_key(key)[:2]: key for key in decisions}
    for key in stray:
        if successor := successors.pop(Decision.from_key(key)[:2], None):
            rounds.move_puzzle(connection, review.identity, key, successor)


def _move_stars(connection: sa.Connection, review_id: str, summary: Summary) -> None:
    """A file that is repaired, or read in another way, can change its turns and their scores."""
    for star in connection.execute(stars.select().filter_by(review_id=review_id)).all():
        key = {"identity": star.identity, "position": star.position, "roll": star.roll}
        place = summary.place_of(star) or {"review_id": None}
        connection.execute(stars.update().filter_by(**key), place)

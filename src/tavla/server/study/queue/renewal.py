"""Reads the sources of the reviews that a migration has marked as outdated. Each function blocks.

A review whose games come out as before stays as it is. Any other is judged again.
"""

import sqlalchemy as sa

from tavla.server.db.transactions import snapshot, transaction
from tavla.server.tables.store import TableStore
from tavla.study import sources
from tavla.study.packing import unpack
from tavla.study.store import counting
from tavla.study.store import reviews as store
from tavla.study.store.schema import outdated_reviews


def next_outdated(database: sa.Engine) -> store.Review | None:
    """That of the latest match, since those give a student's PR."""
    query = outdated_reviews.select().order_by(outdated_reviews.c.played_at.desc()).limit(1)
    with snapshot(database) as connection:
        review_id = connection.scalar(query)
        return store.by_id(connection, review_id) if review_id else None


def renew(tables: TableStore, review: store.Review, now: float) -> None:
    """Bring a review up to date."""
    source = _source_of(tables, review)
    with snapshot(tables.database) as connection:
        stored = store.games_of(connection, review.id)
    judged = [unpack(game.packed, source.columns["names"])[0].game for game in stored]
    is_unchanged = judged == source.games and not source.columns["helped"]
    if review.names is None:
        source.columns["names"] = None
    with transaction(tables.database) as connection:
        counting.lock_student(connection, review.identity)
        present = store.by_id(connection, review.id)
        if present and store.unmark_outdated(connection, review.id):
            if is_unchanged:
                store.describe_anew(connection, present, source)
            else:
                store.replace_source(connection, present, source, now)


def give_up(database: sa.Engine, review: store.Review) -> None:
    """Keep a review whose source can no longer be read as it is."""
    with transaction(database) as connection:
        store.unmark_outdated(connection, review.id)


def _source_of(tables: TableStore, review: store.Review) -> sources.Source:
    if review.table_id:
        return sources.table_source(tables.load(review.table_id), review.sequence)
    with snapshot(tables.database) as connection:
        content = store.file_of(connection, review.id)
    return sources.file_source(review.file_name, content, review.read_as, review.played_at)

"""The queue of reviews. The study's other tables are in `tavla.study.store.schema`."""

import sqlalchemy as sa

from tavla.study.store.schema import metadata, reviews

reviews.append_constraint(sa.ForeignKeyConstraint(["table_id"], ["tables.id"], ondelete="CASCADE"))

# A review has a row here until it is finished.
review_jobs = sa.Table(
    "review_jobs",
    metadata,
    sa.Column("review_id", sa.ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("id", sa.String, nullable=False),  # a review that starts again gets another
    sa.Column("identity", sa.LargeBinary, nullable=False, index=True),
    sa.Column("place", sa.Double, nullable=False),  # in the queue; the lowest goes first
    sa.Column("leased_until", sa.Double, nullable=False),
    sa.Column("games_done", sa.Integer, nullable=False),
    sa.Column("turns_done", sa.Integer, nullable=False),
)

# Finished matches whose reviews are yet to be queued. A row is stored with the result.
unreviewed = sa.Table(
    "unreviewed",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("finished_at", sa.Double, nullable=False, index=True),
)

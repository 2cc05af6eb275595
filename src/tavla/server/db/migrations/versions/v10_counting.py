"""What decides whether a decision or a review counts for a student's PR."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "10"
down_revision = "9"


def _of_review() -> sa.Column[Any]:
    reference = sa.ForeignKey("reviews.id", ondelete="CASCADE")
    return sa.Column("review_id", sa.String, reference, primary_key=True)


def upgrade() -> None:
    """Add the columns and tables. The server fills them, as it reads each review's source again."""
    for table, name, kind in (
        ("reviews", "legible_turns", sa.Integer),
        ("reviews", "faults", sa.Integer),
        ("reviews", "helped", sa.Integer),
        ("reviews", "nameless", sa.Boolean),
        ("mistakes", "helped", sa.Boolean),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default="0"))
    op.create_index("ix_reviews_faults", "reviews", ["owner", "faults"])
    op.create_table(
        "review_keys",
        _of_review(),
        sa.Column("key", sa.String, primary_key=True, index=True),
        sa.Column("sound", sa.Boolean, nullable=False),
    )
    op.create_table(
        "outdated_reviews",
        _of_review(),
        sa.Column("played_at", sa.Double, nullable=False, index=True),
    )
    op.execute("UPDATE reviews SET legible_turns = turns")
    op.execute("INSERT INTO review_keys SELECT id, beginning, FALSE FROM reviews WHERE turns > 0")
    op.execute("INSERT INTO outdated_reviews SELECT id, played_at FROM reviews")

"""Which reviews are awaited is no longer stored."""

from alembic import op

revision = "13"
down_revision = "12"


def upgrade() -> None:
    """Drop the column."""
    op.drop_column("review_jobs", "awaited_until")

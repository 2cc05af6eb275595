"""Whether a clock has started, and how long it has run in this turn."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    """Add the columns."""
    op.add_column("tables", sa.Column("clock_started", sa.Boolean))
    op.add_column("tables", sa.Column("elapsed", sa.Double))
    op.add_column("tables", sa.Column("elapsed_revision", sa.Integer))

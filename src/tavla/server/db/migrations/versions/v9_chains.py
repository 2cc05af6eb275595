"""The players' hash chains for the dice."""

import sqlalchemy as sa
from alembic import op

revision = "9"
down_revision = "8"


def upgrade() -> None:
    """Add the column."""
    op.add_column("tables", sa.Column("chains", sa.JSON))

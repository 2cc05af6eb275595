"""What players say at tables."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    """Create the table of remarks."""
    match = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "remarks",
        sa.Column("table_id", sa.String, match, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("speaker", sa.LargeBinary, nullable=False, index=True),
        sa.Column("phrase", sa.String),
        sa.Column("text", sa.String),
    )

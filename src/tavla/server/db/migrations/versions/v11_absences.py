"""What claims and rematches need to know of a table, and chained dice for those that wait."""

import sqlalchemy as sa
from alembic import op

revision = "11"
down_revision = "10"


def upgrade() -> None:
    """Add the columns, and fill them as far as other rows tell."""
    for name in ("in_tournament", "awaits_link"):
        op.add_column("tables", sa.Column(name, sa.Boolean, nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("first_match", sa.String))
    op.execute("UPDATE tables SET in_tournament = true WHERE id IN (SELECT table_id FROM pairings)")
    op.execute(
        "UPDATE tables SET dice_source = 'chained' WHERE dice_source = 'keyed'"
        " AND id IN (SELECT table_id FROM seats WHERE seed IS NULL)"
    )

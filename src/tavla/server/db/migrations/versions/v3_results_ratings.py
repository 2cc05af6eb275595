"""The kinds of table, whose turn it is, results and ratings."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    """Add the columns and tables. Matches that were finished before have no row in `results`."""
    for name in ("slow", "rated", "listed"):
        op.add_column("tables", sa.Column(name, sa.Boolean, nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("awaited", sa.Integer))
    op.add_column("seats", sa.Column("player_id", sa.String))
    match = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "results",
        sa.Column("table_id", sa.String, match, primary_key=True),
        sa.Column("finished_at", sa.Double, nullable=False),
        sa.Column("winner", sa.Integer, nullable=False),
        sa.Column("games_0", sa.Integer, nullable=False),
        sa.Column("games_1", sa.Integer, nullable=False),
        sa.Column("marses_0", sa.Integer, nullable=False),
        sa.Column("marses_1", sa.Integer, nullable=False),
        sa.Column("player_0", sa.String, index=True),
        sa.Column("player_1", sa.String, index=True),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("number", sa.Integer),
        sa.Index("ix_results_rated_number", "rated", "number"),
    )
    op.create_table(
        "ratings",
        sa.Column("table_id", sa.String, sa.ForeignKey("results.table_id"), primary_key=True),
        sa.Column("player_id", sa.String, primary_key=True, index=True),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("change", sa.Double, nullable=False),
    )
